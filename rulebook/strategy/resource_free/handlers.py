"""The orders that this mode adds, changes or does without."""

from collections.abc import Callable
from typing import Any

from rulebook.orders import campaign as orders
from rulebook.orders.names import Refusal
from rulebook.orders.syntax import Order
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.resource_free import first_fleet, meetings, reinforcements

OWN_ORDERS = (orders.StartAt, orders.Reinforce, orders.RequestAuxiliary)
UNUSED_ORDERS = (orders.BuildYard, orders.Scrap, orders.Rearm, orders.Give)


def _unused(draft: Draft, order: Order) -> None:
    if isinstance(order, orders.Rearm):
        raise Refusal("fighters are replaced free, without an order, wherever you have an AOE")
    raise Refusal("a resource-free campaign has no RP and no yards")


HANDLERS: dict[type, tuple[int, Callable[[Draft, Any], None]]] = {
    **dict.fromkeys(UNUSED_ORDERS, (1, _unused)),
    orders.StartAt: (1, first_fleet.start_at),
    orders.RequestAuxiliary: (1, reinforcements.request_auxiliary),
    orders.Build: (2, first_fleet.build),
    orders.Reinforce: (2, reinforcements.reinforce),
    orders.Transfer: (3, meetings.transfer),
}
