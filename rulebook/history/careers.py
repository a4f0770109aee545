"""A ship's service under one flag, and the entries that are made about it."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rulebook.history.facts import Entry, ShipFact, Vessel
from rulebook.ships.classes import class_of
from rulebook.ships.design import Design
from rulebook.ships.pricing import npv
from rulebook.strategy.hexes import Hex
from rulebook.terms import ShipId, Tag

Fate = Literal["serving", "lost", "taken", "scrapped", "given"]


class Career(Struct):
    """A prize begins a new one, since its captor does not know the figures of the last (C41)."""

    number: ShipId
    first_number: ShipId
    tag: Tag
    name: str
    design: str
    ship_class: str
    points: int  # of its design
    joined: int  # the turn
    fleet: str = ""
    battles: int = 0
    damage: int = 0  # dealt
    kills: int = 0
    honours: tuple[str, ...] = ()
    fate: Fate = "serving"
    left: int | None = None  # the turn in which its service ended
    left_at: str = ""  # a hex

    @classmethod
    def begun(cls, number: ShipId, tag: Tag, name: str, design: Design, turn: int) -> "Career":
        return cls(number, number, tag, name, design.name, class_of(design), npv(design), turn)

    @property
    def vessel(self) -> Vessel:
        return Vessel(self.number, self.name, self.design, self.ship_class, self.points)

    def entry(
        self, fact: ShipFact, hex: Hex | None, seen_by: Iterable[Tag] = (), is_news: bool = False
    ) -> Entry:
        """Its owner is always a witness."""
        witnesses = tuple(sorted({self.tag, *seen_by}))
        return Entry(fact, hex, self.tag, witnesses, is_news, self.vessel, self.first_number)
