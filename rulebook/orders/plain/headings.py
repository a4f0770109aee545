"""What a line such as "Wyvern:", "Builds:" or "If BOR attacks" says about the lines under it."""

import re

from rulebook.orders.plain.context import Subject
from rulebook.orders.plain.english import HEDGES, words_of
from rulebook.orders.plain.passage import Passage
from rulebook.orders.plain.ships import stated_subject
from rulebook.orders.plain.tokens import words_in
from rulebook.text.greetings import is_courtesy

_LONGEST_OPEN = 7  # words, beyond which a condition is likely to have its own consequence
_OPEN_HEDGE = re.compile("(?:if|unless|when|once|in case|(?:next|last) turn|dont|do not|maybe)\\b")
_TENTATIVE = words_of("case idea ideas option options alternative alternatively draft")
_BUILDING = words_of("build builds building production construction shipyard yard shopping new")


def is_hedge(passage: Passage, follows_orders: bool) -> bool:
    """Whether it denies the lines under it, doubts them or puts them off."""
    text, turn = passage.text, passage.lexicon.turn
    if not text.endswith(":"):
        # "If BOR attacks" waits for the rest, where "If I am late, sorry" has had it.
        is_open = text.endswith(",") or len(passage.tokens) <= _LONGEST_OPEN
        is_whole = any(mark in text.removesuffix(",") for mark in ",.!?")
        return is_open and not is_whole and bool(_OPEN_HEDGE.match(" ".join(passage.words)))
    words = words_in(re.split("[.!?] ", text)[-1])
    hedges = set(words) & (HEDGES | _TENTATIVE) - {"before", *["not"] * ("much" in words)}
    # "Orders for next turn" may well mean the turn that is being played.
    if "turn" not in words or ("orders" in words and not follows_orders):
        hedges.discard("next")
    is_later = follows_orders and turn is not None and words[:2] == ["turn", str(turn + 1)]
    return bool(hedges) or is_later


def lead_in(passage: Passage) -> str:
    """What each line under it may go on from, if it is a heading."""
    is_heading = passage.text.endswith(":") and not _is_general(passage)
    return f"{passage.text.rstrip(':')}:" if is_heading or subject(passage) else ""


def subject(passage: Passage) -> Subject:
    """The ships that it names, if it is nothing but their name."""
    last = len(passage.tokens) - passage.text.endswith(":")
    found = list({ships for end, ships in passage.read(stated_subject, 0) if end == last})
    return found[0] if len(found) == 1 and type(found[0]) is tuple else ()


def may_head_list(passage: Passage) -> bool:
    """Whether "2 Lancers" under it may be only an item, as under "Losses:" or "BOR has"."""
    is_closed = passage.text.endswith((".", "!", "?")) or is_courtesy(passage.text)
    return not (is_closed or _is_general(passage)) and _BUILDING.isdisjoint(passage.words)


def _is_general(passage: Passage) -> bool:
    """Such as "My orders:" or "Turn 7:"."""
    return "orders" in passage.words or passage.words[0] == "turn"
