"""Reading lines together: under a heading, wrapped by a mail program, or naming a new fleet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rulebook.orders import campaign
from rulebook.orders.immediate import Tell
from rulebook.orders.plain import english, headings, questions, suspicion
from rulebook.orders.plain.context import Context, Reading, Topic, placed_by
from rulebook.orders.plain.lexicon import Lexicon
from rulebook.orders.plain.line import Part, read_line
from rulebook.orders.plain.passage import Passage
from rulebook.orders.plain.ships import only_one_named
from rulebook.orders.plain.slips import near
from rulebook.orders.plain.tactics import StandingTactics
from rulebook.orders.plain.tokens import words_in
from rulebook.orders.prose import Written, is_courtesy
from rulebook.orders.syntax import Order

__all__ = ["Part", "read_lines"]

# Mail programs break a line where its next word would pass a column in this range.
_WRAP_COLUMNS = range(66, 81)
_LONGEST_HEADING = 300
_QUALIFIERS = ("if", "unless", "provided", "assuming", "only", "or", "except", "but", "without")
_CUT_AFTER = english.UNFINISHED | {"via", "into", "called", "named", "move", "send", "build"}
_READ_TWO_WAYS = ("ambiguous", "disagrees")

Read = list[tuple[Written, list[Part]]]


class _Outcome(NamedTuple):
    parts: list[Part]
    reading: Reading
    counted: bool


def read_lines(lines: list[Written], lexicon: Lexicon, saved: Sequence[Order] = ()) -> Read:
    """`saved` is the orders that these lines add to."""
    tactics = StandingTactics(lexicon, saved)
    return [
        (line, [each for part in parts for each in _with_whole_tactics(part, tactics)])
        for line, parts in (_read_twice(lines, lexicon, saved) if lines else ())
    ]


def _read_twice(lines: list[Written], lexicon: Lexicon, saved: Sequence[Order]) -> Read:
    """Again if need be, since one order may make a fleet, or take a ship, that another names."""
    first = _Reader(Context(lexicon))
    found = first.read(lines)
    settled = [p.order for line, parts in found if line.number not in first.counted for p in parts]
    orders = [order for _, parts in found for part in parts if (order := part.order)]
    joined = list(filter(None, map(_new_fleet, [*saved, *orders])))
    wider = lexicon.with_fleets(joined)
    if wider is lexicon and not first.has_leant:
        return found
    taken = {id for order in (*saved, *settled) if order for id in placed_by(order)}
    made = wider.fleets.keys() - lexicon.fleets.keys()
    new = frozenset(word for name in made for word in words_in(name))
    holds = {str(order.fleet) for order in (*saved, *settled) if isinstance(order, campaign.Hold)}
    second = _Reader(Context(wider, taken, frozenset(holds - set(joined))))
    second.known = {key: known for key, known in first.known.items() if not _may_say(key[0], new)}
    return second.read(lines)


def _with_whole_tactics(part: Part, tactics: StandingTactics) -> list[Part]:
    return [part._replace(order=o) for o in tactics.completed(part.order)] if part.order else [part]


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
        self.known: dict[tuple[str, bool], _Outcome] = {}  # lines that depend on no other
        self.counted: set[int] = set()  # the lines that chose ships by count
        self.has_leant = False  # some line depends on others
        self._found: Read = []
        self._heading = ""
        self._hedges: set[str] = set()

    def read(self, lines: list[Written]) -> Read:
        at = 0
        while at < len(lines):
            if at and lines[at].number != lines[at - 1].last + 1:
                self._begin_paragraph(lines[at - 1].text)
            line, at = self._headed(lines[at]), at + 1
            while at < len(lines) and self._goes_on(line.text, lines[at - 1], lines[at]):
                line = Written(line.number, lines[at].last, f"{line.text} {lines[at].text}")
                at += 1
            self._take(line)
        return self._found

    def _begin_paragraph(self, previous: str) -> None:
        """A heading may stand apart from its lines."""
        if not previous.endswith(":"):
            self._heading, self._hedges = "", set()
            self.context.above, self.context.listing = Topic(), False

    def _headed(self, line: Written) -> Written:
        """The line with its heading before it, if they read as one: "Wyvern: fire at Nightjar"."""
        if not self._heading or (alone := self._outcome(line.text).parts[0]).strict:
            return line
        text = f"{self._heading} {line.text}"
        first = self._outcome(text).parts[0]
        if isinstance(first.order, Tell):
            self._heading = ""
            if alone.order or alone.question:
                return line
        elif not first.order and not (first.question and first.question.code in _READ_TWO_WAYS):
            return line
        heading, parts = self._found[-1]
        if text.startswith(heading.text) and not parts[0].order:
            self._found[-1] = heading, [Part(heading.text)]
        return line._replace(text=text)

    def _take(self, line: Written) -> None:
        context = self.context
        parts, reading, counted = self._outcome(line.text)
        if counted:
            self.counted.add(line.number)
            context.spoken_for |= reading.picked
        context.above = reading.topic or Topic()
        if self._hedges:
            parts = _hedged(f"{self._heading} {line.text}".strip(), parts, self._hedges)
        if not any(part.order for part in parts):
            self._heed(Passage(line.text[:_LONGEST_HEADING], context.lexicon))
        elif not (self._hedges or line.text.startswith(self._heading)):
            self._heading, context.listing = "", False
        self._found.append((line, parts))

    def _heed(self, passage: Passage) -> None:
        """A line that is no order may take back the one above it, or head those below."""
        if self._found and suspicion.takes_back(passage.words[: len(passage.tokens)]):
            above, taken = self._found[-1]
            self._found[-1] = above, _hedged(above.text, taken, set(passage.words))
        elif headings.is_heading(passage):
            follows_orders = any(part.order for _, earlier in self._found for part in earlier)
            self._hedges = headings.hedges(passage, follows_orders)
            self._heading = headings.lead_in(passage)
            self.context.listing = bool(self._heading)
            self.context.above = Topic(headings.subject(passage))
        elif not self._hedges and only_one_named(passage, 0, len(passage.tokens)):
            self._heading = ""  # It may have been meant as another.

    def _outcome(self, text: str) -> _Outcome:
        key = text, self.context.listing and not text.startswith(self._heading)
        if key in self.known:
            return self.known[key]
        context = replace(self.context, listing=key[1])
        outcome = _Outcome(read_line(text, context), context.outcome, context.counted)
        if context.counted or context.leans:
            self.has_leant = True
        else:
            self.known[key] = outcome
        return outcome

    def _goes_on(self, text: str, previous: Written, following: Written) -> bool:
        """Whether the next line is the rest of this one, which ends with `previous`."""
        rest, opening = following.text, following.text.split()[0]
        if following.number != previous.last + 1 or is_courtesy(rest) or is_courtesy(text):
            return False
        is_wrapped = len(previous.text) <= _WRAP_COLUMNS[-1] and (
            len(previous.text) + 1 + len(opening) >= _WRAP_COLUMNS[0]
        )
        parts = self._outcome(text).parts
        is_whole = bool(parts[0].order) and not any(part.question for part in parts)
        if parts[0].verbatim or text.endswith((".", "!", "?", ";", ":")):
            return False
        if _ends_in_free_words(parts[-1]):
            return is_wrapped and self._may_end_message(text, rest)
        if is_whole and (not opening.islower() or opening in _QUALIFIERS):
            return opening in _QUALIFIERS and not self._outcome(rest).parts[0].order
        after = self._outcome(rest).parts[0]
        # The tail of "… but do not move First Fleet" is no order, though it reads as one.
        is_tail = is_wrapped and not is_whole and not self._ends_in_name(text)
        if after.verbatim or (after.order and not is_tail):
            return False
        if is_wrapped and opening.islower():
            return True
        last = text.split()[-1].lower()
        is_cut = is_wrapped or last in _CUT_AFTER or opening.lower() in english.UNFINISHED
        joined = self._outcome(f"{parts[-1].written} {rest}").parts if is_cut else []
        if joined and _ends_in_free_words(joined[-1]) and last not in _CUT_AFTER:
            return False
        return bool(joined) and all(part.order for part in joined)

    def _ends_in_name(self, text: str) -> bool:
        passage = Passage(text[-_LONGEST_HEADING:], self.context.lexicon)
        last = len(passage.tokens)
        return any(end == last for at in range(last) for end, _ in passage.names(at))

    def _may_end_message(self, text: str, rest: str) -> bool:
        """What is joined to a message is shown to a rival, so it must plainly be a part of it."""
        passage = Passage(rest, self.context.lexicon)
        if "own" in suspicion.mentions(passage, 0, len(passage.tokens)):
            return False
        is_unfinished = text.endswith(",") or text.split()[-1] in english.UNFINISHED
        return (is_unfinished or rest[0].islower()) and not self._outcome(rest).parts[0].order


def _ends_in_free_words(part: Part) -> bool:
    """A message or a new name, which would read just as well with any words after it."""
    free = [getattr(part.order, field, None) for field in ("message", "new_name")]
    free.append(_new_fleet(part.order) if part.order else None)
    return any(words and part.written.endswith(words) for words in free)


def _hedged(text: str, parts: list[Part], hedges: set[str]) -> list[Part]:
    """Beside a line that denies or doubts it, only an order in the strict form is taken."""
    orders = tuple(part.order for part in parts if part.order)
    if not orders or parts[0].verbatim:
        return parts
    return [Part(text, question=questions.hedged(hedges, [Reading(orders)]))]
