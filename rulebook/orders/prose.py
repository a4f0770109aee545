"""Orders as programs pass them on: in lists, with markup, and wrapped."""

import re
from typing import NamedTuple

from rulebook.orders.grammar import forms, keywords_of, order_if_any, stops_short, verb_of
from rulebook.orders.terms import DASHES, QUOTES
from rulebook.text.history import Numbered

# A line this long may have been broken by a mail program rather than by its writer.
_WRAPPED_AT = 55
_MAX_WRAPS = 60

_NAME = rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]"
_SUBJECT = rf"[{QUOTES}]|[A-Za-z]{{2,4}}[{DASHES}]\d"
_BULLET = re.compile(rf"(?:[{DASHES}*+o] |[•◦▪▫‣·●○■§\uf0b7]\s?|\(?(?:\d{{1,3}}|[a-z])[.)] )+")
# Before a verb, these need no space after them.
_LEAD_IN = re.compile(rf"(?:[\d{DASHES}+.)、・ \u2190-\u27bf]|\[[ x]?\]){{1,12}}")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_MARKUP = re.compile(
    rf"({_NAME})"  # Names stay as they were typed.
    r"| ?[<(\[](?:tel|https?|mailto|x-apple[\w-]*):[^\s<>()\[\]]*[>)\]]"
    r"|[*`]+|(?<![^\s,])[_/]+|[_/]+(?![^\s,])"
    r"|\[(?=[^\[\]]{1,60}\]\((?:tel|https?):)|\](?=\((?:tel|https?):)"
)


class Written(NamedTuple):
    number: int
    last: int  # the line on which it ends
    text: str


def undecorated(line: str) -> str:
    """Without its list number or bullet, emphasis marks and link targets."""
    if line.startswith("//"):  # A programmer's comment, and not italics.
        return ""
    row = line.startswith("|")
    line = " ".join(line.replace("|", " ").split()) if row else line
    pieces = re.split(f"({_NAME}|[{QUOTES}].*)", line)
    line = "".join(p if n % 2 else p.translate(_FULL_WIDTH) for n, p in enumerate(pieces))
    bullet = _BULLET.match(line)
    plain = _MARKUP.sub(lambda found: found[1] or "", line[bullet.end() if bullet else 0 :]).strip()
    lead_in = _LEAD_IN.match(plain)
    if lead_in and _parses(plain[lead_in.end() :]) and " " in plain[lead_in.end() :]:
        return plain[lead_in.end() :]
    return plain


def unpunctuated(line: str) -> str:
    """Without the full stop that a phone or a habit puts after an order."""
    bare = line.rstrip(".;!。").rstrip()
    is_order = bare != line and bare.upper() != "CLEAR" and (bare.upper() == "END" or _parses(bare))
    return bare if is_order else line


def unwrapped(lines: list[Numbered]) -> list[Written]:
    """Each order in the strict form on one line again."""
    texts = [text for _, text in lines]
    whole, index = [], 0
    while index < len(lines):
        span = _span(texts[index : index + _MAX_WRAPS])
        first, last = lines[index][0], lines[index + span - 1][0]
        whole.append(Written(first, last, " ".join(texts[index : index + span])))
        index += span
    return whole


def _parses(line: str) -> bool:
    return order_if_any(line) is not None


def _span(texts: list[str]) -> int:
    """How many of these lines the first one's order takes up."""
    span, order = 1, texts[0]
    if verb_of(order).upper() not in forms():
        return span
    for count, (previous, text) in enumerate(zip(texts, texts[1:], strict=False), 2):  # noqa: RUF007
        if not _goes_on(order, previous, text):
            break
        order += " " + text
        if _parses(unpunctuated(order)):
            span = count
    return span


def _goes_on(order: str, previous: str, text: str) -> bool:
    if text.startswith("#") or text.upper() in ("ORDERS", "END"):
        return False
    wrapped = len(previous) + len(text.split()[0]) >= _WRAPPED_AT
    bare = re.sub(_NAME, "", order)
    if "#" in bare:
        unfinished = wrapped
    elif re.search(f"[{QUOTES}]", bare):
        # A line of a message may read as an order. It is joined only if the quote does close.
        return not (re.search(f"[{QUOTES}]", text) and _parses(text))
    elif order.endswith(","):
        return verb_of(text).upper() not in forms() or not _parses(text)
    elif stops_short(order):
        unfinished = wrapped or verb_of(text).upper() in keywords_of(verb_of(order))
        unfinished = unfinished or re.match(rf"{_SUBJECT}|\S*\d", text) is not None
    else:
        is_clause = verb_of(text).upper() in keywords_of(verb_of(order))
        unfinished = (is_clause and (wrapped or verb_of(text).isupper())) or text.startswith(",")
    return unfinished and not _parses(text)
