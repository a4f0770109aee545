"""Readers of the words that may trail an order without changing it, such as its reason.

Each gives the number of tokens that it passes over, so that a reading with fewer is preferred.
"""

from collections.abc import Callable, Iterator

from rulebook.orders.plain.english import HEDGES, NUMBERS, PAST, stems
from rulebook.orders.plain.passage import Found, Passage

_LONGEST = 25  # tokens
_CONDITIONS = frozenset(
    "if unless when whenever until till once provided providing assuming depending otherwise"  # noqa: SIM905
    " except after before soon long each every but or actually kidding joking".split()
)
# With one of these, the words may be an order that was not understood.
_ORDERING = frozenset(
    "should must also then rest other others build buy scrap move send leave rename retreat"  # noqa: SIM905
    " transfer fire mind command control aggressive balanced cautious evade go".split()
)
# A denial gives a reason in "I won't have time", and takes the order back in "I don't mean it".
_EXCUSING = frozenset(("wont", "cant", "cannot", "dont", "doesnt"))
_WAVERING = frozenset(("think", "mean", "know", "decide", "sure", "want", "do", "that", "it"))


def comment(passage: Passage, at: int) -> Iterator[Found]:
    """Words that name nothing, count nothing and doubt nothing, as in ", I won't have time"."""

    def is_harmless(words: list[str], nouns: set[str]) -> bool:
        is_excuse = _WAVERING.isdisjoint(words)
        hedges = HEDGES - PAST - _EXCUSING if is_excuse else HEDGES
        return nouns <= {"class"} and hedges.isdisjoint(words) and all(map(_is_uncounted, words))

    yield from _remark(passage, at, is_harmless)


def reason(passage: Passage, at: int) -> Iterator[Found]:
    """What follows "because" or "so". It may name ships or places, but not both."""
    yield from _remark(passage, at, _is_one_thought)


def purpose(passage: Passage, at: int) -> Iterator[Found]:
    """What follows "to guard" or "to see". "Next turn" there might be the order's own time."""
    for end, skipped in reason(passage, at):
        if {"next", "later", "maybe", "perhaps"}.isdisjoint(passage.words[at:end]):
            yield end, skipped


def unnamed(passage: Passage, at: int) -> Iterator[Found]:
    """The rest of the sentence, whatever it says, so long as it names nothing."""
    for end in range(at, at + _LONGEST):
        if passage.ends_sentence(end):
            yield end, None
        if passage.ends_sentence(end) or passage.names(end):
            return


def premise(passage: Passage, at: int) -> Iterator[Found]:
    """A reason that comes first: "Wyvern is battered, so"."""
    for end, skipped in _remark(passage, at, _is_one_thought, stops=(",", "so")):
        after = passage.past(end, [","])
        if end > at and passage.words[after] == "so":
            yield after + 1, skipped


def _is_one_thought(words: list[str], nouns: set[str]) -> bool:
    return not (nouns and "and" in words) and not ("place" in nouns and len(nouns) > 1)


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
    nouns = {name.noun for each in range(at, end) for _, name in passage.names(each)}
    if (
        _CONDITIONS.isdisjoint(words)
        and not any(stem in _ORDERING for word in words for stem in stems(word))
        and is_harmless(words, {str(noun) for noun in nouns} - {"faction"})
    ):
        yield end, end - at + 1


def _is_uncounted(word: str) -> bool:
    return word not in (*NUMBERS, "another", "more") and not word.isdigit()
