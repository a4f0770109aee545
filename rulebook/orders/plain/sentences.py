"""Finding the readings of a sentence: orders one after another, with courtesies round them."""

from collections import defaultdict
from math import inf
from typing import Any, NamedTuple

from rulebook.orders.enquiries import Enquiry
from rulebook.orders.plain import remarks
from rulebook.orders.plain.context import (
    MAX_READINGS,
    Context,
    Reading,
    Subject,
    Topic,
    free_words,
)
from rulebook.orders.plain.english import PROMISES
from rulebook.orders.plain.meaning import extended
from rulebook.orders.plain.passage import END, Found, Passage
from rulebook.orders.plain.patterns import Match, ends
from rulebook.orders.plain.phrasebook import CLOSING, JOINING, OPENING, TAKING, phrasebook
from rulebook.orders.plain.ships import only_one_named
from rulebook.orders.syntax import Order

_MAX_CLAUSES = 20
_REQUESTING = {"please", "pls", "get", "have"}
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
    paths, is_request = _beginnings(passage, _past_list_marks(passage, start), before)
    finished: list[tuple[int, Reading]] = []
    for _ in range(_MAX_CLAUSES):
        starts: dict[Reading, list[int]] = defaultdict(list)
        for at, so_far in paths:
            starts[so_far].append(at)
        paths = [
            (end, reading._replace(remarks=(*reading.remarks, remark)) if remark else reading)
            for so_far, places in starts.items()
            for after, clause in _clauses(passage, places)
            if (closings := passage.read(_closings, after))
            for reading in extended(so_far, clause.kind, dict(clause.fields), context)
            for end, remark in closings
        ]
        passage.effort.spend(5 * (1 + len(paths)))
        finished += [
            (end, reading)
            for end, reading in paths
            if passage.ends_sentence(end)
            if is_request or passage.words[end] != "?" or _only_asks(reading)
        ]
        paths = [
            (opening, reading)
            for end, reading in paths
            for joined in ends(JOINING, passage, end)
            for opening in ends(OPENING, passage, joined)
            if "so" not in passage.words[joined:opening]  # what came before that was a reason
        ]
        if not (paths := list(dict.fromkeys(paths))[: 4 * MAX_READINGS]):
            break
    if not finished:
        end = _past_stops(passage, _next_stop(passage, start))
        passage.effort.spend((end - start) // 2)  # for the search of its words that follows
        return Sentence(start, end, [])
    last = max(end for end, _ in finished)
    return Sentence(start, _past_stops(passage, last), _best([r for e, r in finished if e == last]))


def readings_from(passage: Passage, at: int, context: Context) -> list[Reading]:
    """The readings of the longest order that starts here, whatever follows it."""
    found = [
        (end, reading)
        for end, clause in _clauses(passage, [at])
        for reading in extended(Reading(), clause.kind, dict(clause.fields), context)
    ]
    longest = max((end for end, _ in found), default=0)
    return _best([reading for end, reading in found if end == longest])


def first_word(passage: Passage, start: int) -> int:
    """Where the sentence begins in earnest, past any "Please" or "Hi Bob,"."""
    return ends(OPENING, passage, _past_list_marks(passage, start))[0]


def is_promise(passage: Passage, start: int) -> bool:
    """Whether it is put as "I will …", which one player might say to another."""
    opening = f" {' '.join(passage.words[start : first_word(passage, start) + 2])} "
    return any(f" {promise} " in opening for promise in PROMISES)


def _beginnings(
    passage: Passage, start: int, before: Reading
) -> tuple[list[tuple[int, Reading]], bool]:
    """Where its first order may begin, and whether it is a request that may end in "?"."""
    openings = OPENING.advance(passage, [Match(start)])
    paths = [(end, before) for end in sorted({end for end, _ in openings})]
    preambles = [
        (end, _about(only_one_named(passage, start, end), before)._replace(remarks=(remark,)))
        for end, remark in remarks.premise(passage, start)
    ] + [
        (end, _about(fields[0][1], before))
        for end, fields in TAKING.advance(passage, [Match(at) for at, _ in paths])
        if len(fields) == 1 and passage.words[end + 1] in ("it", "her", "them")
    ]
    paths += [(at, reading) for end, reading in preambles for at in ends(OPENING, passage, end)]
    requests = {value for _, fields in openings for _, value in fields}
    if "for" not in requests or "?" not in passage.words[start:]:
        return paths, bool(requests)
    # "Can I scrap Wyvern?" may only ask about the rules.
    words = passage.words[start : _next_stop(passage, start)]
    is_request = not _REQUESTING.isdisjoint(words)
    return paths if is_request else [], is_request


def _only_asks(reading: Reading) -> bool:
    return all(isinstance(order, Enquiry) for order in reading.orders)


def _about(ships: Subject, reading: Reading) -> Reading:
    return reading._replace(topic=Topic(ships)) if ships else reading


def _clauses(passage: Passage, starts: list[int]) -> list[tuple[int, Clause]]:
    """The orders that begin at any of these tokens, which are close together."""
    words, first = passage.words, min(starts)
    ahead = passage.vocabulary(first, _next_stop(passage, max(starts), first + _LOOK_AHEAD) + 1)
    found: dict[tuple[int, Clause], None] = {}
    for kind, pattern, opening, _ in phrasebook(passage.lexicon.kinds).for_words(ahead):
        if matches := [Match(at) for at in starts if opening is None or words[at] in opening]:
            for end, fields in pattern.advance(passage, matches):
                found[end, Clause(kind, fields)] = None
    return [(end, clause) for end, clause in found if end > first]


def _closings(passage: Passage, at: int) -> list[Found]:
    """Where an order may stop: past "please", a remark or a smile. With the remark."""
    words, found = passage.words, []
    for end, fields in CLOSING.advance(passage, [Match(at)]):
        last = end
        while words[last] in (":", ")", "-", "(") or not words[last].isascii():
            if words[last].isalnum():
                break
            last += 1
        if passage.ends_sentence(last):
            found.append((last, dict(fields).get("remark")))
        elif ends(JOINING, passage, end):
            found.append((end, dict(fields).get("remark")))
    return found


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
    """How much of it is a new name or a remark, which any words at all could be."""
    named = sum(len(free_words(order)) for order in reading.orders)
    return named + sum(remark.length for remark in reading.remarks)


def _past_list_marks(passage: Passage, at: int) -> int:
    words = passage.words
    if words[at].isdigit() and words[at + 1] in (".", ")") and not words[at + 2].isdigit():
        return at + 2
    while words[at] in ("-", "+", "•", "・") and not words[at + 1].isdigit():
        at += 1
    return at


def _next_stop(passage: Passage, at: int, limit: float = inf) -> int:
    at = _past_list_marks(passage, at)
    while at < limit and not passage.ends_sentence(at):
        names = passage.names(at)
        at = names[0][0] if names else at + 1
    return at


def _past_stops(passage: Passage, at: int) -> int:
    while passage.words[at] != END and passage.ends_sentence(at):
        at += 1
    return at
