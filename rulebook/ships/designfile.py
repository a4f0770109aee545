"""The design file (D20-D22): one ship at top level, or a list under `ships`."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from rulebook.errors import MAX_PROBLEMS, BadInput, until_too_many
from rulebook.files.documents import read_document
from rulebook.files.fields import (
    BadValue,
    Choice,
    Field,
    Flag,
    Name,
    Number,
    read_fields,
    shown,
)
from rulebook.ships.classes import WARSHIP_CLASSES
from rulebook.ships.construction import construction_problems
from rulebook.ships.design import MASSES, Design
from rulebook.ships.entries import read_systems
from rulebook.ships.parts import Race
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.races import RACES
from rulebook.ships.shipbuilder.conversion import Conversion, is_builder_file

_RACE = Choice(tuple(RACES), "human")
_KEYS: dict[str, Field] = {
    "name": Name(),
    "race": _RACE,
    "class": Choice((*WARSHIP_CLASSES, "AOE"), ""),
    "role": Choice(("warship", "merchant", "base", "mothership"), "warship"),
    "mass": Number(MASSES[0], MASSES[-1]),
    "hull": Number(1),
    "ftl": Flag(True),
}
_RACIAL_KEYS = {key for race in RACES.values() for key in race.keys}


def read_designs(data: bytes) -> list[Design]:
    """Every design in a file, or BadInput with all the problems of all its ships."""
    readings = read_each(read_document(data))
    if problems := [problem for reading in readings for problem in reading.problems]:
        raise BadInput(problems)
    return [reading.design for reading in readings if reading.design]


def design_from_table(table: object) -> Design:
    reading = _read_ship(table, "the design", None)
    if reading.design is None:
        raise BadInput(reading.problems)
    return reading.design


class Reading(msgspec.Struct, frozen=True):
    """One ship of a file: its design, or else its problems."""

    name: str | None
    design: Design | None
    problems: list[str]
    warnings: tuple[str, ...] = ()  # of what an import changed


def ships_in(document: Mapping[str, object]) -> int:
    """How many `read_each` would read, so that too many can be refused before any is."""
    tables = document.get("ships")
    return len(tables) if isinstance(tables, list) else 1


def read_each(document: Mapping[str, object], race: str | None = None) -> list[Reading]:
    """Ship by ship, so that the sound ones can be shown beside the faulty.

    `race` is the importing player's, for a Ship Builder file, which names none.
    """
    if "ships" not in document:
        return [_read_ship(document, "the design", race)]
    tables = document["ships"]
    if not isinstance(tables, list) or not tables:
        raise BadInput("ships must be a list of one or more designs, written [[ships]] (D20)")
    readings = []
    if strays := [shown(key) for key in document if key != "ships"][:20]:
        problem = f"a file with a list of ships holds nothing else: remove {', '.join(strays)}"
        readings.append(Reading(None, None, [f"{problem} (D20)"]))
    first_with: dict[str, int] = {}
    problems: list[str] = []
    for number, table in enumerate(tables, 1):
        if len(problems) > MAX_PROBLEMS:
            raise BadInput(problems)
        reading = _read_ship(table, f"ship {number}", race)
        first = first_with.setdefault(reading.name.casefold(), number) if reading.name else number
        if first != number:
            problem = f"{reading.name}: ships {first} and {number} have the same name (D20)"
            reading = Reading(reading.name, None, [problem, *reading.problems])
        readings.append(reading)
        problems += reading.problems
    return readings


def _read_ship(table: object, unnamed: str, race: str | None) -> Reading:
    if not isinstance(table, Mapping):
        return Reading(None, None, [f"{unnamed}: must be a table, not {shown(table)} (D20)"])
    try:
        name = Name().read(table.get("name"))
    except BadValue:
        name = None
    if is_builder_file(table):
        design, problems, warnings = _import(table, race)
    else:
        (design, problems), warnings = read_draft(table), []
    placed = [f"{name or unnamed}: {problem}" for problem in problems]
    return Reading(name, None if problems else design, placed, tuple(warnings))


def _import(
    ship: Mapping[str, object], race: str | None
) -> tuple[Design | None, list[str], list[str]]:
    converted = Conversion(ship, race)
    if "systems" not in converted.table:
        return None, converted.problems, []
    design, problems = read_draft(converted.table, whole=not converted.problems)
    warnings, claimed = converted.warnings, ship.get("points")
    if design and claimed is not None and claimed != (points := points_with_fighters(design)):
        ours = f"by the Fleet Books it costs {points}, with any fighters"
        warnings.append(f"the file says {shown(claimed)} points, but {ours} (D25)")
    return design, converted.problems + problems, warnings


def read_draft(
    table: Mapping[str, object], *, whole: bool = True
) -> tuple[Design | None, list[str]]:
    """As much of a design as can be read, which can be priced even if it has problems."""
    try:
        race_id = _RACE.read(table.get("race", _RACE.default))
    except BadValue as error:
        return None, [f"race {error} (D20)"]
    race = RACES[race_id]
    values, faults = _read_keys(table, race)
    race = race.editions.get(values.get("splaarg_rules", ""), race)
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
    whole = whole and not system_problems
    return design, [*problems, *construction_problems(design, whole=whole)]


def _read_keys(table: Mapping[str, object], race: Race) -> tuple[dict[str, Any], list[str]]:
    foreign = [key for key in table if key in _RACIAL_KEYS and key not in race.keys]
    apart = ("systems", "fighters", "notes", *foreign)
    values, faults = read_fields(table, {**_KEYS, **race.keys}, apart)
    # Any race may say that it has no streamlining.
    misplaced = [key for key in foreign if (key, table[key]) != ("streamlining", "none")]
    return values, faults + [f"{race.name} ships have no {key}: leave it out" for key in misplaced]


def _bare_design(values: Mapping[str, Any]) -> Design:
    boxes = values.get("armour") or ()
    armour = (boxes,) if isinstance(boxes, int) else boxes
    keys = {"name": "", **values, "armour": armour, "class": values.get("class") or None}
    return msgspec.convert(keys, Design)


def _read_fighters(written: object, race: Race) -> tuple[tuple[str, ...], list[str]]:
    if not isinstance(written, list):
        return (), [f'fighters must be a list such as ["standard"], not {shown(written)} (D20)']
    if written and not race.fighters:
        return (), [f"{race.name} ships carry no fighters (D13)"]
    kinds, problems = [], list[str]()
    for number, kind in until_too_many(problems, enumerate(written, 1)):
        try:
            kinds.append(Choice(race.fighters).read(kind))
        except BadValue as error:
            problems.append(f"fighter group {number} {error} (D13)")
    return tuple(kinds), problems
