"""Writing the admiral's orders for a player, to whom its lists of ship ids say nothing."""

from collections import Counter

from rulebook.orders.campaign import Hold, Move, Transfer
from rulebook.orders.syntax import Order
from rulebook.ships.classes import class_of
from rulebook.strategy.fleets import Fleet, ships_of
from rulebook.strategy.planning.yards import usual_fleet
from rulebook.strategy.standing import by_name
from rulebook.strategy.view import View
from rulebook.strategy.wording import class_list
from rulebook.terms import ShipId

_WIDEST = 72  # A mail program may wrap a longer line.


def legible(view: View, orders: list[Order]) -> list[str]:
    """With places by name, and a remark on the classes of any ships that are moved by id."""
    classes = {ship.id: class_of(view.designs[ship.design]) for ship in ships_of(view.fleets)}
    lines = []
    for order in orders:
        line, ids = str(by_name(view, order)), _ids(order)
        remark = f"# {class_list(Counter(classes[id] for id in ids))}"
        if not (ids and isinstance(order, Move)):
            lines.append(line)
        elif len(line) + len(remark) < _WIDEST:
            lines.append(f"{line} {remark}")
        else:
            lines += [f"{remark}:", line]
    return lines


def by_fleet(view: View, orders: list[Order], given: list[Order]) -> list[Order]:
    """A fleet that goes whole, or leaves only a garrison, is sent by its name and so keeps it."""
    fleet_of = {ship.id: fleet for fleet in view.fleets for ship in fleet.ships}
    named = Counter(id for order in (*orders, *given) for id in _ids(order))
    gaining = {order.fleet for order in (*orders, *given) if isinstance(order, Transfer)}
    reworded: list[Order] = []
    for order in orders:
        if not (isinstance(order, Move) and (ids := _ids(order))):
            reworded.append(order)
            continue
        fleet = fleet_of[ids[0]]
        left = tuple(ship.id for ship in fleet.ships if ship.id not in ids)
        is_one_fleet = len(ids) > 1 and all(fleet_of[id] is fleet for id in ids)
        is_settled = fleet.name not in gaining and not _takes_new_ships(view, fleet)
        if is_one_fleet and is_settled and len(left) <= 1 and not any(named[id] for id in left):
            reworded += [Move(fleet.name, order.place), *([Hold(left)] if left else [])]
        else:
            reworded.append(order)
    return reworded


def _takes_new_ships(view: View, fleet: Fleet) -> bool:
    if view.options.resource_free:
        return True  # A reinforcement may land on any fleet.
    return fleet.hex in view.workshops and fleet.name.startswith(
        usual_fleet(view, fleet.hex, False)
    )


def _ids(order: Order) -> tuple[ShipId, ...]:
    ships = order.fleet if isinstance(order, Hold) else getattr(order, "ships", None)
    if isinstance(order, Move | Hold | Transfer) and isinstance(ships, tuple):
        return tuple(map(ShipId, ships))
    return ()
