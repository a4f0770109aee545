"""What a ship carries from one battle to the next: damage, spent ammunition and fighters."""

from msgspec import Struct

GROUP_SIZE = 6


class FighterGroup(Struct, frozen=True):
    kind: str
    strength: int = GROUP_SIZE


class Damage(Struct, frozen=True, omit_defaults=True):
    hull: int = 0
    armour: int = 0
    drive_hits: int = 0
    ftl_out: bool = False
    knocked_out: tuple[str, ...] = ()  # by the names that the battle gives to systems
    consumed: int = 0  # biomass used up, besides the hull that is damaged (A24)
    factors: int = 0  # lost in boarding (X14)


class Condition(Struct, frozen=True, omit_defaults=True):
    damage: Damage = Damage()
    spent: dict[str, int] = {}  # shots used, by the name of the one-shot weapon or magazine
    fighters: tuple[FighterGroup, ...] = ()  # by bay; a group that is wiped out has strength 0
