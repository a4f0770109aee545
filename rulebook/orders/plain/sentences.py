"""Finding the readings of a sentence: orders one after another, with courtesies round them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rulebook.orders.plain.english import FIRST_PERSON
from rulebook.orders.plain.meaning import MOST_READINGS, Context, Reading, extended
from rulebook.orders.plain.passage import END, Passage
from rulebook.orders.plain.patterns import Match, ends
from rulebook.orders.plain.phrasebook import CLOSING, JOINING, OPENING, phrasebook
from rulebook.orders.syntax import Order

_MOST_CLAUSES = 20
_LOOK_AHEAD = 80  # tokens in which a phrasing's cue is looked for


class Clause(NamedTuple):
    kind: type[Order]
    fields: tuple[tuple[str, Any], ...]


class Sentence(NamedTuple):
    start: int
    end: int  # past its closing marks
    readings: list[Reading]


def read_sentence(passage: Passage, start: int, context: Context, before: Reading) -> Sentence:
    """With no reading, the sentence runs to the next full stop."""
    openings = OPENING.advance(passage, [Match(_past_list_marks(passage, start))])
    is_request = any(fields for _, fields in openings)
    paths = [(end, before) for end in sorted({end for end, _ in openings})]
    finished: list[tuple[int, Reading]] = []
    for _ in range(_MOST_CLAUSES):
        paths = [
            (end, reading)
            for at, so_far in paths
            for after, clause in passage.read(_clauses, at)
            for reading in extended(so_far, clause.kind, dict(clause.fields), context)
            for end in _closings(passage, after)
        ]
        finished += [
            (end, reading)
            for end, reading in paths
            if passage.ends_sentence(end) and (is_request or passage.words[end] != "?")
        ]
        paths = [
            (opening, reading)
            for end, reading in paths
            for joined in ends(JOINING, passage, end)
            for opening in ends(OPENING, passage, joined)
        ]
        if not (paths := list(dict.fromkeys(paths))[: 4 * MOST_READINGS]):
            break
    if not finished:
        return Sentence(start, _past_stops(passage, _next_stop(passage, start)), [])
    last = max(end for end, _ in finished)
    return Sentence(start, _past_stops(passage, last), _best([r for e, r in finished if e == last]))


def readings_from(passage: Passage, at: int, context: Context) -> list[Reading]:
    """The readings of the longest order that starts here, whatever follows it."""
    found = [
        (end, reading)
        for end, clause in passage.read(_clauses, at)
        for reading in extended(Reading(), clause.kind, dict(clause.fields), context)
    ]
    longest = max((end for end, _ in found), default=0)
    return _best([reading for end, reading in found if end == longest])


def first_word(passage: Passage, start: int) -> int:
    """Where the sentence begins in earnest, past any "Please" or "Hi Bob,"."""
    return ends(OPENING, passage, _past_list_marks(passage, start))[0]


def is_first_person(passage: Passage, start: int) -> bool:
    opening = passage.words[start : first_word(passage, start) + 1]
    return not FIRST_PERSON.isdisjoint(opening)


def _clauses(passage: Passage, at: int) -> Iterator[tuple[int, Clause]]:
    book = phrasebook(passage.lexicon.kinds)
    for kind, pattern, _ in book.for_words(passage.words[at : at + _LOOK_AHEAD]):
        for end, fields in pattern.advance(passage, [Match(at)]):
            if end > at:
                yield end, Clause(kind, fields)


def _closings(passage: Passage, at: int) -> list[int]:
    """Past "please" and the like, and past a remark in brackets or a smile."""
    if passage.words[at] == END:
        return [at]
    found = ends(CLOSING, passage, at)
    last = found[0]
    while passage.words[last] in (":", ")", "-") or not passage.words[last].isascii():
        if passage.words[last].isalnum():
            break
        last += 1
    return [last, *found] if last > found[0] and passage.ends_sentence(last) else found


def _best(readings: list[Reading]) -> list[Reading]:
    """Those that the words agree with, if any. A name or a remark must not swallow an order."""
    agreed = [reading for reading in readings if not reading.objection] or readings
    if len(agreed) < 2:
        return agreed
    shortest = min(map(_free_text, agreed))
    by_effect: dict[frozenset[str], Reading] = {}
    for reading in agreed:
        if _free_text(reading) == shortest:
            by_effect.setdefault(_effect(reading), reading)
    return [each for effect, each in by_effect.items() if not any(effect < e for e in by_effect)]


def _effect(reading: Reading) -> frozenset[str]:
    return frozenset(map(str, reading.orders))


def _free_text(reading: Reading) -> int:
    """How much of it is a new name, which any words at all could be."""
    names = [getattr(order, field, "") for order in reading.orders for field in _NAMING]
    return sum(len(name) for name in names if isinstance(name, str))


_NAMING = ("new_name", "message")


def _past_list_marks(passage: Passage, at: int) -> int:
    words = passage.words
    if words[at].isdigit() and words[at + 1] in (".", ")") and not words[at + 2].isdigit():
        return at + 2
    while words[at] in ("-", "+", "•", "・") and not words[at + 1].isdigit():
        at += 1
    return at


def _next_stop(passage: Passage, at: int) -> int:
    at = _past_list_marks(passage, at)
    while not passage.ends_sentence(at):
        names = passage.names(at)
        at = names[0][0] if names else at + 1
    return at


def _past_stops(passage: Passage, at: int) -> int:
    while passage.words[at] != END and passage.ends_sentence(at):
        at += 1
    return at
