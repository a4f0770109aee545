"""Orders as people and their programs write them: in lists, with markup, wrapped, among chat."""

import difflib
import re

from rulebook.orders.grammar import forms, parse_order, stops_short, verb_of
from rulebook.orders.history import Numbered
from rulebook.orders.names import Refusal
from rulebook.orders.terms import DASHES, QUOTES

# A line this long may have been broken by a mail program rather than by its writer.
_WRAPPED_AT = 55
_MOST_WRAPS = 60

_NAME = rf"[{QUOTES}][^{QUOTES}]*[{QUOTES}]"
_SUBJECT = rf"[{QUOTES}]|[A-Za-z]{{2,4}}[{DASHES}]\d"
_BULLET = re.compile(rf"(?:[{DASHES}*+o] |[•◦▪▫‣·●○■§\uf0b7]\s?|\(?(?:\d{{1,3}}|[a-z])[.)] )+")
_MARKUP = re.compile(
    rf"({_NAME})"  # Names stay as they were typed.
    r"| ?[<(\[](?:tel|https?|mailto|x-apple[\w-]*):[^\s<>()\[\]]*[>)\]]"
    r"|[*`]+|(?<![^\s,])[_/]+|[_/]+(?![^\s,])"
    r"|\[(?=[^\[\]]{1,60}\]\((?:tel|https?):)|\](?=\((?:tel|https?):)"
)
# After a verb, these words make a sentence ("Hold on", "Scrap that") and not a fleet's name.
_SMALL_WORDS = """a ahead along an and away back everything fast fire firm for her him in it me my
needed now of off on our out over please still that the them then these this those tight to up us
wanted your""".split()  # noqa: SIM905


def undecorated(line: str) -> str:
    """Without its list number or bullet, emphasis marks and link targets."""
    bullet = _BULLET.match(line)
    plain = _MARKUP.sub(lambda found: found[1] or "", line[bullet.end() if bullet else 0 :])
    return plain.strip()


def unwrapped(lines: list[Numbered]) -> list[Numbered]:
    """Each order on one line again, under the number of the line that it began on."""
    texts = [text for _, text in lines]
    whole, index = [], 0
    while index < len(lines):
        span = _span(texts[index : index + _MOST_WRAPS])
        whole.append((lines[index][0], " ".join(texts[index : index + span])))
        index += span
    return whole


def is_meant_as_order(line: str) -> bool:
    """True of a good order and of a broken one, and false of chat that opens with a verb."""
    verb = verb_of(line)
    rest = line[len(verb) :].strip()
    if verb.upper() not in forms():
        return _has_mistyped_verb(verb, rest)
    if re.match(rf"(?:\d+ ?[x×]? )?(?:{_SUBJECT})", rest):
        return True
    first = verb_of(rest)
    if _parses(line):
        return verb.isupper() or first.strip(".!?") not in _SMALL_WORDS
    if not rest:
        return verb.isupper()
    if verb.isupper() and (stops_short(line) or not line.isupper() or _has_keyword(line)):
        return not re.search(r"[!?]$", line) and first not in _SMALL_WORDS
    named = first not in _SMALL_WORDS and not re.search(r"[,.!?]$", line)
    return named and bool(re.search(rf"{_SUBJECT}|\b\d{{4}}$|^\d", rest)) and len(rest) < 60


def _parses(line: str) -> bool:
    try:
        parse_order(line)
    except Refusal:
        return False
    return True


def _keywords(line: str) -> set[str]:
    templates = " ".join(form.syntax for form in forms().get(verb_of(line).upper(), ()))
    return set(re.findall("[A-Z]+", templates)) - {verb_of(line).upper()}


def _has_keyword(line: str) -> bool:
    return not _keywords(line).isdisjoint(line.split())


def _has_mistyped_verb(word: str, rest: str) -> bool:
    if not word.isalpha() or len(word) > 15:
        return False
    has_subject = re.search(_SUBJECT, rest) is not None
    close = difflib.get_close_matches(word.upper(), forms(), cutoff=0.7)
    if any(_parses(f"{verb} {rest}") for verb in close):
        return has_subject or word.isupper() or len(rest.split()) > 2
    return has_subject and len(rest.split()) > 2 and any(_parses(f"{v} {rest}") for v in forms())


def _span(texts: list[str]) -> int:
    """How many of these lines the first one's order takes up."""
    span, order = 1, texts[0]
    if verb_of(order).upper() not in forms():
        return span
    for count, (previous, text) in enumerate(zip(texts, texts[1:], strict=False), 2):  # noqa: RUF007
        if not _goes_on(order, previous, text):
            break
        order += " " + text
        if _parses(order):
            span = count
    return span


def _goes_on(order: str, previous: str, text: str) -> bool:
    if text.startswith("#") or text.upper() in ("ORDERS", "END"):
        return False
    wrapped = len(previous) + len(text.split()[0]) >= _WRAPPED_AT
    bare = re.sub(_NAME, "", order)
    if "#" in bare:
        unfinished = wrapped
    elif re.search(f"[{QUOTES}]", bare) or order.endswith(","):
        unfinished = True
    elif stops_short(order):
        unfinished = wrapped or verb_of(text).upper() in _keywords(order)
        unfinished = unfinished or re.match(rf"{_SUBJECT}|\S*\d", text) is not None
    else:
        clause = verb_of(text).upper() in _keywords(order) and (wrapped or verb_of(text).isupper())
        unfinished = clause or text.startswith(",")
    return unfinished and not (_parses(text) and is_meant_as_order(text))
