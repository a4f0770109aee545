"""Design files as they come, by upload, API or mail: all of their ships are taken, or none."""

import hashlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rulebook.errors import BadInput
from rulebook.files.documents import read_document
from rulebook.orders.names import fold
from rulebook.ships.construction import design_warnings
from rulebook.ships.design import Design
from rulebook.ships.designfile import read_each
from rulebook.ships.writing import as_json

MAX_FILES = 100
MAX_NOTES = 2000  # characters, since a campaign stores its designs with every step


class File(NamedTuple):
    name: str  # empty if it has none
    data: bytes


class Delivery(NamedTuple):
    designs: list[Design]
    notes: list[str]


def version_of(design: Design) -> str:
    """Changes whenever the design does, so that a request can say which one it saw."""
    return hashlib.sha256(as_json([design]).encode()).hexdigest()[:16]


def read_files(
    files: Sequence[File],
    race: str | None = None,
    vet: Callable[[list[Design]], list[str]] = lambda _: [],
) -> Delivery:
    """Raises `BadInput` with every problem, and with those that `vet` finds in the sound ships."""
    if not 1 <= len(files) <= MAX_FILES:
        raise BadInput(f"choose from 1 to {MAX_FILES} design files")
    designs: dict[str, Design] = {}
    problems, notes = [], []
    for file in files:
        place = f"{file.name}: " if file.name else ""
        try:
            readings = read_each(read_document(file.data), race)
        except BadInput as error:
            problems += [place + problem for problem in error.problems]
            continue
        for reading in readings:
            problems += [place + problem for problem in reading.problems]
            if design := reading.design:
                problems += [f"{place}{design.name}: {fault}" for fault in _faults(design, designs)]
                designs[fold(design.name)] = design
                warnings = (*reading.warnings, *design_warnings(design))
                notes += [f"{design.name}: {warning}" for warning in warnings]
    if problems := problems + vet(list(designs.values())):
        raise BadInput(problems)
    return Delivery(list(designs.values()), notes)


def _faults(design: Design, earlier: dict[str, Design]) -> list[str]:
    faults = ["another of these ships has the same name (D20)"] * (fold(design.name) in earlier)
    if len(design.notes) > MAX_NOTES:
        faults.append(f"notes may have {MAX_NOTES} characters, and these have {len(design.notes)}")
    return faults
