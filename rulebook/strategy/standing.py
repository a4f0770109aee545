"""The standing orders that a faction has in force (C37), and how they lapse.

Each is kept as the order itself, with places as hexes, and `ships` as a fleet's exact name or ALL.
The rules only keep them. Before a turn runs they are turned into plain orders, which it then logs.
"""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rulebook.orders.standing import (
    AlwaysBuild,
    ForFleet,
    ForYard,
    RallyOn,
    StandingOrder,
    Unite,
    ending,
)
from rulebook.orders.syntax import Order
from rulebook.orders.terms import ALL
from rulebook.strategy.events import Event, Lapsed
from rulebook.strategy.fleets import Fleet
from rulebook.strategy.hexes import Hex
from rulebook.strategy.state import State
from rulebook.strategy.view import View, Viewer

OrderT = TypeVar("OrderT", bound=Order)


class OrderInForce(Struct, frozen=True):
    order: str  # in canonical form, with places by name
    cancel: str  # the order that ends it
    hex: Hex | None  # of its yard or fleet
    fleet: str | None  # that it looks after, if it is for one


def in_force(view: View) -> list[OrderInForce]:
    return described(view, view.faction.standing, view.fleets)


def described(
    view: View, orders: Iterable[StandingOrder], fleets: list[Fleet]
) -> list[OrderInForce]:
    hexes = {fleet.name: fleet.hex for fleet in fleets}
    found = []
    for order in orders:
        fleet = subject(order)
        hex = Hex(order.place) if isinstance(order, ForYard) else hexes.get(fleet or "")
        shown = by_name(view, order)
        found.append(OrderInForce(str(shown), str(ending(shown)), hex, fleet))
    return found


def by_name(view: View, order: OrderT) -> OrderT:
    """The rules and the computer name places by hex, but a player knows a system by its name."""
    places = {field: getattr(order, field, None) for field in ("place", "goal")}
    names = {f: view.system_at[hex].name for f, hex in places.items() if hex in view.system_at}
    return replace(order, **names) if names else order


def subject(order: StandingOrder) -> str | None:
    """The one fleet that the order is given to."""
    return str(order.ships) if isinstance(order, ForFleet) and order.ships != ALL else None


def target(order: StandingOrder) -> str | None:
    """The fleet that it sends ships to join."""
    return order.fleet if isinstance(order, Unite | RallyOn) else None


def lapse(state: State) -> list[Event]:
    """End the orders whose fleet, yard or design is gone, and say so."""
    events: list[Event] = []
    concerned = [faction for faction in state.factions.values() if faction.standing]
    if not concerned or state.phase == "ended":
        return events
    viewer = Viewer(state)
    for faction in concerned:
        view, fleets = viewer.view(faction.tag), {fleet.name for fleet in faction.fleets}
        for order in view.faction.standing:
            if reason := next(_faults(view, fleets, order), None):
                faction.standing.remove(order)
                events.append(Lapsed(faction.tag, None, str(by_name(view, order)), reason))
    return events


def _faults(view: View, fleets: set[str], order: StandingOrder) -> Iterator[str]:
    for name in (subject(order), target(order)):
        if name and name not in fleets:
            yield f"{name} is no more"
    # Who holds a yard is not settled until the turn's battles are over.
    yards = (*view.workshops, *view.locked)
    if isinstance(order, ForYard) and view.phase == "orders" and order.place not in yards:
        yield f"you have no yard or mothership at {view.place_name(Hex(order.place))}"
    if isinstance(order, AlwaysBuild) and order.design not in view.faction.catalogue:
        yield f"your yards can no longer build a {order.design}"
