"""Slips of the thumb: which known words a typed one is close to."""

from collections import defaultdict
from functools import lru_cache

SHORTEST_MISSPELT = 4  # letters, since any shorter word is a slip away from many others
_LONGEST_WORD = 30


def is_slip(typed: str, meant: str) -> bool:
    """Whether they differ by no more than one letter, or by two that are swapped."""
    while typed and typed[0] == meant[:1]:
        typed, meant = typed[1:], meant[1:]
    while typed and typed[-1] == meant[-1:]:
        typed, meant = typed[:-1], meant[:-1]
    return max(len(typed), len(meant)) < 2 or (len(typed) == 2 and typed == meant[::-1])


def near(typed: str, known: frozenset[str]) -> set[str]:
    """The known words that are this one, or a slip away from it."""
    index = _by_shortening(known)
    return {
        word for key in _shortened(typed) for word in index.get(key, ()) if is_slip(typed, word)
    }


@lru_cache(maxsize=16)
def _by_shortening(words: frozenset[str]) -> dict[str, list[str]]:
    """Words that differ by a slip share a shortening, so those are the keys."""
    index = defaultdict(list)
    for word in words:
        for key in _shortened(word):
            index[key].append(word)
    return index


def _shortened(word: str) -> list[str]:
    return [word, *(word[:at] + word[at + 1 :] for at in range(min(len(word), _LONGEST_WORD)))]
