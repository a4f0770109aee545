"""Design files as they come, by upload, API or mail: all of their ships are taken, or none."""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from backbone.limits import MB, size_in_words
from rulebook.errors import BadInput, until_too_many
from rulebook.files.documents import MAX_DOCUMENT_BYTES, read_document
from rulebook.orders.names import fold
from rulebook.ships.construction import design_warnings
from rulebook.ships.design import Design
from rulebook.ships.designfile import is_navy_file, read_each, ships_in, wrong_kind_of_file
from rulebook.ships.navyfile import MAX_NOTES
from rulebook.ships.writing import as_json

MAX_FILES = 100
MAX_SHIPS, MAX_BYTES = 500, 2 * MB  # in all the files together


class File(NamedTuple):
    name: str  # empty if it has none
    data: bytes


class Delivery(NamedTuple):
    designs: list[Design]
    notes: list[str]


class Inspection(NamedTuple):
    """The sound ships of some files, and the problems of the rest."""

    designs: list[Design]
    notes: list[str]
    problems: list[str]
    navy_files: Sequence[File] = ()  # those of the files that are whole navies (D27)

    def stray_navies(self) -> list[str]:
        """Objections to a navy file among others, whose ships would be scattered in a library."""
        return [f"{each.name}: it is a navy file: send it by itself" for each in self.navy_files]

    def delivery(self, objections: Sequence[str] = ()) -> Delivery:
        """Raises `BadInput` with every problem, and with any objections to the sound ships."""
        if problems := [*self.problems, *objections]:
            raise BadInput(problems)
        return Delivery(self.designs, self.notes)


def version_of(design: Design) -> str:
    """Changes whenever the design does, so that a request can say which one it saw."""
    return hashlib.sha256(as_json([design]).encode()).hexdigest()[:16]


def read_files(files: Sequence[File], race: str | None = None) -> Delivery:
    return inspect_files(files, race).delivery()


def inspect_files(files: Sequence[File], race: str | None = None) -> Inspection:
    """The slow part of taking designs, to be done before any lock is held."""
    try:
        documents = _documents(files)
    except BadInput as error:
        return Inspection([], [], error.problems)
    designs: dict[str, Design] = {}
    problems: list[str] = []
    notes = []
    for file, document in until_too_many(problems, zip(files, documents, strict=True)):
        place = f"{file.name}: " if file.name else ""
        try:
            if isinstance(document, BadInput):
                raise document
            problems += [place + problem for problem in wrong_kind_of_file(document)]
            readings = read_each(document, race)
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
    navy_files = [
        file
        for file, document in zip(files, documents, strict=True)
        if not isinstance(document, BadInput) and is_navy_file(document)
    ]
    return Inspection(list(designs.values()), notes, problems, navy_files)


def check_count(ships: int) -> None:
    if ships > MAX_SHIPS:
        raise BadInput(f"{MAX_SHIPS} designs may be sent at once, and these are {ships:,}")


def _documents(files: Sequence[File]) -> list[dict[str, Any] | BadInput]:
    """Each file's table, or why it has none. Raises `BadInput` if together they are too much."""
    if not 1 <= len(files) <= MAX_FILES:
        raise BadInput(f"choose from 1 to {MAX_FILES} design files")
    # One that is too large by itself is refused by name, unread.
    if sum(len(file.data) for file in files if len(file.data) <= MAX_DOCUMENT_BYTES) > MAX_BYTES:
        raise BadInput(f"design files may come to {size_in_words(MAX_BYTES)} together")
    documents: list[dict[str, Any] | BadInput] = []
    for file in files:
        try:
            documents.append(read_document(file.data))
        except BadInput as error:
            documents.append(error)
    check_count(sum(ships_in(each) for each in documents if not isinstance(each, BadInput)))
    return documents


def _faults(design: Design, earlier: dict[str, Design]) -> list[str]:
    faults = ["another of these ships has the same name (D20)"] * (fold(design.name) in earlier)
    if len(design.notes) > MAX_NOTES:
        faults.append(f"notes may have {MAX_NOTES} characters, and these have {len(design.notes)}")
    return faults
