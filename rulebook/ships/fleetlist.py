"""A fleet list: so many ships of each design, with their names, checked against its limits."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rulebook.errors import BadInput
from rulebook.files.fields import BadValue, Name
from rulebook.ships.design import Design
from rulebook.ships.limits import UNITS, Limits, task_force_breaches, totals
from rulebook.ships.navy import MAX_NAVY_DESIGNS, Navy
from rulebook.ships.navyfile import MAX_NAVY_SYSTEMS
from rulebook.ships.pricing import points_with_fighters

MAX_LISTED_DESIGNS = MAX_NAVY_DESIGNS
MAX_LISTED_SHIPS = 200
MAX_POINTS_LIMIT = 100_000
# C18 counts fighters by their bays, and a listed ship's may be empty.
LIST_UNITS = tuple(unit.replace("fighter groups", "fighter bays") for unit in UNITS)


class Squadron(Struct, frozen=True, omit_defaults=True):
    """The ships of one design. With none, it keeps the design at hand."""

    design: Design
    quantity: int = 0
    names: tuple[str, ...] = ()  # of its first ships; an empty one leaves that ship unnamed

    @property
    def points(self) -> int:
        return self.quantity * points_with_fighters(self.design)

    def padded_names(self) -> tuple[str, ...]:
        """Exactly one for each ship."""
        return self.names[: self.quantity] + ("",) * (self.quantity - len(self.names))


class ListedShip(NamedTuple):
    design: Design
    name: str


class FleetList(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    points_limit: int | None = None
    squadrons: tuple[Squadron, ...]
    ship_names: tuple[str, ...] = ()  # its navy's, for ships that are added without one

    @property
    def points(self) -> int:
        """Fighters included."""
        return sum(squadron.points for squadron in self.squadrons)

    @property
    def ship_count(self) -> int:
        return sum(squadron.quantity for squadron in self.squadrons)

    @property
    def designs(self) -> list[Design]:
        return [squadron.design for squadron in self.squadrons]

    def ships(self) -> list[ListedShip]:
        """An unnamed ship has an empty name."""
        return [ListedShip(s.design, name) for s in self.squadrons for name in s.padded_names()]

    def with_quantities(self, quantities: Mapping[str, int]) -> "FleetList":
        """By design. One that is left out has no ships."""
        changed = (replace(s, quantity=quantities.get(s.design.name, 0)) for s in self.squadrons)
        return replace(self, squadrons=tuple(changed))


def list_of(navy: Navy) -> FleetList:
    """All the ships that its owner has, as yet unnamed."""
    squadrons = tuple(Squadron(design, navy.quantity(design)) for design in navy.designs)
    return FleetList(name=navy.name, squadrons=squadrons, ship_names=navy.ship_names)


def christened(fleet: FleetList) -> FleetList:
    """Unnamed ships take its navy's unused names, in order, while those last."""
    used = {name.casefold() for s in fleet.squadrons for name in s.padded_names()}
    unused = {name.casefold(): name for name in fleet.ship_names if name.casefold() not in used}
    spare, squadrons = iter(unused.values()), []
    for squadron in fleet.squadrons:
        names = [name or next(spare, "") for name in squadron.padded_names()]
        while names and not names[-1]:
            names.pop()
        squadrons.append(replace(squadron, names=tuple(names)))
    return replace(fleet, squadrons=tuple(squadrons))


def numbered_ships(fleet: FleetList) -> list[ListedShip]:
    """No two share a name: the unnamed are called after their design, such as Lancer 2."""
    used, ships = {ship.name.casefold() for ship in fleet.ships()}, []
    for squadron in fleet.squadrons:
        design = squadron.design
        for place, name in enumerate(squadron.padded_names(), 1):
            if not name:
                numbered = (f"{design.name} {number}" for number in count(place))
                name = next(each for each in numbered if each.casefold() not in used)
                used.add(name.casefold())
            ships.append(ListedShip(design, name))
    return ships


def task_force_totals(fleet: FleetList) -> Limits:
    return totals(_priced(fleet))


def breaches(fleet: FleetList) -> list[str]:
    """What is over its points limit or the task-force rules (C18), and by how much."""
    found = task_force_breaches(_priced(fleet), units=LIST_UNITS)
    return _over_its_points(fleet) + [f"As a task force it has {each} (C18)." for each in found]


def breaches_in_brief(fleet: FleetList) -> str:
    """For a page that has the task force's figures on it. Empty if nothing is over."""
    sentences = _over_its_points(fleet)
    if found := task_force_breaches(_priced(fleet)):
        sentences.append(f"It is over {len(found)} of the task-force limits (C18).")
    return " ".join(sentences)


def _over_its_points(fleet: FleetList) -> list[str]:
    if (limit := fleet.points_limit) is not None and fleet.points > limit:
        return [f"It has {fleet.points} points, {fleet.points - limit} over its limit of {limit}."]
    return []


def checked(fleet: FleetList) -> FleetList:
    """With its names tidied and filled in. Raises `BadInput` with all that makes it no list.

    To be over its limits is not such a problem: see `breaches`.
    """
    if problems := list(_size_problems(fleet)):
        raise BadInput(problems)

    def tidy(name: str, whose: str) -> str:
        try:
            return Name().read(name)
        except BadValue as error:
            problems.append(f"{whose} {error}")
            return ""

    title, squadrons = tidy(fleet.name, "The list's name"), []
    for squadron in fleet.squadrons:
        names = (
            name.strip() and tidy(name, f"{squadron.design.name}: the name of ship {place}")
            for place, name in enumerate(squadron.padded_names(), 1)
        )
        squadrons.append(replace(squadron, names=tuple(names)))
    fleet = christened(replace(fleet, name=title, squadrons=tuple(squadrons)))
    named = [ship for ship in fleet.ships() if ship.name]
    uses = Counter(ship.name.casefold() for ship in named)
    for design, name in named:
        if (times := uses.pop(name.casefold(), 1)) > 1:
            problems.append(f"{design.name}: {times} ships are called {name}")
    if problems:
        raise BadInput(problems)
    return fleet


def _size_problems(fleet: FleetList) -> Iterator[str]:
    if (designs := len(fleet.squadrons)) > MAX_LISTED_DESIGNS:
        yield f"A fleet list may have {MAX_LISTED_DESIGNS} designs, and this has {designs}"
    if (entries := sum(len(design.systems) for design in fleet.designs)) > MAX_NAVY_SYSTEMS:
        yield (
            f"A fleet list's designs may have {MAX_NAVY_SYSTEMS:,} entries in their systems,"
            f" and these have {entries:,}"
        )
    if below := [each for each in fleet.squadrons if each.quantity < 0]:
        yield from (f"{each.design.name}: its quantity must be 0 or more" for each in below)
    elif not 1 <= (ships := fleet.ship_count) <= MAX_LISTED_SHIPS:
        yield f"A fleet list may have 1 to {MAX_LISTED_SHIPS} ships, and this has {ships:,}"
    if fleet.points_limit is not None and not 1 <= fleet.points_limit <= MAX_POINTS_LIMIT:
        yield f"The points limit must be from 1 to {MAX_POINTS_LIMIT:,}"


def _priced(fleet: FleetList) -> Iterator[tuple[Design, int]]:
    for squadron in fleet.squadrons:
        yield from [(squadron.design, points_with_fighters(squadron.design))] * squadron.quantity
