"""The list under `ships`, in a design file (D20) and in a navy file (D27)."""

from collections.abc import Callable, Iterator, Mapping
from itertools import count

from msgspec.structs import replace

from rulebook.errors import MAX_PROBLEMS, BadInput
from rulebook.files.fields import (
    BadValue,
    Number,
)
from rulebook.ships.navy import MAX_QUANTITY
from rulebook.ships.shipbuilder.conversion import is_builder_file
from rulebook.ships.shiptable import RACE, Reading, read_ship


def read_list(tables: list[object], race: str | None) -> list[Reading]:
    readings = []
    first_with: dict[str, int] = {}
    for number, reading in _numbered(tables, lambda table, place: read_ship(table, place, race)):
        first = first_with.setdefault(reading.name.casefold(), number) if reading.name else number
        readings.append(reading if first == number else _name_taken(reading, first, number))
    return readings


def read_navy_list(
    navy: Mapping[str, object], tables: list[object], race: str | None
) -> list[Reading]:
    """A design that stands twice is a quantity (D27)."""
    try:
        declared = RACE.read(navy["race"]) if "race" in navy else None
    except BadValue as error:
        raise BadInput(f"the navy: race {error} (D27)") from None

    def read(table: object, place: str) -> Reading:
        return _read_navy_ship(table, place, declared, declared or race)

    kept: dict[int, Reading] = {}
    namesakes: dict[str, dict[int, Reading]] = {}
    for number, reading in _numbered(tables, read):
        earlier = namesakes.setdefault(reading.name.casefold(), {}) if reading.name else {}
        plans = replace(reading, quantity=1, warnings=())
        if twin := next((first for first, other in earlier.items() if other == plans), None):
            kept[twin] = replace(kept[twin], quantity=kept[twin].quantity + reading.quantity)
            continue
        kept[number] = reading
        if earlier and not _is_from_builder(tables[number - 1]):
            kept[number] = _name_taken(reading, min(earlier), number)
        earlier[number] = plans
    return _told_apart(kept, [sorted(each)[1:] for each in namesakes.values()], tables)


def _read_navy_ship(table: object, place: str, declared: str | None, race: str | None) -> Reading:
    if not isinstance(table, Mapping):
        return read_ship(table, place, race)
    ship = {"race": declared} if declared else {}
    ship |= table
    if is_builder_file(ship) and not str(ship.get("name") or "").strip():
        ship["name"] = str(ship.get("class") or "").strip()[:60] or place.capitalize()
    quantity = ship.pop("quantity", 1)
    reading = read_ship(ship, place, race)
    try:
        return replace(reading, quantity=Number(1, MAX_QUANTITY).read(quantity))
    except BadValue as error:
        problem = f"{reading.name or place}: quantity {error} (D27)"
        return Reading(reading.name, None, [*reading.problems, problem])


def _told_apart(
    readings: dict[int, Reading], later: list[list[int]], tables: list[object]
) -> list[Reading]:
    """The Ship Builder lets different ships of a fleet share a name, so the later are numbered."""
    used = {reading.name.casefold() for reading in readings.values() if reading.name}
    for numbers in later:
        marks = count(2)
        for number in numbers:
            reading = readings[number]
            if reading.name and _is_from_builder(tables[number - 1]):
                names = (f"{reading.name[:52].strip()} Mk {mark}" for mark in marks)
                name = next(name for name in names if name.casefold() not in used)
                used.add(name.casefold())
                warning = f"a different ship is also called {reading.name}, so this one is renamed"
                readings[number] = replace(
                    reading,
                    name=name,
                    design=reading.design and replace(reading.design, name=name),
                    warnings=(*reading.warnings, f"{warning} (D27)"),
                )
    return list(readings.values())


def _is_from_builder(table: object) -> bool:
    return isinstance(table, Mapping) and is_builder_file(table)


def _numbered(
    tables: list[object], read: Callable[[object, str], Reading]
) -> Iterator[tuple[int, Reading]]:
    problems: list[str] = []
    for number, table in enumerate(tables, 1):
        if len(problems) > MAX_PROBLEMS:
            raise BadInput(problems)
        reading = read(table, f"ship {number}")
        problems += reading.problems
        yield number, reading


def _name_taken(reading: Reading, first: int, number: int) -> Reading:
    problem = f"{reading.name}: ships {first} and {number} have the same name (D20)"
    return Reading(reading.name, None, [problem, *reading.problems])
