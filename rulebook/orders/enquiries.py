"""Commands that ask for what is not sent every turn. They change nothing."""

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
    """Ask for a ship's design, state and service record, by its id or its name."""

    syntax = "SHIP {ship:name}"
    ship: str


class AskSystem(Order, frozen=True):
    """Ask what you know of a system and its past, the room left there, and what is near."""

    syntax = "SYSTEM {place:place}"
    place: str


class AskStanding(Order, frozen=True):
    """Ask for your standing orders, how to end each, and some that you could give."""

    syntax = "STANDING"


class AskGazette(Order, frozen=True):
    """Ask for the whole of the latest gazette, or for that of an earlier TURN."""

    syntax = "GAZETTE [TURN {turn:number}]"
    turn: int | None = None


class AskStandings(Order, frozen=True):
    """Ask who leads, as far as that is public."""

    syntax = "STANDINGS"


class AskLosses(Order, frozen=True):
    """Ask for the roll of the ships that you have lost."""

    syntax = "LOSSES"


class AskNotes(Order, frozen=True):
    """Ask for your private notes."""

    syntax = "NOTES"


class AskRules(Order, frozen=True):
    """Ask for this campaign's description, house rules and options."""

    syntax = "RULES"


ReportEnquiry = AskReport | AskMap | AskDesigns | AskFleet | AskShip | AskSystem | AskStanding
Enquiry = ReportEnquiry | AskGazette | AskStandings | AskLosses | AskNotes | AskRules
ENQUIRY_VERBS = {kind.verb() for kind in get_args(Enquiry)}
