"""Finding what a player meant by a name, and saying so when nothing fits."""

import difflib
import heapq
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from rulebook.text.unicode import normalised

NameT = TypeVar("NameT", bound=str)

MAX_NAME = 60

# Only Latin, Greek and Cyrillic accents: in other scripts a mark makes another letter.
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN = str.maketrans("‘’“”‐‑‒–—−øłđı", "''\"\"------oldi")
_SHORTLIST = 5
_LONGEST_EXCERPT = 30


class Refusal(Exception):
    """An order cannot be carried out. The message is the reason, in a player's words."""


def fold(name: str) -> str:
    """The name without case, accents or typography."""
    return _ACCENTS.sub("", normalised(name.casefold(), "NFKD")).translate(_PLAIN)


# Names in use are folded again for every line of orders.
fold_known = lru_cache(maxsize=8192)(fold)


def matches(typed: str, names: Iterable[NameT]) -> list[NameT]:
    """The names that `typed` could mean: an exact one, or else all that differ only in form."""
    names = list(names)
    if typed in names:
        return [typed]
    folded = fold(typed)
    return [name for name in names if fold_known(name) == folded]


def find_name(typed: str, names: Iterable[NameT], noun: str) -> NameT:
    names = list(names)
    found = matches(typed, names)
    if len(found) > 1:
        listed = " or ".join(f'"{name}"' for name in found)
        raise Refusal(f'"{typed}" could mean {listed}. Type the name exactly')
    if not found:
        raise Refusal(f'no {noun} "{typed[:MAX_NAME]}"{did_you_mean(typed, names)}')
    return found[0]


def did_you_mean(typed: str, names: Iterable[str], quote: str = '"') -> str:
    by_fold = {fold_known(name): name for name in names}
    wanted = fold(typed[:MAX_NAME])
    # difflib is too slow to try every name against each of a thousand lines.
    pairs = _letter_pairs(wanted)
    likely = heapq.nsmallest(_SHORTLIST, by_fold, key=lambda name: len(pairs ^ _letter_pairs(name)))
    swapped = [name for name in by_fold if len(name) == len(wanted) and set(name) == set(wanted)]
    close = difflib.get_close_matches(wanted, swapped, n=1)
    close = close or difflib.get_close_matches(wanted, likely, n=1)
    return f". Did you mean {quote}{by_fold[close[0]]}{quote}?" if close else ""


def excerpt(text: str) -> str:
    """Short enough to quote back, and with no quote left open by the cut."""
    if len(text) <= _LONGEST_EXCERPT:
        return text
    short = text[: _LONGEST_EXCERPT - 1] + "…"
    return short + '"' if short.count('"') % 2 else short


def check_new_name(name: str) -> None:
    if len(name) > MAX_NAME:
        raise Refusal(f"a name may have {MAX_NAME} characters, and this one has {len(name)}")


@lru_cache(maxsize=8192)
def _letter_pairs(name: str) -> frozenset[str]:
    return frozenset((*name, *(name[at : at + 2] for at in range(len(name)))))
