"""Commands that ask for the parts of a report that are not sent every turn. They change nothing."""

from typing import get_args

from rulebook.orders.syntax import Order


class AskReport(Order, frozen=True):
    """Ask for this turn's report in full, with every move, every ship and your rivals."""

    syntax = "REPORT"


class AskMap(Order, frozen=True):
    """Ask for all that you know of every system. By mail, the whole map comes with it."""

    syntax = "MAP"


class AskDesigns(Order, frozen=True):
    """Ask for the designs that you may have, with their prices and weapons."""

    syntax = "DESIGNS"


class AskFleet(Order, frozen=True):
    """Ask for a fleet's ships, its tactics, and the systems that it can reach."""

    syntax = "FLEET {fleet:name}"
    fleet: str


class AskShip(Order, frozen=True):
    """Ask for a ship's design and state, by its id or its name."""

    syntax = "SHIP {ship:name}"
    ship: str


class AskSystem(Order, frozen=True):
    """Ask what you know of a system, the room left there, and what is a jump from it."""

    syntax = "SYSTEM {place:place}"
    place: str


class AskStanding(Order, frozen=True):
    """Ask for your standing orders, how to end each, and some that you could give."""

    syntax = "STANDING"


Enquiry = AskReport | AskMap | AskDesigns | AskFleet | AskShip | AskSystem | AskStanding
ENQUIRY_VERBS = {kind.verb() for kind in get_args(Enquiry)}
