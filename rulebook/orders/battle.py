"""The orders that a side gives in a battle."""

from rulebook.orders.syntax import Order
from rulebook.orders.terms import Ships


class Cease(Order, frozen=True):
    """Hold fire. Point defence stays on."""

    syntax = "CEASE {ships:ships}"
    ships: Ships


class Flee(Order, frozen=True):
    """Start charging the FTL drive."""

    syntax = "FLEE {ships:ships}"
    ships: Ships


BattleOrder = Cease | Flee
