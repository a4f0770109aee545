"""Orders that stay in force from turn to turn (C37), and those that end them."""

from typing import ClassVar, Literal

from rulebook.orders.new_ships import OLD_OR_NEW
from rulebook.orders.syntax import Order
from rulebook.orders.terms import Ships, Term

Duty = Literal["rearming", "picketing", "uniting", "delegating"]


class Rally(Order, frozen=True):
    """Standing order: a yard's new ships go to a place, and gather there as one fleet."""

    syntax = "RALLY {place:place} TO {goal:place}"
    place: str
    goal: str


class RallyOn(Order, frozen=True):
    """Standing order: a yard's new ships go and join a fleet, wherever it is."""

    syntax = "RALLY {place:place} ON {fleet:name}"
    place: str
    fleet: str


class AlwaysBuild(Order, frozen=True, kw_only=True):
    """Standing order: build these every turn, or as many as there are RP and room for."""

    syntax = "ALWAYS BUILD [{count:count}] {design:name} AT {place:place} [WITH {fighters:name,}]"
    count: int = 1
    design: str
    place: str
    fighters: tuple[str, ...] = ()


class AlwaysRearm(Order, frozen=True):
    """Standing order: replace lost fighters whenever the fleet is at a yard or mothership."""

    syntax = "ALWAYS REARM {ships:ships}"
    ships: Ships


class AlwaysPicket(Order, frozen=True):
    """Standing order: leave the cheapest escort in each system that would be left empty."""

    syntax = "ALWAYS PICKET {ships:ships}"
    ships: Ships


class Unite(Order, frozen=True):
    """Standing order: go and join a fleet, wherever it has got to."""

    syntax = "UNITE {ships:ships} WITH {fleet:name}"
    terms: ClassVar[dict[str, Term]] = OLD_OR_NEW
    ships: Ships
    fleet: str


class UniteAt(Order, frozen=True):
    """Standing order: go to a place, and join the reserve that gathers there."""

    syntax = "UNITE {ships:ships} AT {place:place}"
    terms: ClassVar[dict[str, Term]] = OLD_OR_NEW
    ships: Ships
    place: str


class DelegateScouting(Order, frozen=True):
    """Standing order: the computer sends out your spare scouts, builds more and posts pickets."""

    syntax = "DELEGATE SCOUTING"


class Delegate(Order, frozen=True):
    """Standing order: the computer moves a fleet on any turn when you do not."""

    syntax = "DELEGATE {ships:ships}"
    terms: ClassVar[dict[str, Term]] = OLD_OR_NEW
    ships: Ships


class StopRallying(Order, frozen=True):
    """End a yard's RALLY. Ships that have set out go on."""

    syntax = "STOP RALLYING {place:place}"
    place: str


class StopBuilding(Order, frozen=True):
    """End an ALWAYS BUILD."""

    syntax = "STOP BUILDING {design:name} AT {place:place}"
    design: str
    place: str


class StopDuty(Order, frozen=True):
    """End a fleet's ALWAYS REARM, ALWAYS PICKET, UNITE or DELEGATE."""

    syntax = "STOP {duty:REARMING|PICKETING|UNITING|DELEGATING} {ships:ships}"
    duty: Duty
    ships: Ships


class StopScouting(Order, frozen=True):
    """End DELEGATE SCOUTING."""

    syntax = "STOP SCOUTING"


class StopAll(Order, frozen=True):
    """End every standing order."""

    syntax = "STOP STANDING ORDERS"


StandingOrder = (
    Rally
    | RallyOn
    | AlwaysBuild
    | AlwaysRearm
    | AlwaysPicket
    | Unite
    | UniteAt
    | DelegateScouting
    | Delegate
)
ForYard = Rally | RallyOn | AlwaysBuild
ForFleet = AlwaysRearm | AlwaysPicket | Unite | UniteAt | Delegate
Stop = StopRallying | StopBuilding | StopDuty | StopScouting | StopAll

_DUTIES: dict[type[Order], Duty] = {
    AlwaysRearm: "rearming",
    AlwaysPicket: "picketing",
    Unite: "uniting",
    UniteAt: "uniting",
    Delegate: "delegating",
}


def ending(order: StandingOrder) -> Stop:
    """The order that ends it. Two that end alike cannot both be in force."""
    if isinstance(order, Rally | RallyOn):
        return StopRallying(order.place)
    if isinstance(order, AlwaysBuild):
        return StopBuilding(order.design, order.place)
    if isinstance(order, DelegateScouting):
        return StopScouting()
    return StopDuty(_DUTIES[type(order)], order.ships)
