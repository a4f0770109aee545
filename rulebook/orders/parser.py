"""Reading a player's text into orders, with a problem for each line that cannot be read."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import get_args

from msgspec import Struct

from rulebook.errors import BadInput
from rulebook.orders.battle import BattleOrder
from rulebook.orders.campaign import CampaignOrder
from rulebook.orders.immediate import Immediate
from rulebook.orders.names import Refusal, did_you_mean
from rulebook.orders.syntax import Mismatch, Order, furthest, match
from rulebook.orders.terms import QUOTES

MAX_BYTES = 64 * 1024
MAX_LINES = 1000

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


@cache
def forms() -> dict[str, list[type[Order]]]:
    """Every kind of order, by its verb."""
    by_verb: dict[str, list[type[Order]]] = {}
    for order_type in get_args(CampaignOrder | BattleOrder | Immediate):
        by_verb.setdefault(order_type.verb(), []).append(order_type)
    return by_verb


def parse(text: str) -> Parsed:
    """Raises `BadInput` only for text past the size limits."""
    return _parse_lines(split_lines(text))


def parse_canonical(text: str) -> Parsed:
    """For orders already accepted. Their canonical form may be longer than the limits allow."""
    return _parse_lines([tidy(line) for line in text.split("\n")])


def canonical(orders: Iterable[Order]) -> str:
    return "\n".join(map(str, orders))


def split_lines(text: str) -> list[str]:
    """The text's lines, numbered as an editor would number them, in plain spacing."""
    size = len(text.encode(errors="replace"))
    if size > MAX_BYTES:
        raise BadInput([f"orders may be at most 64 KB ({MAX_BYTES:,} bytes), not {size:,} bytes"])
    lines = re.split(r"\r\n|\r|\n", text.rstrip())
    if len(lines) > MAX_LINES:
        raise BadInput([f"orders may have at most 1,000 lines, and these have {len(lines):,}"])
    return [tidy(line) for line in lines]


def tidy(line: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", line)).split())


def parse_order(line: str) -> Order:
    verb = re.split(rf"[\s#{QUOTES}]", line, maxsplit=1)[0]
    candidates = forms().get(verb.upper())
    if not candidates or not verb.isascii():
        shown = _excerpt(verb or line)
        raise Refusal(f'"{shown}" is not an order{did_you_mean(verb, forms(), quote="")}')
    misses = {}
    for order_type in candidates:
        try:
            return match(order_type, line)
        except Mismatch as miss:
            misses[order_type] = miss
    best = furthest(list(misses.values()))
    usages = [form.usage() for form, miss in misses.items() if miss.position == best.position]
    raise Refusal(f"{_explain(line, best)}. Write {' or '.join(usages)}")


def _parse_lines(lines: list[str]) -> Parsed:
    parsed = Parsed([], [])
    for number, line in _block(lines):
        try:
            parsed.lines.append(Line(number, parse_order(line)))
        except Refusal as refusal:
            parsed.problems.append(Problem(number, str(refusal)))
    return parsed


def _block(lines: list[str]) -> list[tuple[int, str]]:
    """The lines that hold something, from after `ORDERS` (if it is there) up to `END`."""
    words = [line.split("#")[0].strip().upper() for line in lines]
    start = words.index("ORDERS") + 1 if "ORDERS" in words else 0
    end = words.index("END", start) if "END" in words[start:] else len(lines)
    return [(index + 1, lines[index]) for index in range(start, end) if words[index]]


def _explain(line: str, miss: Mismatch) -> str:
    read, rest = line[: miss.position].strip(), line[miss.position :].strip()
    expected, last = " or ".join(miss.expected), _excerpt(read.split()[-1])
    if not rest or rest.startswith("#"):
        return f"the order stops short: {expected} should follow {last}"
    if sum(map(line.count, QUOTES)) % 2:
        return "a name's closing quote is missing"
    # Two bare words and a keyword still to come suggest a name that lacks its quotes.
    unquoted = rest[0].isalpha() and re.search(r" [^\W\d_]+$", read) and _wants_keyword(miss)
    hint = " (a name of several words needs quotes)" if unquoted else ""
    return f"expected {expected} after {last}, not {_excerpt(rest)}{hint}"


def _excerpt(text: str) -> str:
    return text if len(text) <= 30 else text[:29] + "…"


def _wants_keyword(miss: Mismatch) -> bool:
    return any(expected.isupper() for expected in miss.expected)
