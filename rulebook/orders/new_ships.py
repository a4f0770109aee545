"""Naming ships that the same turn's orders build, and which have no ids yet (C13).

`2 NEW "Lancer" FROM "Sol Squadron"` stands in a list of ships as an id does, in its canonical form.
"""

import re
from typing import NamedTuple

from rulebook.orders.terms import TERMS, WORD_END, Ships, Term, quoted

_COUNT, _NAME, _SHIP, _SHIPS = (TERMS[kind] for kind in ("count", "name", "ship", "ships"))
# A fleet may be called New, as in MOVE New TO Vega.
_NEW = (
    rf"(?:({_COUNT.pattern})\s+)?(?a:NEW)\s+(?!(?a:TO){WORD_END})({_NAME.pattern})"
    rf"(?:\s+(?a:FROM|OF|IN)\s+({_NAME.pattern}))?"
)
_ITEM = re.compile(rf"{_NEW}|{_SHIP.pattern}", re.IGNORECASE)
_LIST = re.compile(rf"(?:{_ITEM.pattern})(?:\s*,\s*(?:{_ITEM.pattern}))*", re.IGNORECASE)


class NewShips(NamedTuple):
    number: int
    design: str
    fleet: str | None = None  # that they are in, if ships of the design are built in several

    def __str__(self) -> str:
        source = f" FROM {quoted(self.fleet)}" if self.fleet else ""
        return f"{self.number} NEW {quoted(self.design)}{source}"


def new_ships(item: str) -> NewShips | None:
    """What an item of a list of ships names, unless it is an id."""
    found = _ITEM.fullmatch(item) if " " in item else None
    return _lot(found) if found else None


def _lot(found: re.Match[str]) -> NewShips:
    count, design, fleet = found.groups()
    return NewShips(_COUNT.read(count or "1"), _NAME.read(design), fleet and _NAME.read(fleet))


def ship_list(text: str) -> tuple[str, ...]:
    """The ids and new ships that the text lists, or none if it is anything else."""
    items = _ITEM.finditer(text) if _LIST.fullmatch(text) else ()
    return tuple(str(_lot(item)) if item[2] else _SHIP.read(item[0]) for item in items)


def _read(text: str) -> Ships:
    return ship_list(text) or _SHIPS.read(text)


OLD_OR_NEW = {
    "ships": Term(_SHIPS.expected, f"{_LIST.pattern}|{_NAME.pattern}", _read, _SHIPS.write)
}
"""The `terms` of an order that may be given to new ships."""
