"""Reading a player's text into orders, with a problem for each line that cannot be read."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec import Struct

from rulebook.errors import BadInput
from rulebook.orders.grammar import parse_order
from rulebook.orders.history import Numbered, own_lines
from rulebook.orders.names import Refusal
from rulebook.orders.prose import is_meant_as_order, undecorated, unwrapped
from rulebook.orders.syntax import Order

MAX_BYTES = 64 * 1024
MAX_LINES = 1000
# A letter may be spaced out and chatty. What lies past this many lines counts as one line.
_MOST_READ = 4 * MAX_LINES

_LINE_END = re.compile(r"\r\n|\r|\n")
# Joiners stay, because some scripts spell with them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


class Problem(Struct, frozen=True):
    line: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


class Line(Struct, frozen=True):
    number: int
    order: Order


class Parsed(Struct, frozen=True):
    lines: list[Line]
    problems: list[Problem]


def parse(text: str) -> Parsed:
    """Raises `BadInput` only for text past the size limits."""
    return _parse_lines(order_lines(text))


def order_lines(text: str) -> list[Numbered]:
    """Each order, good or bad, as plain text with the number of the line that it starts on."""
    return _block(_own_words(split_lines(text)))[0]


def parse_canonical(text: str) -> Parsed:
    """For orders already accepted. Their canonical form may be longer than the limits allow."""
    return _parse_lines([(n, line) for n, line in enumerate(text.split("\n"), 1) if line])


def canonical(orders: Iterable[Order]) -> str:
    return "\n".join(map(str, orders))


def split_lines(text: str) -> list[str]:
    """The text's lines, numbered as an editor would number them, in plain spacing."""
    size = len(text.encode(errors="replace"))
    if size > MAX_BYTES:
        raise BadInput([f"orders may be at most 64 KB ({MAX_BYTES:,} bytes), not {size:,} bytes"])
    lines = _LINE_END.split(text.rstrip())
    if len(lines) > MAX_LINES:
        raise BadInput([f"orders may have at most 1,000 lines, and these have {len(lines):,}"])
    return [tidy(line) for line in lines]


def tidy(line: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", line)).split())


def orders_among_chat(text: str) -> list[Numbered]:
    """Of a letter, the lines meant as orders. Between ORDERS and END that is all of them."""
    lines = _own_words([tidy(line[:MAX_BYTES]) for line in _LINE_END.split(text, _MOST_READ)])
    block, closed = _block(lines)
    return [line for line in block if closed or is_meant_as_order(line[1])]


def _parse_lines(lines: list[Numbered]) -> Parsed:
    parsed = Parsed([], [])
    for number, line in lines:
        try:
            parsed.lines.append(Line(number, parse_order(line)))
        except Refusal as refusal:
            parsed.problems.append(Problem(number, str(refusal)))
    return parsed


def _own_words(lines: list[str]) -> list[Numbered]:
    """Without history, signature, markup or comment lines, and with each order on one line."""
    own = own_lines([(number, line) for number, line in enumerate(lines, 1) if line])
    if sum(len(line) for _, line in own) > 2 * MAX_BYTES:
        raise BadInput(["orders may be at most 64 KB"])
    plain = [(number, undecorated(line)) for number, line in own]
    return [line for line in unwrapped([ln for ln in plain if ln[1]]) if line[1][0] != "#"]


def _block(lines: list[Numbered]) -> tuple[list[Numbered], bool]:
    """From after `ORDERS` (if it is there) up to `END`, and whether both were there."""
    words = [line.split("#")[0].strip().upper() for _, line in lines]
    start = words.index("ORDERS") + 1 if "ORDERS" in words else 0
    end = words.index("END", start) if "END" in words[start:] else None
    return lines[start:end], start > 0 and end is not None
