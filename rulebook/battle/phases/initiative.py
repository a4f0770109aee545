"""Phase 2 (B6)."""

from rulebook.battle.engine.standing import sides_in_play
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.events import InitiativeRolled
from rulebook.battle.sequence import InitiativePhase
from rulebook.terms import Tag


@during(InitiativePhase.INITIATIVE_IS_ROLLED)
def roll_initiative(step: Step) -> None:
    battle = step.battle
    rollers: list[Tag] = []
    in_play = sides_in_play(battle)
    order = _ranked(step, list(in_play), rollers)
    # A side with no ships left may still have fighters and missiles to move.
    battle.initiative = (*order, *(tag for tag in battle.tags if tag not in in_play))
    step.tell_all(InitiativeRolled(tuple(rollers), battle.initiative))


def _ranked(step: Step, tags: list[Tag], rollers: list[Tag]) -> list[Tag]:
    """Highest roll first, with each tie rolled again among the tied."""
    if len(tags) < 2:
        return tags
    rollers += tags
    rolls = {tag: step.roll() for tag in tags}
    tiers = ([tag for tag in tags if rolls[tag] == face] for face in range(6, 0, -1))
    return [tag for tier in tiers for tag in _ranked(step, tier, rollers)]
