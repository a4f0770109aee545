"""The kinds of value that an order can hold: how each is typed, and how it is written back."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rulebook.orders.names import Refusal

ALL = "ALL"
Ships = tuple[str, ...] | str
"""Ship ids, or a fleet's name, or `ALL`."""

QUOTES = '"“”„‟«»″＂「」『』'
DASHES = r"\-‐‑‒–—―−"
WORD_END = rf"(?![^\s,#{QUOTES}])"

_APOSTROPHES = "'‘’"
# Inside straight quotes, a quote is doubled or follows a backslash.
_STRAIGHT_QUOTED = r'"(?:""|\\["\\]|[^"])*+"'
_GROUNDS = r"(?:OPEN\s+)?SPACE|WORLD|(?:GAS\s+)?GIANT|(?:ASTEROID\s+)?BELT"
_SINGLE_QUOTED = rf"[{_APOSTROPHES}][^{QUOTES}]+?[{_APOSTROPHES}]{WORD_END}"
QUOTED = rf"{_STRAIGHT_QUOTED}|[{QUOTES}][^{QUOTES}]*[{QUOTES}]|{_SINGLE_QUOTED}"
_NAME = rf"{QUOTED}|[^\s,#{QUOTES}]+"
_SHIP = rf"(?a:[A-Za-z]{{2,4}}[{DASHES}][0-9]{{1,6}}[A-Za-z]?){WORD_END}"
_NUMBER = rf"[+{DASHES}]?(?:[0-9]{{1,6}}(?:\.[0-9]+)?|\.[0-9]+)"


@dataclass(frozen=True)
class Term:
    """`read` gets the text that `pattern` matched, and may raise `Refusal`."""

    expected: str
    pattern: str
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str
    shown: str = ""  # in an order's usage, if not the field's name


def quoted(name: str) -> str:
    escaped = re.sub(r'\\(?=["\\]|$)', r"\\\\", name)
    return '"' + escaped.replace('"', '""') + '"'


def plain_dashes(text: str) -> str:
    return re.sub(f"[{DASHES}]", "-", text)


def _read_name(text: str) -> str:
    if text[0] in QUOTES:
        text = re.sub(r'""|\\["\\]', lambda escape: escape[0][1], text[1:-1])
    elif re.fullmatch(_SINGLE_QUOTED, text):
        text = text[1:-1]
    name = " ".join(text.split())
    if not name:
        raise Refusal("there is no name between the quotes")
    return name


def _read_navy(text: str) -> str:
    name = _read_name(text)
    return name.upper() if _is_word(name) else name


def _write_navy(navy: str) -> str:
    return navy.upper() if _is_word(navy) else quoted(navy)


def _is_word(text: str) -> bool:
    return bool(re.fullmatch(r"(?a:[\w-]+)", text))


def _read_ship(text: str) -> str:
    return plain_dashes(text).upper()


def _read_place(text: str) -> str:
    place = _read_name(text)
    # Spreadsheets and phones drop a hex's leading zero.
    return place.zfill(4) if re.fullmatch("[0-9]{3}", place) else place


def _write_place(place: str) -> str:
    return place if re.fullmatch("[0-9]{4}", place) else quoted(place)


def _read_ships(text: str) -> Ships:
    if re.match(_SHIP, text):
        return tuple(_read_ship(ship.strip()) for ship in text.split(","))
    name = _read_name(text)
    return ALL if name.upper() == ALL else name


def _write_ships(ships: Ships) -> str:
    if isinstance(ships, tuple):
        return ", ".join(ships)
    return ALL if ships == ALL else quoted(ships)


def _read_point(text: str) -> tuple[float, float]:
    x, y = (round(float(part), 3) + 0.0 for part in plain_dashes(text).split(","))
    return x, y


def _write_point(point: tuple[float, float]) -> str:
    return ", ".join(f"{value:.3f}".rstrip("0").rstrip(".") for value in point)


TERMS = {
    "name": Term("a name", _NAME, _read_name, quoted),
    "text": Term("text in quotes", QUOTED, _read_name, quoted, '"text"'),
    "word": Term("a word", rf"(?a:[\w-]+){WORD_END}", str.upper),
    "navy": Term("a navy's id or name", _NAME, _read_navy, _write_navy),
    "tag": Term("a faction's tag", rf"(?a:[A-Za-z]{{2,4}}){WORD_END}", str.upper),
    "ship": Term("a ship's id", _SHIP, _read_ship),
    "ships": Term(
        "ship ids or a fleet's name",
        rf"{_SHIP}(?:\s*,\s*{_SHIP})*|{_NAME}",
        _read_ships,
        _write_ships,
    ),
    "place": Term("a hex or a system's name", _NAME, _read_place, _write_place),
    "ground": Term(
        "one of SPACE, WORLD, GIANT, BELT",
        rf"(?a:(?:THE\s+)?(?:{_GROUNDS})){WORD_END}",
        lambda text: text.split()[-1].lower(),
        str.upper,
        "SPACE|WORLD|GIANT|BELT",
    ),
    "number": Term("a whole number", rf"[0-9]{{1,6}}{WORD_END}", int),
    "count": Term(
        "a whole number",
        rf"[0-9]{{1,6}}(?: ?[x×])?{WORD_END}",
        lambda text: int(text.rstrip(" xX×")),
    ),
    "percent": Term(
        "a percentage",
        rf"[0-9]{{1,3}}(?:\s*%)?{WORD_END}",
        lambda text: int(text.rstrip("% ")),
        lambda share: f"{share}%",
    ),
    "point": Term(
        "a point, as x, y", rf"{_NUMBER}\s*,\s*{_NUMBER}{WORD_END}", _read_point, _write_point
    ),
}
