"""Whether a submitted design is a new one, or takes the place of one that the faction has."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rulebook.orders.names import Refusal, fold
from rulebook.ships.classes import class_name, class_of
from rulebook.ships.design import Design
from rulebook.strategy import drawing_office as office
from rulebook.strategy.register import register
from rulebook.strategy.state import State
from rulebook.terms import Tag
from shipyard.files import version_of

MAX_ENTRIES = 200  # since a campaign stores its designs with every step


class Opened(NamedTuple):
    """The faction's own design that the designer was opened on."""

    name: str
    version: str


def problems_with_files(state: State, tag: Tag, designs: list[Design]) -> list[str]:
    """A file cannot say that it is a new version, so its class has to."""
    unbuilt = _unbuilt(state, tag)
    clashes = [
        f"{design.name}: you have a {class_name(other)} of that name: choose another name, or"
        " rename or withdraw that design first"
        for design in designs
        for other in replaced_by([design], unbuilt)[:1]
        if class_of(other) != class_of(design)
    ]
    return clashes + _problems(state, tag, designs)


def problems_with_drawing(
    state: State, tag: Tag, opened: Opened | None, designs: list[Design]
) -> list[str]:
    """`state` may be changed."""
    clashes = []
    for design in designs:
        is_opened = opened and fold(opened.name) == fold(design.name)
        if not is_opened and namesakes(state, tag, [design]):
            clashes.append(f"{design.name}: you have another design of that name: choose another")
        elif renaming := renaming_for(state, tag, opened, design):
            with suppress(Refusal):  # The name's fault is among the submission's problems.
                office.file_papers(state, renaming)
    return clashes + _problems(state, tag, designs)


def too_long(designs: list[Design]) -> list[str]:
    return [
        f"{design.name}: in a campaign, systems may have {MAX_ENTRIES} entries, and it has"
        f" {len(design.systems)}: give like systems one entry with a count"
        for design in designs
        if len(design.systems) > MAX_ENTRIES
    ]


def namesakes(state: State, tag: Tag, designs: list[Design]) -> list[Design]:
    """The different designs that these would take the place of."""
    return replaced_by(designs, _unbuilt(state, tag))


def replaced_by(designs: list[Design], earlier: Iterable[Design]) -> list[Design]:
    sent = {fold(design.name): design for design in designs}
    return [other for other in earlier if sent.get(fold(other.name), other) != other]


def renaming_for(
    state: State, tag: Tag, opened: Opened | None, design: Design
) -> office.Renaming | None:
    """A new name renames the opened design. With a new class too, it is another design."""
    if opened is None or fold(opened.name) == fold(design.name):
        return None
    for other in _unbuilt(state, tag):
        if other.name == opened.name and class_of(other) == class_of(design):
            return office.Renaming(tag, opened.name, design.name)
    return None


def is_as_opened(design: Design, opened: Opened | None) -> bool:
    """If so, its designer has seen what they are replacing. It may have been renamed since."""
    return opened is not None and version_of(replace(design, name=opened.name)) == opened.version


def _problems(state: State, tag: Tag, designs: list[Design]) -> list[str]:
    issued = set(map(fold, state.factions[tag].office.issued))
    clashes = [
        f"{design.name}: one of the moderator's designs has that name: choose another"
        for design in designs
        if fold(design.name) in issued
    ]
    clashes += too_long(designs)
    return clashes + office.submission_problems(state, state.factions[tag], designs)


def _unbuilt(state: State, tag: Tag) -> list[Design]:
    return [entry.design for entry in register(state, tag).entries if entry.is_changeable]
