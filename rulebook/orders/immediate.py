"""Commands that act when they arrive, rather than when the turn runs."""

from rulebook.orders.syntax import Order


class Ready(Order, frozen=True):
    """Let the turn run as soon as everyone else is ready too."""

    syntax = "READY"


class Unready(Order, frozen=True):
    """Take READY back."""

    syntax = "UNREADY"


class Clear(Order, frozen=True):
    """Drop all of this turn's saved orders."""

    syntax = "CLEAR"


class Also(Order, frozen=True):
    """As the first line: add what follows to the saved orders, rather than replace them."""

    syntax = "ALSO"


class PressOn(Order, frozen=True):
    """Once the deadline has passed, vote to run the turn without those who are late."""

    syntax = "PRESS ON"


Immediate = Ready | Unready | Clear | Also | PressOn
