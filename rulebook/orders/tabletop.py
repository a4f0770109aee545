"""What is said about a battle that was fought with miniatures (C26)."""

from typing import Literal

from rulebook.orders.syntax import Order
from rulebook.terms import ShipId, Tag

ShipFate = Literal["stayed", "destroyed", "fled", "struck", "taken"]
DriveState = Literal["ok", "half", "out"]
NOBODY = "NOBODY"
NONE = "NONE"


class ShipResult(Order, frozen=True, forbid_unknown_fields=True):
    """Say how a ship ended a tabletop battle. Numbers are what is left; omit what is unchanged."""

    syntax = (
        "RESULT {ship:ship} [{fate:STAYED|DESTROYED|FLED|STRUCK|TAKEN}] [HULL {hull:number}]"
        " [CONSUMED {consumed:number}] [ARMOUR {armour:number}]"
        " [DRIVE {drive:OK|HALF|OUT}] [FTL {ftl:OK|OUT}]"
        " [FIGHTERS {fighters:number,}] [AMMO {ammunition:number,}] [LOST {systems_lost:word,}]"
        " [BOARDERS {boarders:number}]"
    )
    ship: ShipId
    fate: ShipFate = "stayed"
    hull: int | None = None
    armour: int | None = None
    drive: DriveState | None = None
    ftl: Literal["ok", "out"] | None = None
    fighters: tuple[int, ...] | None = None  # for each group
    ammunition: tuple[int, ...] | None = None  # for each store
    systems_lost: tuple[str, ...] | None = None  # all that are knocked out
    consumed: int | None = None  # how much of a living ship's missing biomass it used up itself
    boarders: int | None = None  # the factors that it began with, less those lost in boarding


class FieldResult(Order, frozen=True):
    """Say which side holds the field after a tabletop battle, or NOBODY."""

    syntax = "RESULT FIELD {holders:word,}"
    holders: tuple[Tag, ...]


class Confirm(Order, frozen=True):
    """Agree to the tabletop result that another side has entered."""

    syntax = "CONFIRM"


class Dispute(Order, frozen=True):
    """Challenge a tabletop result, saying why."""

    syntax = "DISPUTE [{why:name}]"
    why: str | None = None


TabletopCommand = ShipResult | FieldResult | Confirm | Dispute
