"""What a line such as "Wyvern:", "Builds:" or "If BOR attacks" says about the lines under it."""

from rulebook.orders.plain.context import Subject
from rulebook.orders.plain.english import HEDGES
from rulebook.orders.plain.passage import Passage
from rulebook.orders.plain.ships import stated_subject

_CONDITIONS = ("if", "unless", "when", "once")
_LONGEST_CONDITION = 7  # words, beyond which it is likely to have its own consequence


def is_heading(passage: Passage) -> bool:
    """For a line that is no order."""
    return passage.text.endswith(":") or _is_open_condition(passage) or bool(subject(passage))


def subject(passage: Passage) -> Subject:
    """The ships that it names, if it is nothing but their name."""
    last = len(passage.tokens) - passage.text.endswith(":")
    if not any(passage.names(at) for at in range(min(last, 2))):
        return ()
    found = list({ships for end, ships in passage.read(stated_subject, 0) if end == last})
    return found[0] if len(found) == 1 and type(found[0]) is tuple else ()


def hedges(passage: Passage, follows_orders: bool) -> set[str]:
    """The words by which it denies them, doubts them or puts them off."""
    words, turn = passage.words, passage.lexicon.turn
    found = set(words) & (HEDGES - {"before", "?"})
    # "Orders for next turn" may well mean the turn that is being played.
    if "turn" not in words or ("orders" in words and not follows_orders):
        found.discard("next")
    if follows_orders and turn is not None and words[:2] == ["turn", str(turn + 1)]:
        found.add("next")
    return found


def lead_in(passage: Passage) -> str:
    """What each line under it may go on from. "My orders:" says nothing about them."""
    is_general = not {"orders", "turn"}.isdisjoint(passage.words) and not subject(passage)
    if is_general and not hedges(passage, follows_orders=False):
        return ""
    return f"{passage.text.rstrip(':,')}:"


def _is_open_condition(passage: Passage) -> bool:
    """ "If BOR attacks" waits for the rest, where "If I am late, sorry" has had it."""
    text = passage.text.removesuffix(",")
    is_open = text != passage.text or len(passage.tokens) <= _LONGEST_CONDITION
    return passage.words[0] in _CONDITIONS and is_open and not any(mark in text for mark in ",.!?")
