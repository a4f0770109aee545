"""One ship of a design file (D20-D22), in our form or the Ship Builder's."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from rulebook.errors import BadInput, until_too_many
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
from rulebook.ships.classifying import classes_in_words, classified
from rulebook.ships.construction import construction_problems
from rulebook.ships.design import MASSES, Design
from rulebook.ships.entries import read_systems
from rulebook.ships.parts import Race
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.races import RACES
from rulebook.ships.shipbuilder.conversion import Conversion, is_builder_file

_CODES = (*WARSHIP_CLASSES, "AOE")
RACE = Choice(tuple(RACES), "human")
_KEYS: dict[str, Field] = {
    "name": Name(),
    "race": RACE,
    "class": Choice(_CODES, ""),
    "role": Choice(("warship", "merchant", "base", "mothership"), "warship"),
    "mass": Number(MASSES[0], MASSES[-1]),
    "hull": Number(1),
    "ftl": Flag(True),
}
_RACIAL_KEYS = {key for race in RACES.values() for key in race.keys}


class Reading(msgspec.Struct, frozen=True):
    """One ship of a file: its design, or else its problems."""

    name: str | None
    design: Design | None
    problems: list[str]
    warnings: tuple[str, ...] = ()  # of what an import changed
    quantity: int = 1  # how many of it a navy file holds


def design_from_table(table: object) -> Design:
    reading = read_ship(table, "the design", None)
    if reading.design is None:
        raise BadInput(reading.problems)
    return reading.design


def read_ship(table: object, unnamed: str, race: str | None) -> Reading:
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
    if design and not problems:
        design = classified(design, *(str(ship.get(key) or "") for key in ("class", "name")))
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
        race_id = RACE.read(table.get("race", RACE.default))
    except BadValue as error:
        return None, [f"race {error} (D20)"]
    race = RACES[race_id]
    values, faults = _read_keys(_with_class_code(table), race)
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


def _with_class_code(table: Mapping[str, object]) -> Mapping[str, object]:
    """Words that name one class, such as "Light Carrier", stand for its code."""
    codes = classes_in_words(words) if isinstance(words := table.get("class"), str) else ()
    return {**table, "class": codes[0]} if len(codes) == 1 and codes[0] in _CODES else table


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
