"""An assault's whole state, and the part of it that one side may know."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rulebook.assault.deck import Deck, Square
from rulebook.assault.plans import LONGEST, SHORTEST, Layout, deck_of
from rulebook.orders.assault import Adviser

Role = Literal["attacker", "defender"]
ROLES: tuple[Role, Role] = ("attacker", "defender")
Ending = Literal["bridge", "broken", "withdrawn", "time"]
Aim = Literal["square", "bridge", "breach", "hold", "withdraw"]

MAX_GROUPS = 12
ACTION_POINTS = 4
EXPLOSIVES = 60
LAST_TURN = 40


def _count(least: int, most: int, title: str, description: str) -> Meta:
    return Meta(ge=least, le=most, title=title, description=description)


class Setup(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """By default, the stock scenario (K1)."""

    length: Annotated[int, _count(SHORTEST, LONGEST, "Length", "Of the ship, in squares.")] = 50
    plan: Annotated[
        str, Meta(min_length=1, max_length=60, title="Plan", description="Each word draws a deck.")
    ] = "stock"
    attackers: Annotated[int, _count(1, MAX_GROUPS, "Attackers", "Their assault groups.")] = 7
    attacker_squads: Annotated[int, _count(3, 4, "Attacking squads", "In each group.")] = 3
    defenders: Annotated[int, _count(1, MAX_GROUPS, "Defenders", "Their assault groups.")] = 7
    defender_squads: Annotated[int, _count(3, 4, "Defending squads", "In each group.")] = 3
    zeno: Annotated[
        bool, Meta(title="Zeno's hull", description="Only a roll of over 100 opens a breach.")
    ] = False


class Squad(Struct):
    id: str  # such as A3b: its side, its group and its own letter
    role: Role
    group: int
    at: Square | None = None  # None while it is outside the hull
    disrupted: bool = False


class Group(Struct):
    """An assault group's standing goal (K10)."""

    number: int
    aim: Aim
    square: Square | None = None
    breach: int | None = None  # a party's number; without one, the nearest
    pace: int = ACTION_POINTS
    catwalk: bool = False
    walls: bool = False
    party: int | None = None  # that an attacker's belongs to


class Party(Struct):
    number: int
    at: Square
    charge: int = 0  # explosive points for each roll, while they last
    explosives: int = EXPLOSIVES


class Breach(Struct, frozen=True):
    party: int
    at: Square
    open: bool


class Command(Struct):
    """What belongs to one side alone."""

    role: Role
    groups: list[Group]
    whim: int  # rolled at the start, so that the computer's plan cannot be foreseen
    parties: list[Party] = []
    armour: dict[str, int] = {}  # left in each hull square that it has cut at
    consult: Adviser = "nobody"


class Result(Struct, frozen=True):
    winner: Role
    ending: Ending


class Scene(Struct, kw_only=True, dict=True):
    """What the state and a view have in common."""

    layout: Layout
    zeno: bool
    strength: dict[Role, int]  # squads at the start
    dead: dict[Role, int]
    squads: list[Squad]  # the living
    turn: int = 0  # how many have been played
    breaches: list[Breach] = []
    held: int = 0  # turns running for which the attacker has had the bridge
    result: Result | None = None

    @cached_property
    def deck(self) -> Deck:
        return deck_of(self.layout)

    def squads_of(self, role: Role, group: int | None = None) -> list[Squad]:
        return [s for s in self.squads if s.role == role and group in (None, s.group)]

    def places_of(self, role: Role) -> list[Square]:
        """Where its squads aboard stand."""
        return [squad.at for squad in self.squads if squad.role == role and squad.at]


class Assault(Scene, kw_only=True, dict=True):
    commands: dict[Role, Command]


class DeckView(Scene, kw_only=True, dict=True):
    """All that one side may know. It shares objects with the state, so never change it."""

    own: Command

    @property
    def role(self) -> Role:
        return self.own.role


def foe(role: Role) -> Role:
    return "defender" if role == "attacker" else "attacker"
