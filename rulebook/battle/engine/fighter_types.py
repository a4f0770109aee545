"""The types of fighter (B67), and what a group's state lets it do (B59, B60)."""

from dataclasses import dataclass

from rulebook.battle.engine.kinds import SIXES, Defence
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.model.pieces import Group

SECONDARY_MOVE = 12
ATTACK_RANGE = 6
CONTACT_RANGE = 1
SCREEN_RANGE = 3

FIGHTER_DIE = Defence((0, 0, 0, 1, 1, 2))
SIX_ONLY = Defence(SIXES, rerolls=False)


@dataclass(frozen=True)
class FighterType:
    move: int = 24
    endurance: int = 6
    combat_turns: int = 3  # under B60
    heavy: bool = False
    against_ships: int | None = 0  # added to each die; None if it cannot attack them
    against_fighters: int = 0
    clumsy: bool = False  # kills fighters only on a 6, and cannot intercept missiles
    torpedoes: bool = False
    grown: str = ""  # the type of system that grows it, which alone can take it back (A33)


TYPES = {
    "standard": FighterType(),
    "fast": FighterType(move=36),
    "long_range": FighterType(endurance=9, combat_turns=5),
    "heavy": FighterType(heavy=True),
    "interceptor": FighterType(against_ships=None, against_fighters=1),
    "attack": FighterType(against_ships=1, clumsy=True),
    "torpedo": FighterType(clumsy=True, torpedoes=True),
}


def counts_turns(options: BattleOptions) -> bool:
    """Whether endurance is B60's turns of combat, rather than B59's factors."""
    return options.fighter_endurance == "more-thrust"


def full_endurance(group: Group, options: BattleOptions) -> int:
    kind = TYPES[group.kind]
    return kind.combat_turns if counts_turns(options) else kind.endurance


def can_fight(group: Group) -> bool:
    return group.endurance > 0 and not group.broken


def can_attack_ships(group: Group) -> bool:
    return can_fight(group) and group.armed and TYPES[group.kind].against_ships is not None


def use_shot(group: Group) -> None:
    group.fired, group.target = True, None
    group.endurance = max(0, group.endurance - 1)


def dice_of(group: Group) -> int:
    return group.strength + (group.pilots == "ace")
