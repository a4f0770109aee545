"""The terms in which a race describes what it can build (D8, D17)."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rulebook.files.fields import Field
from rulebook.ships.design import Design, System
from rulebook.ships.looks import Look


class Cost(NamedTuple):
    mass: int
    points: int


class BillLine(NamedTuple):
    part: str
    mass: int
    points: int


def pct(mass: int, percent: int) -> int:
    """That percentage of a mass: to the nearest whole number, halves up, at least 1 (D2)."""
    return max(1, (mass * percent + 50) // 100)


def by_mass(mass: int, points_per_mass: int) -> Cost:
    return Cost(mass, mass * points_per_mass)


def fixed(mass: int, points: int) -> Callable[[System, int], Cost]:
    return lambda _system, _ship_mass: Cost(mass, points)


@dataclass(frozen=True)
class Part:
    """One type of system. `cost` prices one of them on a ship of the given total mass."""

    type: str
    name: str
    cost: Callable[[System, int], Cost]
    fields: Mapping[str, Field] = field(default_factory=dict)
    # How many arcs the mount may cover; None for a part without arcs.
    arc_counts: Callable[[System], tuple[int, ...]] | None = None
    title: Callable[[System], str] | None = None  # when the fields change what it is called
    family: str | None = None  # the family of an offensive weapon (C24)
    is_lightest_gun: Callable[[System], bool] = lambda _: False  # as a civilian may carry (C12)
    point_defence: bool = False  # as C23 counts it (A38)
    defence: bool = False  # any other protection
    fire_control: bool = False
    optional: bool = False  # D9

    def label(self, system: System) -> str:
        return self.title(system) if self.title else self.name


@dataclass(frozen=True)
class Inborn:
    """A doctrine that a race is born to."""

    rule: str
    words: str
    breaches: Callable[[Design], Iterable[str]]  # of one warship


@dataclass(frozen=True)
class Race:
    """A race's technology and look. Outside battle, a race is known only by this."""

    id: str
    name: str
    parts: Mapping[str, Part]
    structure: Callable[[Design], Iterable[BillLine]]  # hull, armour and drives (D4)
    keys: Mapping[str, Field]  # its own top-level keys in a design file (D20)
    fighters: tuple[str, ...]
    # Construction rules that span entries. Each yields its problems.
    rules: tuple[Callable[[Design], Iterable[str]], ...] = ()
    battery_limits: Mapping[int, int] = field(default_factory=dict)  # by beam class (C23)
    crewed: bool = True
    customs: str = "common"  # crews surrender only to those of the same customs (X18)
    drive: str = "drive"  # the type of its main drive
    thrust_rating: Callable[[Design], int] = lambda design: design.thrust
    doctrine: Inborn | None = None
    words: Mapping[str, str] = field(default_factory=dict)  # its own for "hull" and "armour"
    editions: Mapping[str, "Race"] = field(default_factory=dict)  # other sets of figures (Z1)
    navy: str = ""  # the id of its usual stock navy, which lends what another lacks
    look: Look = field(default_factory=Look)


def catalogue(*parts: Part) -> dict[str, Part]:
    return {part.type: part for part in parts}
