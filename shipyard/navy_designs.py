"""Changing the designs of a navy in a library. It has its own copies, so nothing else changes."""

from collections.abc import Iterable

from django.db import transaction
from msgspec.structs import replace

from backbone.errors import Conflict, Refused
from players.models import User
from rulebook.orders.names import fold
from rulebook.ships.classifying import classified
from rulebook.ships.design import Design
from rulebook.ships.navy import Navy
from shipyard import library
from shipyard.files import File, read_files, version_of
from shipyard.navies import locked_navy, replace_navy, saved_navy


def design_in(navy: Navy, name: str) -> Design:
    if found := _named(navy, name):
        return found
    raise Conflict("This navy has no design of that name. It may have been renamed or removed.")


def with_designs(navy: Navy, added: Iterable[Design]) -> tuple[Navy, list[str]]:
    """Nothing is overwritten or repeated. The notes say where that made a difference."""
    designs, notes = list(navy.designs), []
    for design in map(classified, added):
        if design in designs:
            notes.append(f"{design.name} is in the navy already.")
            continue
        name = library.free_name(design.name, (each.name for each in designs))
        if name != design.name:
            notes.append(f"The navy has another {design.name}, so this one is added as {name}.")
        designs.append(replace(design, name=name))
    return replace(navy, designs=tuple(designs)), notes


def redraw_in_navy(user: User, number: int, name: str, file: File, version: str) -> list[str]:
    """The design takes the place of the one of that `name`, or is added if there is none.

    If that one is no longer the `version` that was opened, it is kept as well. Returns the news,
    and then any warnings.
    """
    design, *more = read_files([file]).designs
    if more:
        raise Refused("Send one design, not several.")
    with transaction.atomic():
        navy = before = locked_navy(user, number).navy
        if old := _named(navy, name):
            navy, notes = _redrawn(navy, old, classified(design), version)
        else:
            navy, notes = with_designs(navy, [design])
            if name and navy != before:
                gone = f"{name} had been renamed or removed since you opened it"
                notes.insert(0, f"{gone}, so this is added to the navy as another design.")
        replace_navy(user, number, navy)
    return [f"{design.name} is saved in {navy.name}.{lobby_reminder(before, navy)}", *notes]


def lobby_reminder(before: Navy, after: Navy) -> str:
    """To follow the news that a navy is saved."""
    if before == after:
        return ""
    return " A campaign's lobby keeps its old copy until you choose the navy there again."


def copy_to_library(user: User, number: int, name: str | None) -> list[library.Shelved]:
    """With no `name`, all of its designs."""
    navy = saved_navy(user, number).navy
    return library.shelve(user, [design_in(navy, name)] if name else navy.designs)


def _redrawn(navy: Navy, old: Design, new: Design, version: str) -> tuple[Navy, list[str]]:
    if any(fold(each.name) == fold(new.name) for each in navy.designs if each is not old):
        raise Refused(f"The navy has another design called {new.name}.")
    navy = replace(
        navy,
        designs=tuple(new if each is old else each for each in navy.designs),
        quantities={new.name if key == old.name else key: n for key, n in navy.quantities.items()},
    )
    if version in ("", version_of(old)) or old == new:
        return navy, []
    navy, _ = with_designs(navy, [old])
    kept = navy.designs[-1].name
    return navy, [f"It had been changed since you opened it. That version is kept as {kept}."]


def _named(navy: Navy, name: str) -> Design | None:
    return next((design for design in navy.designs if design.name == name), None)
