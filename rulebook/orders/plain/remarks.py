"""Readers of the words that may go with an order without changing it, such as its reason."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rulebook.orders.plain.english import HEDGES, NUMBERS, PAST, stems, words_of
from rulebook.orders.plain.passage import Found, Passage

_LONGEST = 25  # tokens
_CONDITIONS = words_of(
    """if unless when whenever until till til once provided providing assuming depending otherwise
    except after before soon long each every but or actually kidding joking case event permitting
    suppose supposing imagine plan option idea example said says suggests future someday hope
    hopefully reconsider unsure undecided tentative"""
)
# With one of these, the words may be an order that was not understood.
_ORDERING = words_of(
    """should must also then rest other others build buy scrap move send leave rename name call
    tell message ask offer accept retreat transfer fire command control aggressive balanced
    cautious evade go"""
)
# A denial gives a reason in "I won't have time", and takes the order back in "I don't mean it".
_EXCUSING = words_of("wont cant cannot dont doesnt")
_WAVERING = words_of("think mean know decide sure want do that it mind")
_WISHING = words_of("want like love too well yard shipyard already")
# An aside that opens otherwise may say when or whether, as "on Friday" and "tbc" do.
_SPEAKERS = words_of(
    "i im ill ive we my it its itll they theyre theyll theyve she shes who which what thats"
)


class Remark(NamedTuple):
    length: int  # in tokens. Of two readings, that with the shorter remarks is taken
    shown: str = ""  # its words, if they are to be listed as skipped


def aside(passage: Passage, at: int) -> Iterator[Found]:
    """Words set apart that name nothing, count nothing and doubt nothing: "I won't have time"."""
    if passage.words[at] in _SPEAKERS:
        for end, remark in _remark(passage, at, _is_idle):
            yield end, remark._replace(shown=passage.typed(at, end))


def reason(passage: Passage, at: int) -> Iterator[Found]:
    """What follows "because" or "so". It may name ships or places, but not both."""
    yield from _remark(passage, at, _is_one_thought)


def purpose(passage: Passage, at: int) -> Iterator[Found]:
    """What follows "to guard" or "to see". "Next turn" there might be the order's own time."""
    for end, remark in reason(passage, at):
        if {"next", "later", "maybe", "perhaps"}.isdisjoint(passage.words[at:end]):
            yield end, remark


def premise(passage: Passage, at: int) -> Iterator[Found]:
    """A reason that comes first: "Wyvern is battered, so"."""
    if "so" in passage.words[at : at + _LONGEST]:
        for end, remark in _remark(passage, at, _is_one_thought, stops=(",", "so")):
            after = passage.past(end, [","])
            if end > at and passage.words[after] == "so":
                yield after + 1, remark


def unnamed(passage: Passage, at: int) -> Iterator[Found]:
    """The rest of the sentence, whatever it says, so long as it names nothing."""
    for end in range(at, at + _LONGEST):
        if passage.ends_sentence(end):
            yield end, None
        if passage.ends_sentence(end) or passage.names(end):
            return


def _is_idle(words: list[str], nouns: set[str]) -> bool:
    hedges = (
        HEDGES - PAST - _EXCUSING if _WAVERING.isdisjoint(words) else HEDGES | {"think", "mind"}
    )
    is_counted = any(word in (*NUMBERS, "another", "more") or word.isdigit() for word in words)
    is_wish = not _WISHING.isdisjoint(words)
    return len(words) > 2 and hedges.isdisjoint(words) and not (nouns or is_counted or is_wish)


def _is_one_thought(words: list[str], nouns: set[str]) -> bool:
    is_told = (
        not {"stay", "stays", "hold", "holds", "joins"}.isdisjoint(words) and "can" not in words
    )
    return not (nouns and ("and" in words or is_told)) and not ("place" in nouns and len(nouns) > 1)


def _remark(
    passage: Passage,
    at: int,
    is_harmless: Callable[[list[str], set[str]], bool],
    stops: tuple[str, ...] = (",", ")"),
) -> Iterator[Found]:
    for end in range(at, at + _LONGEST):
        if passage.ends_sentence(end) or passage.words[end] in stops:
            break
    else:
        return
    words = passage.words[at:end]
    if (
        _CONDITIONS.isdisjoint(words)
        and not any(stem in _ORDERING for word in words for stem in stems(word))
        and is_harmless(words, passage.nouns(at, end) - {"faction"})
    ):
        yield end, Remark(end - at + 1)
