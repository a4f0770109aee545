"""The beam die (B27, B28), which beams, submunitions, fighters and mines all roll."""

from rulebook.battle.engine.kinds import Defence, Harm
from rulebook.battle.engine.step import Step

SCORES = (
    (0, 0, 0, 1, 1, 2),
    (0, 0, 0, 0, 1, 2),
    (0, 0, 0, 0, 1, 1),
)
"""By screen level, and then by face."""

_MEAN_REROLL = 2 / 15


def modified(face: int, modifier: int) -> int:
    return min(6, max(1, face + modifier))


def roll_beam_dice(step: Step, count: int, screen: int = 0, modifier: int = 0) -> Harm:
    """Each natural 6 rolls again, unscreened and unmodified, one layer of armour deeper."""
    by_depth = []
    while count:
        faces = [step.roll() for _ in range(count)]
        if step.rerolls_ones:
            faces = [step.roll() if face == 1 else face for face in faces]
        by_depth.append(sum(SCORES[screen][modified(face, modifier) - 1] for face in faces))
        count, screen, modifier = faces.count(6), 0, 0
    return Harm(by_depth)


def mean_beam_die(screen: int = 0, modifier: int = 0) -> float:
    first = sum(SCORES[screen][modified(face, modifier) - 1] for face in range(1, 7)) / 6
    return first + _MEAN_REROLL


MEAN_DIE = tuple(mean_beam_die(screen) for screen in range(3))


def roll_kills(
    step: Step, defence: Defence, count: int, modifier: int = 0, heavy: bool = False
) -> int:
    """Fire at fighters or a salvo (B43). Against heavy fighters a first roll of 4 is a miss."""
    kills = 0
    while count:
        faces = [step.roll() for _ in range(count)]
        scored = (modified(face, modifier) for face in faces)
        kills += sum(defence.kills[face - 1] for face in scored if not (heavy and face == 4))
        count, modifier, heavy = faces.count(6) if defence.rerolls else 0, 0, False
    return kills
