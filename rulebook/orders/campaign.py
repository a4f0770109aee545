"""The orders that a faction gives for a campaign turn."""

import re
from typing import ClassVar

from rulebook.orders.new_ships import OLD_OR_NEW
from rulebook.orders.standing import StandingOrder, Stop
from rulebook.orders.syntax import Order
from rulebook.orders.terms import TERMS, Ships, Term, quoted
from rulebook.terms import HowFought, Place, ShipId, Stance, Tag

_COUNT, _NAME = TERMS["count"], TERMS["name"]
_LOT = rf"(?:({_COUNT.pattern})\s+(?![,#]))?({_NAME.pattern})"


def _read_lot(text: str) -> tuple[int, str]:
    count, name = re.findall(_LOT, text, re.IGNORECASE)[0]
    return _COUNT.read(count or "1"), _NAME.read(name)


class Move(Order, frozen=True):
    """Jump, or set out on a route if it is too far. Ship ids leave their fleet to go."""

    syntax = "MOVE {ships:ships} TO {place:place} [VIA {via:place,}]"
    terms: ClassVar[dict[str, Term]] = OLD_OR_NEW
    ships: Ships
    place: str
    via: tuple[str, ...] = ()


class Hold(Order, frozen=True):
    """Stay put, and give up any route. Ship ids stay behind when their fleet goes."""

    syntax = "HOLD {fleet:ships}"
    terms: ClassVar[dict[str, Term]] = OLD_OR_NEW
    fleet: Ships


class BuildYard(Order, frozen=True):
    """Build a shipyard in a system that you hold. It works from next turn."""

    syntax = "BUILD YARD AT {place:place}"
    place: str


class Build(Order, frozen=True, kw_only=True):
    """Build ships or bases at a yard or mothership. WITH picks the fighters, or NONE."""

    syntax = (
        "BUILD [{count:count}] {design:name} AT {place:place}"
        " [INTO {fleet:name}] [WITH {fighters:name,}] [ORBITING {body:word}]"
    )
    count: int = 1
    design: str
    place: str
    fleet: str | None = None
    fighters: tuple[str, ...] = ()
    body: str | None = None


class Scrap(Order, frozen=True):
    """Break ships up at a yard or mothership. Their points come with next turn's income."""

    syntax = "SCRAP {ships:ships}"
    ships: Ships


class Rearm(Order, frozen=True):
    """Replace lost fighters at a yard or mothership. WITH picks the type for empty bays."""

    syntax = "REARM {ships:ships} [WITH {fighters:name}]"
    ships: Ships
    fighters: str | None = None


class Transfer(Order, frozen=True):
    """Put ships in another fleet in the same hex. A new name makes a new fleet."""

    syntax = "TRANSFER {ships:ships} TO {fleet:name}"
    terms: ClassVar[dict[str, Term]] = OLD_OR_NEW
    ships: Ships
    fleet: str


class NameShip(Order, frozen=True):
    """Rename a ship."""

    syntax = "NAME {ship:ship} {new_name:name}"
    ship: ShipId
    new_name: str


class NameFleet(Order, frozen=True):
    """Rename a fleet."""

    syntax = "NAME {fleet:name} {new_name:name}"
    fleet: str
    new_name: str


class SetTactics(Order, frozen=True):
    """Say how the computer fights a fleet, at what hull loss its ships flee, and where to."""

    syntax = (
        "TACTICS {fleet:ships} {stance:AGGRESSIVE|BALANCED|CAUTIOUS|EVADE}"
        " [FLEE AT {hull_lost:percent}] [RETREAT TO {place:place}]"
        " [FIGHT {fight:COMMAND|AUTO|TABLETOP}] [DEFEND AT {defend_at:ground}]"
    )
    fleet: Ships
    stance: Stance
    hull_lost: int | None = None
    place: str | None = None
    fight: HowFought | None = None
    defend_at: Place | None = None


class Give(Order, frozen=True):
    """Send RP to an ally on your team. It can spend them next turn."""

    syntax = "GIVE {rp:number} TO {ally:tag}"
    rp: int
    ally: Tag


class StartAt(Order, frozen=True):
    """Resource-free, turn 0: start at a system within 3 hexes of your allotted home."""

    syntax = "START AT {place:place}"
    place: str


class Reinforce(Order, frozen=True):
    """Resource-free: land a reinforcement in a system of yours. WITH picks its ships."""

    syntax = "REINFORCE AT {place:place} [WITH {ships:lot,}]"
    terms: ClassVar[dict[str, Term]] = {
        "lot": Term("a design", _LOT, _read_lot, lambda lot: f"{lot[0]} {quoted(lot[1])}")
    }
    place: str
    ships: tuple[tuple[int, str], ...] = ()  # each a count and a design


class RequestAuxiliary(Order, frozen=True):
    """Resource-free: add an AOE to this turn's reinforcement."""

    syntax = "REQUEST AOE"


CampaignOrder = (
    Move
    | Hold
    | BuildYard
    | Build
    | Scrap
    | Rearm
    | Transfer
    | NameShip
    | NameFleet
    | SetTactics
    | Give
    | StartAt
    | Reinforce
    | RequestAuxiliary
    | StandingOrder
    | Stop
)
