"""A text's orders, with a problem for each line that may be an order and cannot be read."""

from collections.abc import Iterable

from msgspec import Struct

from rulebook.orders.grammar import EVERY_ORDER, Kinds, parse_order
from rulebook.orders.names import Refusal
from rulebook.orders.plain.lexicon import NO_GAME, Lexicon
from rulebook.orders.plain.questions import Code, Question
from rulebook.orders.reading import Entry, read
from rulebook.orders.syntax import Order


class Problem(Struct, frozen=True, omit_defaults=True):
    line: int
    message: str
    code: Code
    command: str = ""  # a line that is not in the saved text; `line` then counts in what was sent
    readings: tuple[str, ...] = ()  # the likeliest, each a line that could be sent instead
    written: str = ""  # the plain words that were sent, if the line has been put in canonical form
    others: tuple[int, ...] = ()  # later lines that are refused for want of the same RP or room

    @classmethod
    def asking(cls, line: int, question: Question, command: str = "") -> "Problem":
        return cls(line, question.message, question.code, command, question.readings)

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


class Line(Struct, frozen=True):
    number: int
    order: Order


class Parsed(Struct, frozen=True):
    lines: list[Line]
    problems: list[Problem]


def parse(text: str, lexicon: Lexicon = NO_GAME) -> Parsed:
    """Raises `BadInput` only for text past the size limits."""
    return parsed_from(entry for entry in read(text, lexicon) if not entry.aside)


def parsed_from(entries: Iterable[Entry]) -> Parsed:
    parsed = Parsed([], [])
    for entry in entries:
        if entry.order:
            parsed.lines.append(Line(entry.number, entry.order))
        elif entry.question:
            parsed.problems.append(Problem.asking(entry.number, entry.question))
    return parsed


def parse_canonical(text: str, kinds: Kinds = EVERY_ORDER) -> Parsed:
    """For orders already accepted. Their canonical form may be longer than the limits allow."""
    parsed = Parsed([], [])
    for number, line in enumerate(text.split("\n"), 1):
        try:
            parsed.lines.extend([Line(number, parse_order(line, kinds))] if line else [])
        except Refusal as refusal:
            parsed.problems.append(Problem(number, str(refusal), "malformed"))
    return parsed


def canonical(orders: Iterable[Order]) -> str:
    return "\n".join(map(str, orders))
