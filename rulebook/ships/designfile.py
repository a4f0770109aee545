"""The design file (D20-D22): one ship at top level, or a list under `ships`."""

from collections.abc import Mapping

from rulebook.errors import BadInput
from rulebook.files.documents import read_document
from rulebook.files.fields import (
    shown,
)
from rulebook.ships.design import Design
from rulebook.ships.shiplists import read_list, read_navy_list
from rulebook.ships.shiptable import Reading, read_ship

NAVY_KEYS = ("name", "race", "motto", "description", "doctrine", "ship_names", "ships")


def read_designs(data: bytes) -> list[Design]:
    """Every design in a file, or BadInput with all the problems of all its ships."""
    readings = read_each(read_document(data))
    if problems := [problem for reading in readings for problem in reading.problems]:
        raise BadInput(problems)
    return [reading.design for reading in readings if reading.design]


def ships_in(document: Mapping[str, object]) -> int:
    """How many `read_each` would read, so that too many can be refused before any is."""
    tables = document.get("ships")
    return len(tables) if isinstance(tables, list) else 1


def read_each(document: Mapping[str, object], race: str | None = None) -> list[Reading]:
    """Ship by ship, so that the sound ones can be shown beside the faulty.

    `race` is the importing player's, for a Ship Builder file, which names none.
    """
    if "ships" not in document:
        return [read_ship(document, "the design", race)]
    tables = document["ships"]
    if not isinstance(tables, list) or not tables:
        raise BadInput("ships must be a list of one or more designs, written [[ships]] (D20)")
    named = is_navy_file(document)
    readings = read_navy_list(document, tables, race) if named else read_list(tables, race)
    known = NAVY_KEYS if named else ("ships",)
    if strays := ", ".join([shown(key) for key in document if key not in known][:20]):
        problem = f"a file with a list of ships holds nothing else: remove {strays} (D20)"
        if named:
            problem = f"a navy has only the keys {', '.join(known)}: remove {strays} (D27)"
        readings.insert(0, Reading(None, None, [problem]))
    return readings


def is_navy_file(document: Mapping[str, object]) -> bool:
    return "name" in document and "ships" in document


def wrong_kind_of_file(document: Mapping[str, object]) -> list[str]:
    """A line to go before the problems of a file in which nothing even resembles a ship."""
    tables = document.get("ships", [document])
    if not isinstance(tables, list) or not tables:
        return []
    if any(isinstance(table, Mapping) and {"mass", "hull"} & table.keys() for table in tables):
        return []
    return ["it does not look like a navy or design file: no ship in it has a mass or a hull"]
