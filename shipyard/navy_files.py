"""A file that is to become a navy. It is read here, before any lock is held."""

from collections.abc import Mapping
from pathlib import PurePath

from rulebook.files.fields import BadValue, Name
from rulebook.orders.names import MAX_NAME
from rulebook.ships.construction import design_warnings
from rulebook.ships.designfile import is_navy_file
from rulebook.ships.navyfile import NavyDraft, inspect_navy
from rulebook.ships.shiptable import Reading
from shipyard.files import File

UNNAMED = "Unnamed"  # which is also what the Ship Builder calls a fleet until it is given a name


def draft_of(document: Mapping[str, object], name: str, race: str | None) -> NavyDraft:
    """`name` takes the place of the file's own, so a fault in that can be mended."""
    renamed = {**document, "name": name} if is_navy_file(document) else document
    return inspect_navy(renamed, name, race)


def own_name(document: Mapping[str, object]) -> str | None:
    """None if the file gives the navy no name that is of use."""
    name = _as_name(document["name"]) if is_navy_file(document) else None
    return None if name == UNNAMED else name


def name_after(file: File) -> str:
    return _as_name(PurePath(file.name).stem.replace("_", " ")) or UNNAMED


def ship_warnings(ship: Reading) -> list[str]:
    return [*ship.warnings, *design_warnings(ship.design)] if ship.design else []


def _as_name(written: object) -> str | None:
    try:
        return Name().read(written.strip()[:MAX_NAME] if isinstance(written, str) else written)
    except BadValue:
        return None
