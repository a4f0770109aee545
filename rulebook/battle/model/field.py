"""The records by which the field is awarded (C30)."""

from typing import Literal

from msgspec import Struct

from rulebook.battle.model.geometry import Point
from rulebook.terms import ShipId, Tag

FIELD_RADIUS = 60
ENEMY_RANGE = 36
TURNS_JUDGED = 5
TURNS_TO_COME_BACK = 10

# present: on the field, or beyond it without having moved away from the enemy.
# chasing: beyond it, after an enemy that runs.    overshot: a chaser whose last move was away.
# gone: it has left the field.                     distant: a scenario placed it beyond the field.
Footing = Literal["present", "chasing", "overshot", "gone", "distant"]


class Conduct(Struct, frozen=True, omit_defaults=True):
    """How a ship has stood to its enemies. It rests only on what every side can see."""

    footing: Footing = "present"
    # Whether it moved away from every enemy without firing, for the last five turns, latest first.
    # Turns before the earliest on which it did are left out.
    withdrawals: tuple[bool, ...] = ()
    grace: int = 0  # the turns left in which to come back, after overshooting an enemy that dodged
    coming_back: bool = False  # it used the last of those turns to do so

    @property
    def withdrew(self) -> bool:
        return self.withdrawals[:1] == (True,)

    @property
    def running(self) -> bool:
        return 2 * sum(self.withdrawals) > TURNS_JUDGED

    @property
    def contests(self) -> bool:
        in_place = self.footing in ("present", "chasing") or self.coming_back
        return in_place and not self.running


class Claim(Struct, frozen=True):
    """What a side and its allies have to hold the field with."""

    sides: tuple[Tag, ...]
    points: int
    ships: tuple[ShipId, ...]  # those whose points count
    contacts: tuple[ShipId, ...] = ()  # those that may count, but whose points are not known


class FieldForecast(Struct, frozen=True):
    """Who would hold the field if the battle ended now, as far as one side can tell."""

    holders: tuple[Tag, ...] | None  # none if a die would settle it, or the side cannot tell
    claims: tuple[Claim, ...]
    uncounted: dict[ShipId, str]  # why each known warship on the table adds no points
    centre: Point  # where the battle began
    words: str
    verdict: str  # how `words` begin, before each side's points
