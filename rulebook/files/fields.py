"""The kinds of value that a file's keys take, each able to check what was written."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Protocol

from rulebook.errors import until_too_many
from rulebook.text.unicode import normalised, visible

MAX_LAYERS = 20


class BadValue(ValueError):
    """Its message follows the key's name: "mass " + "must be from 4 to 1000"."""


class Field(Protocol):
    @property
    def default(self) -> object:
        """None if the key must be given."""

    def read(self, written: object) -> object:
        """Raises `BadValue`."""


@dataclass(frozen=True)
class Number:
    least: int = 0
    most: int = 1000
    default: int | None = None

    def read(self, written: object) -> int:
        if isinstance(written, float) and written.is_integer():  # as spreadsheets export them
            written = int(written)
        if isinstance(written, bool) or not isinstance(written, int):
            raise BadValue(f"must be a whole number, not {shown(written)}")
        Real(self.least, self.most).read(written)
        return written


@dataclass(frozen=True)
class Real:
    least: float
    most: float
    default: float | None = None

    def read(self, written: object) -> float:
        if isinstance(written, bool) or not isinstance(written, int | float):
            raise BadValue(f"must be a number, not {shown(written)}")
        if not self.least <= written <= self.most:
            raise BadValue(f"must be from {self.least} to {self.most}, not {shown(written)}")
        return float(written)


@dataclass(frozen=True)
class Flag:
    default: bool = False

    def read(self, written: object) -> bool:
        if not isinstance(written, bool):
            raise BadValue(f"must be true or false, not {shown(written)}")
        return written


@dataclass(frozen=True)
class Choice:
    options: tuple[str, ...]
    default: str | None = None

    def read(self, written: object) -> str:
        for option in self.options:
            if isinstance(written, str) and written.strip().casefold() == option.casefold():
                return option
        raise BadValue(f"must be one of {', '.join(self.options)}, not {shown(written)}")


@dataclass(frozen=True)
class Text:
    """Kept exactly as it was written."""

    shortest: int = 0
    longest: int | None = None
    default: str | None = None

    def read(self, written: object) -> str:
        if not isinstance(written, str):
            raise BadValue(f"must be text in quotes, not {shown(written)}")
        if self.longest and not self.shortest <= len(written) <= self.longest:
            span = f"{self.shortest} to {self.longest}"
            raise BadValue(f"must be {span} characters long, not {len(written)}")
        return written


@dataclass(frozen=True)
class Name:
    default: str | None = None
    numbers: bool = False  # whether a bare number will do, as it does for an id

    def read(self, written: object) -> str:
        if self.numbers and type(written) is int:
            written = shown(written)
        spaced = " ".join(Text().read(written).split())
        # Orders lose what cannot be seen, so a name that kept it could never be typed.
        name = Text(1, 60).read(normalised(" ".join(visible(spaced).split())))
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in spaced):
            raise BadValue("must not hold control characters")
        return name


@dataclass(frozen=True)
class Layers:
    """Boxes in one layer, or a list of layers from the innermost."""

    default: tuple[int, ...] = ()

    def read(self, written: object) -> tuple[int, ...]:
        if not isinstance(written, list):
            return (boxes,) if (boxes := Number().read(written)) else ()
        if len(written) > MAX_LAYERS:
            raise BadValue(f"may have {MAX_LAYERS} layers, not {len(written)}")
        try:
            return tuple(map(Number(1).read, written))
        except BadValue as error:
            raise BadValue(f"layers each {error}") from None


@dataclass(frozen=True)
class Items:
    """A list. With no `item`, the caller reads what is in it."""

    item: Field | None = None
    default: None = None

    def read(self, written: object) -> list[object]:
        if not isinstance(written, list):
            raise BadValue(f"must be a list, not {shown(written)}")
        items = []
        for number, item in enumerate(written, 1):
            try:
                items.append(self.item.read(item) if self.item else item)
            except BadValue as error:
                raise BadValue(f"item {number} {error}") from None
        return items


@dataclass(frozen=True)
class Table:
    """The caller reads what is in it."""

    default: None = None

    def read(self, written: object) -> Mapping[str, object]:
        if not isinstance(written, Mapping):
            raise BadValue(f"must be a table, not {shown(written)}")
        return written


@dataclass(frozen=True)
class TextOr:
    """Text as the short way to write a list or a table."""

    other: Items | Table
    default: None = None

    def read(self, written: object) -> object:
        is_list = isinstance(self.other, Items)
        if isinstance(written, str):
            return written
        if isinstance(written, list if is_list else Mapping):
            return self.other.read(written)
        noun = "a list" if is_list else "a table"
        raise BadValue(f"must be text in quotes or {noun}, not {shown(written)}")


@dataclass(frozen=True)
class OrNull:
    field: Field
    default: None = None

    def read(self, written: object) -> object:
        return None if written is None else self.field.read(written)


def read_fields(
    table: Mapping[str, object], fields: Mapping[str, Field], also: Iterable[str] = ()
) -> tuple[dict[str, Any], list[str]]:
    """The sound values, defaults filled in, and the problems. The caller reads the `also` keys."""
    known = sorted({*fields, *also})
    problems: list[str] = []
    for key in until_too_many(problems, table):
        if key not in known:
            hint = suggestion(key, known) or f"; the keys here are {', '.join(known)}"
            problems.append(f"unknown key {shown(key)}{hint}")
    values: dict[str, Any] = {}
    for key, field in fields.items():
        if key in table:
            try:
                values[key] = field.read(table[key])
            except BadValue as error:
                problems.append(f"{key} {error}")
        elif field.default is None:
            problems.append(f"{key} is missing")
        else:
            values[key] = field.default
    return values, problems


def suggestion(written: object, known: Iterable[str]) -> str:
    close = get_close_matches(str(written)[:60].strip().lower(), list(known), n=1)
    return f'; did you mean "{close[0]}"?' if close else ""


def shown(written: object) -> str:
    """A value as a message quotes it: short, on one line, and spelt as in the file."""
    match written:
        case bool():
            return str(written).lower()
        case None:
            return "null"
        case list() | tuple():
            return "a list"
        case dict():
            return "a table"
        case str():
            text = "".join(letter if letter.isprintable() else "?" for letter in written[:60])
            return f'"{text}…"' if len(written) > 60 else f'"{text}"'
    return str(written)[:60]
