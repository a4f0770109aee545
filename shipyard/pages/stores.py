"""Each race's parts and their fields, as data from which the designer builds its controls."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from rulebook.files.fields import Field, Number
from rulebook.ships.classes import CLASS_NAMES, WARSHIP_CLASSES
from rulebook.ships.design import ARCS, MASSES, System
from rulebook.ships.parts import Part, Race
from rulebook.ships.races import RACES
from rulebook.ships.races.common import FIGHTER_COSTS
from shipyard.pages.wording import LABELS

Data = dict[str, Any]

_USUAL = {"magazine": {"salvos": 3}, "hold": {"mass": 10}, "minelayer": {"mines": 2}}


@cache
def stores() -> Data:
    classes = {
        code: f"{code} {each.name}, {each.least}–{each.most}"
        for code, each in WARSHIP_CLASSES.items()
    }
    return {
        "arcs": ARCS,
        "masses": (MASSES[0], MASSES[-1]),
        "classes": classes | {"AOE": f"AOE {CLASS_NAMES['AOE']}"},
        "races": {race.id: _race(race) for race in RACES.values()},
    }


def starter(race: str) -> Data:
    """A bare cruiser hull, for the player to arm."""
    drive = {"power": 10} if "power" in RACES[race].keys else {"thrust": 4}
    eyes = next(part for part in RACES[race].parts.values() if part.fire_control)
    hull = {"mass": 50, "hull": 15, "ftl": True}
    return {"name": "", "race": race, **hull, **drive, "systems": [{"type": eyes.type}]}


def _race(race: Race) -> Data:
    return {
        "name": race.name,
        "keys": _fields({"hull": Number(1), **race.keys}, race.words),
        "parts": [_part(part) for part in race.parts.values()],
        "editions": {name: _race(edition)["parts"] for name, edition in race.editions.items()},
        "fighters": {kind: FIGHTER_COSTS[kind] for kind in race.fighters},
        "starter": starter(race.id),
    }


def _part(part: Part) -> Data:
    shelf = "Defences" if part.defence or part.point_defence else "Other systems"
    return {
        "type": part.type,
        "name": part.name,
        "shelf": "Optional rules" if part.optional else "Weapons" if part.family else shelf,
        "fields": _fields(part.fields, {}),
        "usual": _USUAL.get(part.type, {}),
        "spans": _spans(part),
    }


def _fields(fields: Mapping[str, Field], words: Mapping[str, str]) -> list[Data]:
    return [
        {
            "key": key,
            "label": LABELS.get(key) or words.get(key, key).capitalize(),
            "kind": type(field).__name__.lower(),
            **vars(field),
        }
        for key, field in fields.items()
    ]


def _spans(part: Part) -> dict[int, tuple[int, ...]] | None:
    """How many arcs it may cover at each class; under 0, if it has no classes."""
    if part.arc_counts is None:
        return None
    sizes = part.fields.get("class")
    classes = range(sizes.least, sizes.most + 1) if isinstance(sizes, Number) else [0]
    return {size: part.arc_counts(System(part.type, fields={"class": size})) for size in classes}
