"""Reading lines together: under a heading, wrapped by a mail program, or naming a new fleet."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulebook.orders import campaign
from rulebook.orders.immediate import Tell
from rulebook.orders.plain import english, questions
from rulebook.orders.plain.lexicon import Lexicon
from rulebook.orders.plain.line import Part, is_one_sentence_of_orders, read_line
from rulebook.orders.plain.meaning import Context, Reading, Subject, ships_placed_by
from rulebook.orders.plain.passage import Passage
from rulebook.orders.plain.sentences import first_word
from rulebook.orders.plain.ships import stated_subject
from rulebook.orders.plain.slips import near
from rulebook.orders.plain.tokens import words_in
from rulebook.orders.prose import Written, is_courtesy
from rulebook.orders.syntax import Order
from rulebook.orders.terms import QUOTES

__all__ = ["Part", "opens_with_also", "read_lines"]

# Mail programs break a line where its next word would pass a column in this range.
_WRAP_COLUMNS = range(66, 81)
_LONGEST_HEADING = 300
_QUALIFIERS = ("if", "unless", "provided", "assuming", "only", "or", "except", "but")

Read = list[tuple[Written, list[Part]]]


def read_lines(lines: list[Written], lexicon: Lexicon, saved: Iterable[Order] = ()) -> Read:
    """Twice if need be, since one order may make a fleet, or take a ship, that another names."""
    if not lines:
        return []
    first = _Reader(Context(lexicon))
    found = first.read(lines)
    settled = [p.order for line, parts in found if line.text not in first.counted for p in parts]
    orders = [order for _, parts in found for part in parts if (order := part.order)]
    wider = lexicon.with_fleets(filter(None, map(_new_fleet, [*saved, *orders])))
    if wider is lexicon and not first.counted:
        return found
    taken = {id for order in (*saved, *settled) if order for id in ships_placed_by(order)}
    made = wider.fleets.keys() - lexicon.fleets.keys()
    new = frozenset(word for name in made for word in words_in(name))
    second = _Reader(Context(wider, taken))
    second.known = {key: parts for key, parts in first.known.items() if not _may_say(key[0], new)}
    return second.read(lines)


def opens_with_also(text: str, lexicon: Lexicon) -> bool:
    passage = Passage(text[:80], lexicon)
    return not {"also", "ps"}.isdisjoint(passage.words[: first_word(passage, 0)])


def _may_say(text: str, words: frozenset[str]) -> bool:
    """Whether it has one of these words, rightly spelt or nearly."""
    return bool(words) and any(near(word, words) for word in words_in(text))


def _new_fleet(order: Order) -> str | None:
    if isinstance(order, campaign.NameFleet):
        return order.new_name
    return order.fleet if isinstance(order, campaign.Build | campaign.Transfer) else None


class _Reader:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.known: dict[tuple[str, Subject], list[Part]] = {}
        self.counted: set[str] = set()  # the lines that chose ships by count

    def read(self, lines: list[Written]) -> Read:
        return [each for paragraph in _paragraphs(lines) for each in self._paragraph(paragraph)]

    def _paragraph(self, lines: list[Written]) -> Iterator[tuple[Written, list[Part]]]:
        self.context.subject = ()
        hedges: set[str] = set()
        at = 0
        while at < len(lines):
            line, at = lines[at], at + 1
            if line.text.endswith(":") and self._parts(line.text) == [Part(line.text)]:
                self.context.subject = self._subject(line.text)
            while at < len(lines) and self._goes_on(line.text, lines[at - 1].text, lines[at].text):
                line = Written(line.number, lines[at].last, f"{line.text} {lines[at].text}")
                at += 1
            parts = self._parts(line.text, keep=True)
            yield line, _qualified(line.text, parts, hedges)
            if line.text.endswith((":", ",")) and len(line.text) < _LONGEST_HEADING:
                hedges = self._hedges(line.text) or (set() if line.text[-1] == ":" else hedges)

    def _parts(self, text: str, keep: bool = False) -> list[Part]:
        """Only a reading that is kept takes its ships."""
        key = text, self.context.subject
        if key in self.known:
            return self.known[key]
        context = replace(self.context, picked=set(), counted=False)
        parts = read_line(text, context)
        if not context.counted:
            self.known[key] = parts
        elif keep:
            self.counted.add(text)
            self.context.spoken_for |= context.picked
        return parts

    def _subject(self, heading: str) -> Subject:
        """The ships that a heading such as "Wyvern:" names, for the lines under it."""
        passage = Passage(heading, self.context.lexicon)
        last = len(passage.tokens) - 1
        found = [ships for end, ships in passage.read(stated_subject, 0) if end == last]
        return found[0] if len(found) == 1 and type(found[0]) is tuple else ()

    def _hedges(self, heading: str) -> set[str]:
        """The words by which a heading such as "If BOR attacks:" qualifies the lines under it."""
        words = Passage(heading, self.context.lexicon).words
        if heading.endswith(",") and words[0] not in ("if", "unless"):
            return set()
        return set(words) & (english.HEDGES - {"next", "before", "?"})

    def _goes_on(self, text: str, previous: str, following: str) -> bool:
        """Whether the next line is the rest of this one, which ends with `previous`."""
        opening = following.split()[0]
        is_wrapped = len(previous) <= _WRAP_COLUMNS[-1] and (
            len(previous) + 1 + len(opening) >= _WRAP_COLUMNS[0]
        )
        parts = self._parts(text)
        is_whole = all(part.order for part in parts)
        is_stopped = text.endswith((".", "!", "?", ";", ":"))
        if parts[0].verbatim or is_courtesy(following) or is_courtesy(text):
            return False
        if isinstance(parts[-1].order, Tell) and text[-1] not in QUOTES:
            return is_wrapped and not self._parts(following)[0].order
        if opening.lower() in _QUALIFIERS and is_whole:
            return opening.islower() and not is_stopped
        if is_stopped or (is_whole and not opening.islower()):
            return False
        after = self._parts(following)
        if after[0].verbatim or (after[0].order and (is_whole or not is_wrapped)):
            return False
        if is_wrapped and opening.islower():
            return True
        return is_one_sentence_of_orders(f"{parts[-1].written} {following}", self.context)


def _paragraphs(lines: list[Written]) -> Iterator[list[Written]]:
    start = 0
    for at in range(1, len(lines) + 1):
        if at == len(lines) or lines[at].number != lines[at - 1].last + 1:
            yield lines[start:at]
            start = at


def _qualified(text: str, parts: list[Part], hedges: set[str]) -> list[Part]:
    """Under a heading that denies or doubts, only an order in the strict form is taken."""
    orders = tuple(part.order for part in parts if part.order)
    if not hedges or not orders or parts[0].verbatim:
        return parts
    return [Part(text, question=questions.hedged(hedges, [Reading(orders)]))]
