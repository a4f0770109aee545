"""What history records. An `Entry` is one fact, with the factions that know it."""

from typing import Literal

from msgspec import Struct

from rulebook.ships.classes import CLASS_NAMES
from rulebook.strategy.hexes import Hex
from rulebook.terms import ShipId, Tag


class Vessel(Struct, frozen=True, array_like=True):
    """A ship as it then was."""

    number: ShipId
    name: str
    design: str
    ship_class: str
    points: int

    def __str__(self) -> str:
        return f"the {CLASS_NAMES[self.ship_class]} {self.name}"


class Fact(Struct, frozen=True, omit_defaults=True, tag_field="kind"):
    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)


class Commissioned(Fact, frozen=True, tag="built"):
    in_a_yard: bool = True  # or else it was a reinforcement, or the moderator's gift


class Renamed(Fact, frozen=True, tag="renamed"):
    former_name: str


class InAction(Fact, frozen=True, tag="battle"):
    """One ship's part in a battle. Its figures are for its owner alone."""

    battle: str  # its key
    against: tuple[Tag, ...]
    won: bool = False
    damage: int = 0  # dealt
    kills: int = 0
    victims: tuple[Vessel, ...] = ()  # those of its kills that its side could identify
    hull_lost: int = 0


class Honoured(Fact, frozen=True, tag="honour"):
    title: str


class Surrendered(Fact, frozen=True, tag="taken"):
    """The end of a ship's service. Its captor may or may not have kept it (C21)."""

    captor: Tag | None = None  # if its owner saw who that was


class Enlisted(Fact, frozen=True, tag="enlisted"):
    """The first day of a prize, or of a gift, under its new number."""

    former_number: ShipId
    taken_from: Tag
    given: bool = False  # under a bargain (C46)


class HandedOver(Fact, frozen=True, tag="given"):
    to: Tag


class BrokenUp(Fact, frozen=True, tag="scrapped"):
    pass


class Lost(Fact, frozen=True, tag="lost"):
    cause: str
    to: Vessel | None = None  # the ship that destroyed it, if its side could tell


class Contingent(Struct, frozen=True, omit_defaults=True):
    """What one faction brought to a battle, and what became of it. No base is named."""

    tag: Tag
    ships: int
    points: int
    lost: int = 0  # in any way
    points_lost: int = 0
    surrendered: int = 0
    flagship: Vessel | None = None  # its largest
    worst_loss: Vessel | None = None  # the largest that was destroyed
    worst_loss_to: Vessel | None = None
    best: Vessel | None = None  # the one with most kills
    best_kills: int = 0


class Action(Fact, frozen=True, tag="fought"):
    """A battle as a whole."""

    battle: str  # its key
    winners: tuple[Contingent, ...]  # none if nobody held the field
    losers: tuple[Contingent, ...]
    turns: int  # 0 if it was fought on the tabletop
    at_bases: bool = False

    @property
    def sides(self) -> tuple[Contingent, ...]:
        return self.winners + self.losers

    @property
    def points_lost(self) -> int:
        return sum(side.points_lost for side in self.sides)


class ChangedHands(Fact, frozen=True, tag="held"):
    """The truth about a system. A faction knows only what it has `Sighted`."""

    owner: Tag | None
    former_owner: Tag | None = None
    home_of: Tag | None = None
    ceded: bool = False


class Sighted(Fact, frozen=True, tag="sighted"):
    owner: Tag | None
    lost: bool = False  # it was the faction's or an ally's, and who has it now is not known


class YardOpened(Fact, frozen=True, tag="yard"):
    pass


class Withdrew(Fact, frozen=True, tag="withdrew"):
    how: Literal["fell", "resigned"]


class Entered(Fact, frozen=True, tag="entered"):
    returning: bool


class MadeAlliance(Fact, frozen=True, tag="allied"):
    ally: Tag


ShipFact = (
    Commissioned
    | Renamed
    | InAction
    | Honoured
    | Surrendered
    | Enlisted
    | HandedOver
    | BrokenUp
    | Lost
)
SystemFact = Action | ChangedHands | Sighted | YardOpened
AnyFact = ShipFact | SystemFact | Withdrew | Entered | MadeAlliance


class Entry(Struct, frozen=True):
    fact: AnyFact
    hex: Hex | None
    tag: Tag | None  # whose ship or doing it was
    witnesses: tuple[Tag, ...]  # the factions that know it
    is_news: bool = False  # so everyone knows it, where everything is public
    ship: Vessel | None = None
    first_number: ShipId | None = None  # which a ship keeps, in the records, under every flag
