"""Reading a player's text into orders, with a problem for each line that cannot be read."""

import re
from collections.abc import Iterable

from msgspec import Struct

from rulebook.errors import BadInput
from rulebook.orders.grammar import parse_order
from rulebook.orders.history import REPLY_ABOVE, Numbered, is_quoted, own_lines
from rulebook.orders.names import Refusal
from rulebook.orders.prose import (
    is_courtesy,
    is_meant_as_order,
    undecorated,
    unpunctuated,
    unwrapped,
)
from rulebook.orders.syntax import Order
from rulebook.text import normalised

MAX_BYTES = 64 * 1024
MAX_LINES = 1000
# A letter may be spaced out and chatty. What lies past this many lines counts as one line.
_MOST_READ = 4 * MAX_LINES

_LINE_END = re.compile(r"\r\n|\r|\n")
# Joiners stay, because some scripts spell with them.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|"  # a terminal's colours
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f"
    "\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


class Problem(Struct, frozen=True, omit_defaults=True):
    line: int
    message: str
    command: str = ""  # one that is not in the saved text; `line` then counts in what was sent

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
    """Each order, good or bad, as plain text with the number of the line that it starts on.

    Every line counts, unless the text is plainly a letter with orders in it: then chat is skipped.
    """
    lines = split_lines(text)
    block, closed = _block(_own_words(lines))
    is_letter = any(is_courtesy(line) or is_quoted(line) or line == REPLY_ABOVE for line in lines)
    return (_without_chat(block) or block) if is_letter and not closed else block


def skipped_as_chat(text: str) -> list[str]:
    """A warning for the lines of a pasted letter that were not read, so that none goes unseen."""
    read = dict(order_lines(text))
    skipped = [str(n) for n, _ in _block(_own_words(split_lines(text)))[0] if n not in read]
    return [f"Taken for chat, and not read as orders: line {', '.join(skipped)}."] * bool(skipped)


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
    return " ".join(normalised(_INVISIBLE.sub("", line)).split())


def orders_among_chat(text: str) -> list[Numbered]:
    """Of a letter, the lines meant as orders. Between ORDERS and END that is all of them."""
    block, closed = _block(_letter_lines(text))
    return block if closed else _without_chat(block)


def orders_outside_block(text: str) -> list[Numbered]:
    """Of a letter, the orders that are not read because they come before ORDERS or after END."""
    lines = _letter_lines(text)
    inside = set(_block(lines)[0])
    outside = [ln for ln in lines if ln not in inside and ln[1].upper() not in ("ORDERS", "END")]
    good = {line.number for line in _parse_lines(outside).lines}
    return _without_chat([line for line in outside if line[0] in good])


def _letter_lines(text: str) -> list[Numbered]:
    lines = _LINE_END.split(re.sub("[\x0b\u2028\u2029]", "\n", text), _MOST_READ)
    return _own_words([tidy(line[:MAX_BYTES]) for line in lines])


def _without_chat(lines: list[Numbered]) -> list[Numbered]:
    return [line for line in lines if is_meant_as_order(line[1])]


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
    whole = unwrapped([line for line in plain if line[1]])
    return [(number, unpunctuated(line)) for number, line in whole if line[0] != "#"]


def _block(lines: list[Numbered]) -> tuple[list[Numbered], bool]:
    """From after `ORDERS` (if it is there) up to `END`, and whether both were there."""
    words = [line.split("#")[0].strip().upper() for _, line in lines]
    start = words.index("ORDERS") + 1 if "ORDERS" in words else 0
    end = words.index("END", start) if "END" in words[start:] else None
    return lines[start:end], start > 0 and end is not None
