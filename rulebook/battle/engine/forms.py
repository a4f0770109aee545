"""The ways to order a special system, as a board asks for them and draws them."""

from collections.abc import Iterable

from msgspec import Struct

from rulebook.battle.model.geometry import Point


class Choice(Struct, frozen=True):
    words: str  # that it adds to the order
    label: str
    note: str = ""
    doubtful: bool = False  # as things stand, the system would not fire
    next: "tuple[Blank, ...]" = ()  # what is asked next, if this is chosen


class Blank(Struct, frozen=True):
    """Something that a form asks for."""

    name: str  # how the form's syntax writes it
    ask: str
    choices: tuple[Choice, ...] = ()


class Form(Struct, frozen=True):
    """What may follow `USE ship system`: fixed words and blanks, in the order's own sequence."""

    label: str
    parts: tuple[str | Blank, ...] = ()

    @property
    def syntax(self) -> str:
        return " ".join(part if isinstance(part, str) else part.name for part in self.parts)


class Mark(Struct, frozen=True):
    """Where an order will take effect: all that lies within `radius` of a line, or of a point."""

    start: Point
    end: Point
    radius: float


# The choices of these three depend on the table, and are added by whoever shows the form.
TARGET = Blank("AT target", "At which ship?")
ITS_SYSTEM = Blank("system", "At which of its systems?")
POINT = Blank("AT x, y", "Where?")


def target_or(unaimed: str) -> Blank:
    """For a system that finds its own target if none is named."""
    return Blank(TARGET.name, TARGET.ask, (Choice("", unaimed),))


def number(name: str, ask: str, values: Iterable[int]) -> Blank:
    return Blank(name, ask, tuple(Choice(str(value), str(value)) for value in values))


def distance_along(longest: int) -> Blank:
    return number("distance", "How many MU along this turn's path?", range(longest + 1))


def circle(centre: Point, radius: float) -> Mark:
    return Mark(centre, centre, radius)
