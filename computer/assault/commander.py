"""A side's orders for one turn on the deck."""

from collections.abc import Sequence

from msgspec.structs import replace

from computer.assault import attack, defence
from computer.assault.situation import Situation
from rulebook.assault.orders import goal_order
from rulebook.assault.state import DeckView
from rulebook.orders.assault import AssaultOrder, CutIn


def deck_orders(view: DeckView, given: Sequence[AssaultOrder] = ()) -> list[AssaultOrder]:
    """Only goals that change are written. Those `given` come last, and so override them."""
    situation = Situation(view)
    orders: list[AssaultOrder] = []
    if view.role == "attacker" and not any(isinstance(order, CutIn) for order in given):
        orders += attack.breaches(view)
    plan = attack.goals if view.role == "attacker" else defence.goals
    for group, wanted in plan(situation):
        # A group fires at a wall only when that pays better, so it is always allowed to.
        wanted = replace(wanted, walls=True)
        if goal_order(wanted) != goal_order(group):
            orders.append(goal_order(wanted))
    return [*orders, *given]
