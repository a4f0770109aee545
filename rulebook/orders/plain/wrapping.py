"""Whether a line in plain words is the rest of the one above it."""

from collections.abc import Callable

from rulebook.orders.plain import suspicion
from rulebook.orders.plain.context import fleet_named_by, free_words
from rulebook.orders.plain.english import ASKING, HEDGES, UNFINISHED
from rulebook.orders.plain.lexicon import Lexicon
from rulebook.orders.plain.line import Part
from rulebook.orders.plain.passage import Passage
from rulebook.orders.plain.tokens import words_in
from rulebook.text.greetings import is_courtesy

# Mail programs break a line where its next word would pass a column in this range.
_WRAP_COLUMNS = range(66, 81)
_QUALIFIERS = ("if", "unless", "provided", "assuming", "only", "or", "except", "but", "without")
_OPEN_ENDS = UNFINISHED | HEDGES | ASKING | {",", "will", "i", "ever", "really", "just"}
_NEW_THOUGHTS = ("ps", "p", "btw", "nb", "note", "ok", "okay", "oh", "right", "anyway", "thats")
_CUT_AFTER = UNFINISHED | {"via", "into", "called", "named", "move", "send", "build"}


def goes_on(
    text: str, previous: str, rest: str, lexicon: Lexicon, parts_of: Callable[[str], list[Part]]
) -> bool:
    """`text` ends with the line `previous`, and `rest` is the line below."""
    if is_courtesy(rest) or is_courtesy(text) or text.endswith((".", "!", "?", ";", ":")):
        return False
    last, opening = text.split()[-1].lower(), rest.split()[0]
    is_wrapped = _WRAP_COLUMNS[0] - len(opening) - 1 <= len(previous) <= _WRAP_COLUMNS[-1]
    is_cut = is_wrapped or last in _CUT_AFTER or opening.lower() in UNFINISHED
    if not (is_cut or opening in _QUALIFIERS) or (parts := parts_of(text))[0].verbatim:
        return False
    after = parts_of(rest)[0]
    if _ends_in_free_words(parts[-1]):
        is_long = is_wrapped or text != previous
        return is_long and not after.order and _may_end_message(text, Passage(rest, lexicon))
    is_whole = bool(parts[0].order) and not any(part.question for part in parts)
    if is_whole and (not opening.islower() or opening in _QUALIFIERS):
        return opening in _QUALIFIERS and not after.order and "," not in rest
    # The tail of "… but do not move First Fleet" is no order, though it reads as one.
    is_open = words_in(last)[-1] in _OPEN_ENDS or not (parts[-1].order or parts[-1].question)
    is_tail = is_wrapped and not is_whole and is_open
    stands_alone = after.order or (after.question and after.question.readings)
    if after.verbatim or (stands_alone and not is_tail):
        return False
    if is_wrapped and opening.islower():
        return True
    joined = parts_of(f"{parts[-1].written} {rest}")
    is_swallowed = _ends_in_free_words(joined[-1]) and last not in _CUT_AFTER
    return all(part.order for part in joined) and not is_swallowed


def _ends_in_free_words(part: Part) -> bool:
    """A message or a new name, which would read just as well with any words after it."""
    free = (free_words(part.order), fleet_named_by(part.order)) if part.order else ()
    return any(words and part.written.endswith(words) for words in free)


def _may_end_message(text: str, rest: Passage) -> bool:
    """What is joined to a message is shown to a rival, so it must plainly be a part of it."""
    if rest.words[0] in _NEW_THOUGHTS or "own" in suspicion.mentions(rest, 0, len(rest.tokens)):
        return False
    return text.endswith(",") or text.split()[-1] in UNFINISHED or rest.text[0].islower()
