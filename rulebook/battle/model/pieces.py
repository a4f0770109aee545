"""What stands on the table: ships with their systems, fighter groups and markers."""

from enum import IntEnum
from math import tau
from typing import Literal

from msgspec import Struct

from rulebook.battle.model.field import Conduct
from rulebook.battle.model.geometry import CLOCK, Point, along, rotated
from rulebook.battle.model.race_traits import RaceTraits
from rulebook.ships.design import Arc, Design
from rulebook.ships.races import RACES
from rulebook.terms import ShipId, Tag

# undeployed: waiting for its side's deployment.    inbound: yet to drop out of FTL.
# stowed: in a tender's bay.                        returning: off a fixed table, and due back.
# vanished: a dummy contact that was found out.    struck: it has surrendered, and coasts (X18).
Status = Literal[
    "undeployed",
    "inbound",
    "active",
    "stowed",
    "returning",
    "disengaged",
    "jumped",
    "destroyed",
    "vanished",
    "struck",
]
IN_THE_BATTLE: tuple[Status, ...] = ("undeployed", "inbound", "active", "stowed", "returning")

DRIVE = "drive"
FTL = "ftl"
NEUTRAL = Tag("NEUTRAL")  # the side of a ship that is on none; no tag is so long


class Known(IntEnum):
    """How much a side knows of a ship (X30, X31). Each level includes those before it."""

    NOTHING = 0
    CONTACT = 1
    REVEALED = 2
    MASS = 3
    DRIVES = 4
    SYSTEMS = 5
    EVERYTHING = 6


class Fitting(Struct, omit_defaults=True):
    """One system on one ship, under the name that orders use for it."""

    name: str
    type: str
    arcs: tuple[Arc, ...] = ()
    fields: dict[str, int | str | bool] = {}
    hits: int = 0
    lasting_hits: int = 0  # those that damage control cannot undo
    charge: int = 0  # its kind's `FittingState`
    used: bool = False  # this turn
    acts_as: str = ""  # another type whose job it does, as a cortex does a fire control's

    def number(self, key: str) -> int:
        return int(self.fields.get(key, 0))


class Orbit(Struct, frozen=True, omit_defaults=True):
    """How a ship is held to a world or moon: circling it, coming down, or on the ground."""

    body: str
    centre: Point
    pace: int = 0  # facing units a turn, clockwise (P7)
    descending: bool = False
    landed: bool = False

    def ahead(self, at: Point, turns: float) -> Point:
        """A facing unit is half a radian."""
        outward = at[0] - self.centre[0], at[1] - self.centre[1]
        return along(self.centre, rotated(outward, self.pace * turns / 2 / tau), 1)


class Fix(Struct, frozen=True, gc=False):
    """Where a ship was as it set out on a move, to a tenth of an MU."""

    at: Point
    velocity: Point
    facing: int

    @property
    def coasted(self) -> Point:
        return self.at[0] + self.velocity[0], self.at[1] + self.velocity[1]


class Ship(RaceTraits, kw_only=True, omit_defaults=True):
    id: ShipId
    side: Tag
    name: str
    design: Design
    size: str  # the group that sensors put it in
    disguise: str | None = None  # the group that it shows instead, until revealed
    status: Status
    known: Known = Known.EVERYTHING  # less only in a view, where the rest is left blank
    movement: str = "cinematic"
    has_thrusters: bool = False  # apart from its main drive, in vector movement (B18)
    pivots_freely: bool = True  # while it is stopped (B14)
    at: Point = (0.0, 0.0)
    facing: int = 12
    course: Point = CLOCK[12]  # a unit vector, which in vector movement need not match the facing
    speed: int = 0
    rolled: bool = False
    orbit: Orbit | None = None  # its speed is then the one at which it would leave
    hull: int = 0  # boxes left
    armour: list[int] = []  # boxes left in each layer, innermost first
    systems: list[Fitting] = []
    spent: dict[str, int] = {}
    effects: dict[str, int] = {}  # by the names in `effects.EFFECTS`, each with its counter
    owner: Tag | None = None  # the side that brought it, once it has changed hands (X16)
    factors_lost: int = 0  # in boarding (X14)
    host: ShipId | None = None  # the ship that it is docked with or stowed in
    conduct: Conduct = Conduct()  # C30
    track: tuple[Fix, ...] = ()  # before each of its last few moves, latest first

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def on_table(self) -> bool:
        """Fighting, or coasting with its colours struck."""
        return self.status in ("active", "struck")

    @property
    def thrust(self) -> int:
        return self.own_thrust if self.shared_thrust is None else self.shared_thrust

    @property
    def own_thrust(self) -> int:
        """B37: the first drive hit halves it, and the second ends it."""
        if self.bought_thrust:
            return self.bought_thrust[0]
        drive = self.fitting(DRIVE)
        hits = drive.hits if drive else 0
        return 0 if hits > 1 else max(0, (self.design.thrust >> hits) - self.thrust_lost)

    @property
    def top_thrust(self) -> int:
        """The most that it can plot, which for a drive with no fixed rating is more (A22)."""
        return self.bought_thrust[1] if self.bought_thrust else self.thrust

    @property
    def crewed(self) -> bool:
        """A living ship has no crew to board, to be boarded or to surrender (A19)."""
        return RACES[self.design.race].crewed

    @property
    def neutral(self) -> bool:
        return self.side == NEUTRAL

    @property
    def civilian(self) -> bool:
        return self.size == "civilian"

    def fitting(self, name: str) -> Fitting | None:
        for fitting in self.systems:
            if fitting.name == name:
                return fitting
        return None

    def working(self, system_type: str) -> list[Fitting]:
        return [
            each
            for each in self.systems
            if (each.type == system_type or each.acts_as == system_type) and not each.hits
        ]

    @property
    def velocity(self) -> Point:
        return along((0.0, 0.0), self.course, self.speed)

    def coasted(self, turns: float = 1) -> Point:
        """Where it will be if it holds its course and speed."""
        if self.orbit:
            return self.orbit.ahead(self.at, turns)
        return along(self.at, self.course, self.speed * turns)

    def fix(self) -> Fix:
        (x, y), (across, ahead) = self.at, self.velocity
        return Fix((_tenths(x), _tenths(y)), (_tenths(across), _tenths(ahead)), self.facing)

    def set_out(self, at: Point, facing: int, speed: int) -> None:
        self.at, self.facing, self.course, self.speed = at, facing, CLOCK[facing], speed


def _tenths(number: float) -> float:
    return round(number * 10) / 10


class Group(Struct, kw_only=True, omit_defaults=True):
    """A group of fighters. `carrier` and `bay` say where it is, or last was, aboard."""

    id: str
    side: Tag
    kind: str
    strength: int
    carrier: ShipId
    bay: str
    status: Literal["aboard", "flying", "grounded", "lost"] = "aboard"
    at: Point = (0.0, 0.0)
    endurance: int = 0
    armed: bool = True  # a torpedo group still has its torpedoes
    ready_on: int | None = 0  # the turn from which it may launch; None is never
    land_by: int | None = None  # B60
    pilots: Literal["regular", "ace", "turkey"] = "regular"
    kinetic: bool = False  # its guns ignore screens (A10)
    fearless: bool = False  # it never rolls for morale
    failures: int = 0  # morale rolls failed in a row
    broken: bool = False
    screening: str | None = None
    dogfight: list[str] = []
    # The rest last for one turn.
    target: str | None = None
    fired: bool = False
    late: bool = False  # scrambled too late to stop its target's attack

    @property
    def flying(self) -> bool:
        return self.status == "flying"


class Marker(Struct, kw_only=True, omit_defaults=True):
    """A salvo, missile, mine or the like. `kind` is a key of `ordnance.MARKERS`."""

    id: str
    kind: str
    side: Tag
    source: ShipId
    at: Point
    placed: int  # on which turn
    facing: int = 12
    target: str | None = None  # the ship that it attacks this turn
    strength: int = 0  # of a kind that comes in several
    kills: int = 0  # scored on it by point defence
    host: ShipId | None = None  # the ship that it clings to
    radius: float = 0  # of the area that it covers
    note: str = ""  # what anyone can see of its state
    secrets: dict[str, str] = {}  # its kind's `MarkerSecrets`
