"""A reading of some words, and what the rest of the text settles about them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rulebook.orders import campaign
from rulebook.orders.plain.lexicon import Lexicon
from rulebook.orders.plain.ships import Selection
from rulebook.orders.syntax import Order

MOST_READINGS = 8
PLACING = (campaign.Move, campaign.Hold, campaign.Scrap, campaign.Transfer)

Subject = tuple[Selection, ...]


class Topic(NamedTuple):
    """What an order was about, and so what "it" or "them" means in the next."""

    ships: Subject = ()
    faction: str = ""
    building: bool = False


class Reading(NamedTuple):
    """One way to take some words."""

    orders: tuple[Order, ...] = ()
    objection: str = ""  # why it cannot be taken as it stands
    topic: Topic | None = None  # of its last order, or of the sentence before on the same line
    picked: frozenset[str] = frozenset()  # the ships and fleets that it sends somewhere
    skipped: int = 0  # the tokens that it takes for a remark


@dataclass
class Context:
    lexicon: Lexicon
    spoken_for: set[str] = field(default_factory=set)  # ships that a count should pass over
    above: Topic = field(default_factory=Topic)  # of the line above
    listing: bool = False  # the line is under a heading, so "2 Lancers" is an item and no order

    # What reading the line has shown.
    counted: bool = False  # it gave ships by count, so it depends on all the other lines
    looked_above: bool = False
    outcome: Reading = field(default_factory=Reading)

    def topic(self, before: Reading) -> Topic:
        self.looked_above |= before.topic is None
        return self.above if before.topic is None else before.topic


def placed_by(order: Order) -> tuple[str, ...]:
    """The ships or the fleet that it sends somewhere, so that "the rest" should mean others."""
    if not isinstance(order, PLACING):
        return ()
    ships = order.fleet if isinstance(order, campaign.Hold) else order.ships
    return ships if isinstance(ships, tuple) else (ships,)
