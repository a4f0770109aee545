"""A reading of some words, and what the rest of the text settles about them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rulebook.orders import campaign
from rulebook.orders.plain.lexicon import Lexicon
from rulebook.orders.plain.passage import Effort
from rulebook.orders.plain.remarks import Remark
from rulebook.orders.plain.ships import Selection
from rulebook.orders.syntax import Order
from rulebook.terms import NO_TAG, Tag

MAX_READINGS = 8
PLACING = (campaign.Move, campaign.Hold, campaign.Scrap, campaign.Transfer)

Subject = tuple[Selection, ...]


class Topic(NamedTuple):
    """What an order was about, and so what "it" or "them" means in the next."""

    ships: Subject = ()
    faction: Tag = NO_TAG
    last: Order | None = None  # for "there", "the same" and "and 2 Lancers"
    any_yard: bool = False  # `last` is a build that did not say at which of the yards


class Reading(NamedTuple):
    """One way to take some words."""

    orders: tuple[Order, ...] = ()
    objection: str = ""  # why it cannot be taken as it stands
    topic: Topic | None = None  # of its last order, or of the sentence before on the same line
    picked: frozenset[str] = frozenset()  # the ships and fleets that it sends somewhere
    remarks: tuple[Remark, ...] = ()


@dataclass
class Context:
    lexicon: Lexicon
    spoken_for: set[str] = field(default_factory=set)  # ships that a count should pass over
    builds: tuple[campaign.Build, ...] = ()  # those of the whole text
    effort: Effort = field(default_factory=Effort)
    above: Topic = field(default_factory=Topic)  # of the line above
    listing: bool = False  # the line above may head a list, so "2 Lancers" is an item and no order

    # What reading the line has shown.
    leans: bool = False  # it depends on other lines
    counted: bool = False  # it takes whichever ships the other lines leave
    outcome: Reading = field(default_factory=Reading)

    def topic(self, before: Reading) -> Topic:
        self.leans |= before.topic is None
        return self.above if before.topic is None else before.topic


def free_words(order: Order) -> str:
    """Its message or new name, which any words at all could be."""
    return getattr(order, "message", "") or getattr(order, "new_name", "")


def fleet_named_by(order: Order) -> str | None:
    """The fleet that it makes or adds to."""
    if isinstance(order, campaign.NameFleet):
        return order.new_name
    return order.fleet if isinstance(order, campaign.Build | campaign.Transfer) else None


def placed_by(order: Order) -> tuple[str, ...]:
    """The ships or the fleet that it sends somewhere, so that "the rest" should mean others."""
    if not isinstance(order, PLACING):
        return ()
    ships = order.fleet if isinstance(order, campaign.Hold) else order.ships
    return ships if isinstance(ships, tuple) else (ships,)
