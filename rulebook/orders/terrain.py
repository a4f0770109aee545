"""The battle orders that concern worlds, asteroids and phenomena."""

from typing import Literal

from rulebook.orders.syntax import Order
from rulebook.orders.terms import DASHES, TERMS, WORD_END, Ships, Term
from rulebook.terms import ShipId

Pace = Literal["fast", "slow"]

_GROUP = Term(
    "a fighter group's id",
    rf"(?a:[A-Za-z]{{2,4}}[{DASHES}][0-9]{{1,6}}[A-Za-z]){WORD_END}",
    TERMS["ship"].read,
)


class EnterOrbit(Order, frozen=True):
    """Orbit the nearest world or moon, from under speed 6 and within 6 MU. A PLOT leaves it."""

    syntax = "ORBIT {ships:ships} [{pace:FAST|SLOW}] [FACING {facing:number}]"
    ships: Ships
    pace: Pace | None = None
    facing: int | None = None


class LandGroups(Order, frozen=True):
    """Send fighters down to the nearest world or moon, to wait there out of harm's way."""

    syntax = "LAND {groups:group,}"
    terms = {"group": _GROUP}
    groups: tuple[str, ...]


class Land(Order, frozen=True):
    """Land from orbit, at a clock bearing on the rim; or from a plot that ends within ½ MU."""

    syntax = "LAND {ships:ships} [AT {bearing:number}]"
    ships: Ships
    bearing: int | None = None


class LiftGroups(Order, frozen=True):
    """Have fighters that have landed on a world or moon take off again."""

    syntax = "LIFT {groups:group,}"
    terms = {"group": _GROUP}
    groups: tuple[str, ...]


class Lift(Order, frozen=True):
    """Lift off to an orbit, within twice the world's radius of its centre."""

    syntax = "LIFT {ships:ships} [TO {point:point}] [{pace:FAST|SLOW}]"
    ships: Ships
    point: tuple[float, float] | None = None
    pace: Pace | None = None


class Aerobrake(Order, frozen=True):
    """Shed speed in a world's air, if this turn's path comes within 1 MU of it."""

    syntax = "AEROBRAKE {ships:ships} [{half:HALF}]"
    ships: Ships
    half: bool = False


class Slingshot(Order, frozen=True):
    """Swing round an asteroid that this turn's path passes within 2 MU of, on to a new course.

    It turns the shorter way, unless you name the side.
    """

    syntax = "SLINGSHOT {ship:ship} TO {course:number} [{side:PORT|STARBOARD}]"
    ship: ShipId
    course: int
    side: Literal["port", "starboard"] | None = None


class PlaceAsteroid(Order, frozen=True):
    """Before the first turn in a belt: choose where one of its asteroids starts."""

    syntax = "ASTEROID AT {point:point}"
    point: tuple[float, float]


class Emerge(Order, frozen=True):
    """Say how a ship comes out of a warp rift or a temporal vortex, if it meets one."""

    syntax = (
        "EMERGE {ships:ships} [BEARING {bearing:number}] [RANGE {distance:number}]"
        " [FACING {facing:number}]"
    )
    ships: Ships
    bearing: int | None = None
    distance: int | None = None
    facing: int | None = None


class Swing(Order, frozen=True):
    """Turn towards a black hole for no thrust: up to 1 point before the move, and 2 after."""

    syntax = "SWING {ships:ships} [BEFORE {before:number}] [AFTER {after:number}]"
    ships: Ships
    before: int | None = None
    after: int | None = None


TerrainOrder = (
    EnterOrbit
    | LandGroups
    | Land
    | LiftGroups
    | Lift
    | Aerobrake
    | Slingshot
    | PlaceAsteroid
    | Emerge
    | Swing
)
