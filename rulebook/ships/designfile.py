"""The design file (D20-D22): one ship at top level, or a list under `ships`."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from rulebook.errors import BadInput
from rulebook.files import read_document
from rulebook.ships.classes import WARSHIP_CLASSES
from rulebook.ships.construction import construction_problems
from rulebook.ships.design import Design
from rulebook.ships.entries import read_systems
from rulebook.ships.fields import (
    BadValue,
    Choice,
    Field,
    Flag,
    Name,
    Number,
    Value,
    read_fields,
    shown,
)
from rulebook.ships.parts import Race
from rulebook.ships.races import RACE_NAMES, RACES, unavailable

_RACE = Choice(tuple(RACE_NAMES), "human")
_KEYS: dict[str, Field] = {
    "name": Name(),
    "race": _RACE,
    "class": Choice((*WARSHIP_CLASSES, "AOE"), ""),
    "role": Choice(("warship", "merchant", "base", "mothership"), "warship"),
    "mass": Number(4, 1000),
    "hull": Number(1),
    "ftl": Flag(True),
}


def read_designs(data: bytes) -> list[Design]:
    """Every design in a file, or BadInput with all the problems of all its ships."""
    return designs_from_document(read_document(data))


def designs_from_document(document: Mapping[str, object]) -> list[Design]:
    readings = read_each(document)
    if problems := [problem for reading in readings for problem in reading.problems]:
        raise BadInput(problems)
    return [reading.design for reading in readings if reading.design]


def design_from_table(table: object) -> Design:
    reading = _read_ship(table, "the design")
    if reading.design is None:
        raise BadInput(reading.problems)
    return reading.design


class Reading(msgspec.Struct, frozen=True):
    """One ship of a file: its design, or else its problems."""

    name: str | None
    design: Design | None
    problems: list[str]


def read_each(document: Mapping[str, object]) -> list[Reading]:
    """Ship by ship, so that the sound ones can be shown beside the faulty."""
    if "ships" not in document:
        return [_read_ship(document, "the design")]
    tables = document["ships"]
    if not isinstance(tables, list) or not tables:
        raise BadInput("ships must be a list of one or more designs, written [[ships]] (D20)")
    readings = []
    if strays := [shown(key) for key in document if key != "ships"]:
        problem = f"a file with a list of ships holds nothing else: remove {', '.join(strays)}"
        readings.append(Reading(None, None, [f"{problem} (D20)"]))
    first_with: dict[str, int] = {}
    for number, table in enumerate(tables, 1):
        reading = _read_ship(table, f"ship {number}")
        first = first_with.setdefault(reading.name.casefold(), number) if reading.name else number
        if first != number:
            problem = f"{reading.name}: ships {first} and {number} have the same name (D20)"
            reading = Reading(reading.name, None, [problem, *reading.problems])
        readings.append(reading)
    return readings


def _read_ship(table: object, unnamed: str) -> Reading:
    if not isinstance(table, Mapping):
        return Reading(None, None, [f"{unnamed}: must be a table, not {shown(table)} (D20)"])
    try:
        name = Name().read(table.get("name"))
    except BadValue:
        name = None
    design, problems = _read_design(table)
    placed = [f"{name or unnamed}: {problem}" for problem in problems]
    return Reading(name, None if problems else design, placed)


def _read_design(table: Mapping[str, object]) -> tuple[Design | None, list[str]]:
    if isinstance(table.get("hull"), Mapping):
        return None, ["this looks like a Ship Builder file, which cannot be imported yet"]
    try:
        race_id = _RACE.read(table.get("race", _RACE.default))
    except BadValue as error:
        return None, [f"race {error} (D20)"]
    if not (race := RACES.get(race_id)):
        return None, [unavailable(race_id)]

    values, faults = read_fields(table, {**_KEYS, **race.keys}, ("systems", "fighters", "notes"))
    systems, system_problems = read_systems(table.get("systems", []), race)
    fighters, fighter_problems = _read_fighters(table.get("fighters", []), race)
    if not isinstance(notes := table.get("notes", ""), str):
        faults.append(f"notes must be text in quotes, not {shown(notes)}")
    problems = [f"{fault} (D20)" for fault in faults] + system_problems + fighter_problems
    if "mass" not in values or "hull" not in values:
        return None, problems
    if "ftl" not in table or "ftl" not in values:
        values["ftl"] = values.get("role") != "base"
    design = replace(_bare_design(values), systems=systems, fighters=fighters, notes=str(notes))
    return design, [*problems, *construction_problems(design, whole=not system_problems)]


def _bare_design(values: Mapping[str, Value]) -> Design:
    armour = [values["armour"]] if values.get("armour") else []
    keys = {"name": "", **values, "armour": armour, "class": values.get("class") or None}
    return msgspec.convert(keys, Design)


def _read_fighters(written: object, race: Race) -> tuple[tuple[str, ...], list[str]]:
    if not isinstance(written, list):
        return (), [f'fighters must be a list such as ["standard"], not {shown(written)} (D20)']
    kinds, problems = [], []
    for number, kind in enumerate(written, 1):
        try:
            kinds.append(Choice(race.fighters).read(kind))
        except BadValue as error:
            problems.append(f"fighter group {number} {error} (D13)")
    return tuple(kinds), problems
