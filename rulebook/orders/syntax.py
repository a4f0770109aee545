"""An order's one-line template, from which its parser, canonical form and usage all come.

    MOVE {ships:ships} TO {place:place} [VIA {via:place,}]

Capitals are keywords. `{field:term}` fills a field with one of `terms.TERMS` (or of the order's
own `terms`); `{field:term,}` with a comma list of them; `{field:A|B}` with a keyword, in lower
case; and `{field:UNTIL CONTACT}` with True. Square brackets are optional, and brackets that stand
side by side may come in any order.

A parser generator would read these too, but could neither write them back nor say what was
expected in a player's words.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

from msgspec import Struct

from rulebook.orders.terms import TERMS, WORD_END, Term


def _json_tag(class_name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", class_name).lower()


class Order(
    Struct,
    frozen=True,
    omit_defaults=True,
    tag_field="order",
    tag=_json_tag,
    forbid_unknown_fields=True,
):
    """A subclass's docstring is its line of help."""

    syntax: ClassVar[str]
    terms: ClassVar[dict[str, Term]] = {}

    def __str__(self) -> str:
        """The canonical form."""
        return " ".join(
            slot.write(self)
            for clause in _clauses(type(self))
            if clause.is_used(self)
            for slot in clause.slots
        )

    @classmethod
    def verb(cls) -> str:
        return cls.syntax.split()[0]

    @classmethod
    def usage(cls) -> str:
        return " ".join(clause.usage() for clause in _clauses(cls))


class Mismatch(Exception):
    """The line stopped following the template at `position`."""

    def __init__(self, position: int, expected: list[str]) -> None:
        self.position = position
        self.expected = expected


@dataclass(frozen=True)
class Slot:
    """A keyword, or a field's place in the template."""

    term: Term
    shown: str
    field: str = ""
    is_list: bool = False

    def read(self, line: str, position: int, values: dict[str, Any]) -> int:
        items = []
        while True:
            match = _compiled(self.term.pattern).match(line, position)
            if not match:
                raise Mismatch(position, [self.term.expected])
            items.append(self.term.read(match[1]))
            position = match.end()
            if not (self.is_list and line.startswith(",", position)):
                break
            position += 1
        if self.field:
            values[self.field] = tuple(items) if self.is_list else items[0]
        return position

    def write(self, order: Order) -> str:
        if not self.field:
            return self.shown
        value = getattr(order, self.field)
        return ", ".join(map(self.term.write, value if self.is_list else [value]))


@dataclass(frozen=True)
class Clause:
    slots: tuple[Slot, ...]
    optional: bool

    def read(self, line: str, position: int, values: dict[str, Any]) -> int:
        for slot in self.slots:
            position = slot.read(line, position, values)
        return position

    def is_used(self, order: Order) -> bool:
        values = [getattr(order, slot.field) for slot in self.slots if slot.field]
        return not self.optional or all(v is not False and v not in (None, ()) for v in values)

    def usage(self) -> str:
        words = " ".join(slot.shown for slot in self.slots)
        return f"[{words}]" if self.optional else words


def match(order_type: type[Order], line: str) -> Order:
    """Read the whole line as this kind of order, or raise the `Mismatch` that got furthest."""
    values: dict[str, Any] = {}
    misses: list[Mismatch] = []
    pending: list[Clause] = []
    position = 0
    try:
        for clause in (*_clauses(order_type), _LINE_END):
            if clause.optional:
                pending.append(clause)
                continue
            position = _read_optional(pending, line, position, values, misses)
            pending = []
            position = clause.read(line, position, values)
    except Mismatch as miss:
        raise furthest([*misses, miss]) from None
    return order_type(**values)


@cache
def fields_of(order_type: type[Order]) -> dict[str, str]:
    """The name of each field's term."""
    return dict(re.findall(r"\{(\w+):([^},]+),?\}", order_type.syntax))


@cache
def term_for(order_type: type[Order], kind: str) -> Term:
    return _slot(f"{{field:{kind}}}", TERMS | order_type.terms).term


def furthest(misses: list[Mismatch]) -> Mismatch:
    position = max(miss.position for miss in misses)
    expected = [word for miss in misses if miss.position == position for word in miss.expected]
    return Mismatch(position, list(dict.fromkeys(expected)))


def _read_optional(
    clauses: list[Clause], line: str, position: int, values: dict[str, Any], misses: list[Mismatch]
) -> int:
    for clause in clauses:
        found: dict[str, Any] = {}
        try:
            after = clause.read(line, position, found)
        except Mismatch as miss:
            misses.append(miss)
            continue
        values.update(found)
        rest = [other for other in clauses if other is not clause]
        return _read_optional(rest, line, after, values, misses)
    return position


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\s*({pattern})\s*", re.IGNORECASE)


@cache
def _clauses(order_type: type[Order]) -> tuple[Clause, ...]:
    terms = TERMS | order_type.terms
    clauses = []
    for optional, required in re.findall(r"\[([^]]+)\]|([^[]+)", order_type.syntax):
        pieces = re.findall(r"\{[^}]+\}|\S+", optional or required)
        if pieces:
            clauses.append(Clause(tuple(_slot(piece, terms) for piece in pieces), bool(optional)))
    return tuple(clauses)


def _slot(piece: str, terms: dict[str, Term]) -> Slot:
    if not piece.startswith("{"):
        return Slot(_keywords(piece), piece)
    field, kind = piece[1:-1].split(":")
    is_list, kind = kind.endswith(","), kind.rstrip(",")
    if kind.isupper():
        return Slot(_keywords(kind), kind, field, is_list)
    shown = terms[kind].shown or field.replace("_", "-")
    return Slot(terms[kind], f"{shown}, …" if is_list else shown, field, is_list)


def _keywords(choices: str) -> Term:
    # ASCII only: otherwise a Turkish İ passes for an I, and does not lower to one.
    pattern = "(?a:" + choices.replace(" ", r"\s+") + ")" + WORD_END
    if "|" not in choices:
        return Term(choices, pattern, lambda _: True, lambda _: choices)
    expected = "one of " + choices.replace("|", ", ")
    return Term(expected, pattern, lambda text: " ".join(text.lower().split()), str.upper)


_LINE_END = Clause((Slot(Term("the end of the line", r"(?:#.*)?$", str), ""),), optional=False)
