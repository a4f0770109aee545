"""What lies on the table besides the fleets, and what a battle's terrain is laid out from."""

from typing import Literal

from msgspec import Struct

from rulebook.battle.model.geometry import Point
from rulebook.battle.model.shapes import Shape

Air = Literal["vacuum", "very thin", "thin", "standard", "dense"]

STILL: Point = (0.0, 0.0)


class Feature(Struct, kw_only=True, omit_defaults=True):
    """A body, an area or a wanderer; or something that is felt everywhere, and has no size."""

    id: str
    kind: str  # a key of `terrain.kinds.TERRAIN`
    origin: str  # the place or phenomenon that it came with, by its name in a scenario
    shape: Shape
    drift: Point = STILL  # its move each turn
    pointing: Point = STILL  # the way to a sun, a gas giant or a black hole
    strength: int = 0  # a gravity band, a zone, a number of torpedoes: its kind says which
    worth: int = 0  # as salvage, in RP
    air: Air = "vacuum"
    tied_to: str | None = None  # the feature or the neutral ship that it belongs with


class Moon(Struct, frozen=True):
    across: float
    out: int  # from the world's surface to its own
    bearing: int


class Layout(Struct, frozen=True):
    """A world as it is rolled once, for every battle there (P3)."""

    across: int
    air: Air
    moons: tuple[Moon, ...]
    base_bearing: int
    base_height: int


class Sited(Struct, frozen=True, omit_defaults=True):
    """A feature that a scenario puts in a place of its own choosing."""

    kind: str
    at: Point
    across: float | None = None
    drift: Point = STILL
    air: Air = "vacuum"


class Ground(Struct, frozen=True, omit_defaults=True):
    """What is settled about a battlefield before its dice are rolled."""

    survey: str | None = None  # names a world, so that it has the same layout every time
    habitable: bool = True
    close: bool = False  # P4: the defender starts beside the world
    band: int | None = None  # P12
    zone: int | None = None  # H3
    phenomena: tuple[str, ...] = ()
    sited: tuple[Sited, ...] = ()
