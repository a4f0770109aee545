"""What the aliens' weapons do at each range, for their sheets and charts (A5-A30)."""

from typing import NamedTuple

from rulebook.ships.design import Design, System

BEAM_DIE = 0.8  # the mean, with rerolls and no screen


class PulserMode(NamedTuple):
    reach: int
    dice: int


PULSER_MODES = {"L": PulserMode(36, 1), "M": PulserMode(24, 2), "C": PulserMode(12, 6)}


class Reach(NamedTuple):
    inches: int
    effect: str
    damage: float = 0  # the mean, for direct fire


def reaches(system: System, design: Design) -> list[Reach]:
    size = system.number("class")
    match system.type:
        case "kgun":
            return _to_hit(2, size * (1 + min(size, 5) / 6))
        case "mkp":
            return [Reach(12, "4-5 one hit, 6 two, of 4 piercing", 4 * 4 / 6)]
        case "scattergun":
            return [Reach(6, "4-5 is 1, 6 is 2; kills 1D6 fighters", 4 / 6)]
        case "pulser":
            inches, dice = PULSER_MODES[str(system.fields["mode"])]
            return [Reach(inches, f"{dice} beam {'dice' if dice > 1 else 'die'}", dice * BEAM_DIE)]
        case "plasma_bolt":
            return [Reach(30, f"{size}D6 within 6″; every other turn")]
        case "stinger":
            costs = [(12 * (band + 1), 1 << band) for band in range(6)]
            return [Reach(to, str(cost), design.power // cost * BEAM_DIE) for to, cost in costs]
        case "pod_launcher":
            return _to_hit(3, 3.5)
    return []


def _to_hit(nearest: int, damage: float) -> list[Reach]:
    """The roll needed rises by one in each further 6 inches."""
    return [
        Reach(6 * band, f"{roll}+" if roll < 6 else "6", (7 - roll) / 6 * damage)
        for band, roll in enumerate(range(nearest, 7), 1)
    ]
