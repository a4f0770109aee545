"""Accounting for every line that a player wrote: an order, a question back, or chat."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from rulebook.errors import BadInput
from rulebook.orders.chronicle import Publish
from rulebook.orders.grammar import parse_order, verb_of
from rulebook.orders.immediate import Also
from rulebook.orders.lines import MAX_BYTES, letter_lines, split_lines
from rulebook.orders.names import Refusal, excerpt
from rulebook.orders.plain.lexicon import NO_GAME, Lexicon
from rulebook.orders.plain.questions import Question, untaken
from rulebook.orders.plain.text import Part, read_lines
from rulebook.orders.plain.tokens import words_in
from rulebook.orders.prose import Written, undecorated, unpunctuated, unwrapped
from rulebook.orders.syntax import Order
from rulebook.text import history
from rulebook.text.greetings import is_courtesy
from rulebook.text.history import Numbered

_LONGEST_SLIP = 2  # in words: outside a letter, so short a line is a bad order and not chat
_ADDING = {"also", "ps", "additionally", "addition", "forgot"}
_MAX_FORGOTTEN = 4  # orders
LONG_TEXT = 2000  # characters


class Entry(Struct, frozen=True):
    """One order, one question, or with neither, some chat. A line may give several."""

    number: int
    last: int  # the line on which it ends, if it was wrapped
    written: str
    order: Order | None = None
    question: Question | None = None
    verbatim: bool = False  # the strict grammar reads `written` as this order
    strict: bool = False  # it was in the strict form, though a name may have been spelt anew
    sayable: bool = False  # one player might say this to another, as with "I will stay at Sol"
    comment: str = ""
    aside: bool = False  # it lies outside ORDERS and END, or under what may be history

    @property
    def line(self) -> str:
        """As it is saved: in canonical form if it was in plain words, and otherwise as typed."""
        if self.order is None or self.verbatim:
            return self.written
        return f"{self.order}  {self.comment}".rstrip()

    @property
    def is_chat(self) -> bool:
        return not (self.order or self.question)


# The latest readings of long texts. Plain words can take seconds, so a server reads them before it
# locks their game, and finds them here when it has.
_long_readings: deque[tuple[object, tuple[Entry, ...]]] = deque(maxlen=16)


def read(
    text: str, lexicon: Lexicon = NO_GAME, *, mailed: bool = False, saved: Sequence[Order] = ()
) -> list[Entry]:
    """`saved` is what an ALSO would add to. Raises `BadInput` for text past the size limits."""
    lines = letter_lines(text) if mailed else split_lines(text)
    own, mark, under = history.divide([(n, line) for n, line in enumerate(lines, 1) if line])
    if sum(len(line) for _, line in own) > 2 * MAX_BYTES:
        raise BadInput(["orders may be at most 64 KB"])
    block, outside, closed = _block(_plain_lines(own))
    entries = _entries(block, lexicon)
    if _is_afterthought(entries, saved):
        entries = _with_also(_entries(block, lexicon, saved) if saved else entries)
    if closed or not (mailed or _is_letter(lines, entries, lexicon)):
        entries = [_unexcused(entry, lexicon, closed) for entry in entries]
    entries = [_unless_meant_unsigned(entry, entries) for entry in entries]
    given = {str(entry.order) for entry in entries if entry.order}
    entries += _outside(_entries(outside, lexicon), given, mailed)
    entries += _under(mark, _entries(_plain_lines(under), lexicon), given)
    return sorted(entries, key=lambda entry: entry.number)


def read_saved(text: str, lexicon: Lexicon) -> list[Entry]:
    """Plain words that were taken were saved in canonical form, so any left are in question."""
    entries: list[Entry] = []
    for _, group in groupby(read(text, lexicon), key=lambda entry: entry.number):
        first, *_ = line = list(group)
        orders = tuple(entry.order for entry in line if entry.order and not entry.strict)
        if orders:
            written = " ".join(dict.fromkeys(entry.written for entry in line))
            line = [Entry(first.number, first.last, written, question=untaken(orders))]
        entries += line
    return entries


def _plain_lines(lines: list[Numbered]) -> list[Written]:
    """Without markup or comment lines, and with each strict order on one line."""
    plain = [(number, undecorated(line)) for number, line in lines]
    whole = unwrapped([line for line in plain if line[1]])
    return [line._replace(text=unpunctuated(line.text)) for line in whole if line.text[0] != "#"]


def _block(lines: list[Written]) -> tuple[list[Written], list[Written], bool]:
    """From after `ORDERS` (if it is there) up to `END`, the rest, and whether both were there."""
    words = [line.text.split("#")[0].strip().upper() for line in lines]
    start = words.index("ORDERS") + 1 if "ORDERS" in words else 0
    end = words.index("END", start) if "END" in words[start:] else len(lines)
    outside = lines[: max(0, start - 1)] + lines[end + 1 :]
    return lines[start:end], outside, start > 0 and end < len(lines)


def _entries(lines: list[Written], lexicon: Lexicon, saved: Sequence[Order] = ()) -> list[Entry]:
    asked = lines, lexicon, tuple(saved)
    is_long = LONG_TEXT < sum(len(line.text) for line in lines) <= 2 * MAX_BYTES
    for earlier, known in list(_long_readings) if is_long else ():
        if earlier == asked:
            return list(known)
    entries = [
        _entry(line, part) for line, parts in read_lines(lines, lexicon, saved) for part in parts
    ]
    if is_long:
        _long_readings.append((asked, tuple(entries)))
    return entries


def _entry(line: Written, part: Part) -> Entry:
    return Entry(line.number, line.last, **part._asdict())


def _is_letter(lines: list[str], entries: list[Entry], lexicon: Lexicon) -> bool:
    """Whether typed text is plainly a letter, in which chat is to be expected."""
    if not lexicon.in_game and all(entry.is_chat for entry in entries):
        return False
    return any(
        is_courtesy(line) or history.is_quoted(line) or line == history.REPLY_ABOVE
        for line in lines
    )


def _unexcused(entry: Entry, lexicon: Lexicon, closed: bool) -> Entry:
    """Where only orders are expected, what looks like chat is more likely a slip."""
    is_sentence = len(entry.written.split()) > _LONGEST_SLIP and not entry.written.isupper()
    is_talk = is_sentence or entry.written.endswith((":", "!", ",")) or is_courtesy(entry.written)
    if not entry.is_chat or (lexicon.in_game and is_talk and not closed):
        return entry
    try:
        return replace(
            entry, order=parse_order(entry.written, lexicon.kinds), verbatim=True, strict=True
        )
    except Refusal as refusal:
        return replace(entry, question=Question("malformed", str(refusal)))


def _unless_meant_unsigned(entry: Entry, entries: list[Entry]) -> Entry:
    """A mail program may wrap a last word onto a line of its own. A signature cannot be undone."""
    if not isinstance(entry.order, Publish) or entry.order.anonymously:
        return entry
    beside = (e for e in entries if not e.order and entry.number - 1 <= e.number <= entry.last + 1)
    if not any(re.search("anonym|unsigned", each.written, re.IGNORECASE) for each in beside):
        return entry
    why = 'this would be signed. For an unsigned piece, write PUBLISH ANONYMOUSLY "text"'
    return replace(entry, order=None, question=Question("disagrees", why), verbatim=False)


def _is_afterthought(entries: list[Entry], saved: Sequence[Order]) -> bool:
    """Whether it begins "Also build a Lancer", or "I forgot one" before an order in plain words."""
    at = next((at for at, entry in enumerate(entries) if not entry.is_chat), None)
    if at is None or entries[at].strict:
        return at is not None and entries[at].order == Also()
    # Above a whole turn's orders, "I nearly forgot" says nothing about the saved ones.
    meant = [entry.order for entry in entries if not entry.is_chat]
    is_brief = len(meant) <= _MAX_FORGOTTEN and not any(order in saved for order in meant)
    opening = [word for entry in entries[:at] if is_brief for word in words_in(entry.written)]
    return not _ADDING.isdisjoint(opening + words_in(entries[at].written)[:5])


def _with_also(entries: list[Entry]) -> list[Entry]:
    at, first = next(((n, e) for n, e in enumerate(entries) if not e.is_chat), (0, entries[0]))
    also = [] if first.order == Also() else [Entry(first.number, first.last, "ALSO", Also())]
    return [*entries[:at], *also, *entries[at:]]


def _outside(entries: list[Entry], given: set[str], mailed: bool) -> Iterator[Entry]:
    """Typed text may park strict orders there. Anything else there is likely an afterthought."""
    for entry in entries:
        is_new = not entry.is_chat and str(entry.order) not in given
        is_parked = not mailed and (entry.strict or verb_of(entry.written).isupper())
        question = _unread(entry, "outside ORDERS and END") if is_new and not is_parked else None
        yield replace(entry, order=None, question=question, aside=True)


def _under(mark: str, entries: list[Entry], given: set[str]) -> Iterator[Entry]:
    for entry in entries:
        is_new = entry.order is not None and str(entry.order) not in given
        # A signature comes with every mail, so only a whole order in one is asked about.
        if is_new or (entry.question and not history.is_signature_mark(mark)):
            where = f'under "{excerpt(mark)}", which may begin quoted history or a signature'
            yield replace(entry, order=None, question=_unread(entry, where), aside=True)


def _unread(entry: Entry, where: str) -> Question:
    readings = (str(entry.order),) if entry.order else ()
    return Question("unread", f"not read, being {where}", readings)
