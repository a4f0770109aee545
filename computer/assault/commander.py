"""A side's orders for one turn on the deck."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from computer.assault import attack, defence
from computer.assault.breaches import breaches
from computer.assault.situation import Situation
from rulebook.assault.orders import commanded, goal_order, vet
from rulebook.assault.state import DeckView
from rulebook.orders.assault import AssaultOrder, CutIn
from rulebook.orders.names import Refusal


def deck_orders(view: DeckView, given: Sequence[AssaultOrder] = ()) -> list[AssaultOrder]:
    """Only goals that change are written. Those `given` come last, and so override them."""
    orders: list[AssaultOrder] = []
    if view.role == "attacker" and not any(isinstance(order, CutIn) for order in given):
        orders += breaches(view)
    if view.role == "attacker":
        view = _after_cuts(view, [*orders, *given])
    plan = attack.goals if view.role == "attacker" else defence.goals
    for group, wanted in plan(Situation(view)):
        # A group fires at a wall only when that pays better, so it is always allowed to.
        wanted = replace(wanted, walls=True)
        if goal_order(wanted) != goal_order(group):
            orders.append(goal_order(wanted))
    return [*orders, *given]


def _after_cuts(view: DeckView, orders: Sequence[AssaultOrder]) -> DeckView:
    """The view with each party at the square that it is sent to, since its goals depend on that."""
    cuts = []
    for order in orders:
        with suppress(Refusal):
            if isinstance(order, CutIn):
                vet(view, order)
                cuts.append(order)
    return replace(view, own=commanded(view, cuts)) if cuts or not view.turn else view
