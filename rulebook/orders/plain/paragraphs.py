"""Reading lines in their order, each with its heading and with the line above."""

from dataclasses import replace
from typing import NamedTuple

from rulebook.orders.campaign import Scrap
from rulebook.orders.enquiries import ENQUIRY_VERBS, Enquiry
from rulebook.orders.grammar import verb_of
from rulebook.orders.immediate import Immediate, Tell
from rulebook.orders.plain import headings, questions, suspicion
from rulebook.orders.plain.context import Context, Reading, Topic
from rulebook.orders.plain.line import Part, read_line
from rulebook.orders.plain.passage import Passage
from rulebook.orders.plain.strict import with_known_names
from rulebook.orders.plain.tokens import words_in
from rulebook.orders.plain.wrapping import goes_on
from rulebook.orders.prose import Written

_LONGEST_HEADING = 300
_READ_TWO_WAYS = ("ambiguous", "disagrees")

Read = list[tuple[Written, list[Part]]]


class _Outcome(NamedTuple):
    parts: list[Part]
    reading: Reading
    counted: bool


class Reader:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.known: dict[tuple[str, bool], _Outcome] = {}  # lines that depend on no other
        self.counted: set[int] = set()  # the lines that chose ships by count
        self.has_leant = False  # some line depends on others
        self._found: Read = []
        self._has_orders = False
        self._heading = ""
        self._hedging = ""  # a line that denies, doubts or puts off the rest of its paragraph

    def read(self, lines: list[Written]) -> Read:
        at = 0
        while at < len(lines):
            if not self._is_adjacent(lines[at]) and not (at and lines[at - 1].text.endswith(":")):
                self._heading = self._hedging = ""
                self.context.above, self.context.listing = Topic(), False
            line, at = self._headed(lines[at]), at + 1
            while at < len(lines) and self._goes_on(line, lines[at - 1].text, lines[at]):
                line = Written(line.number, lines[at].last, f"{line.text} {lines[at].text}")
                at += 1
            if at < len(lines) and self._is_title(line, lines[at]):
                line = line._replace(text=f"{line.text}:")
            self._take(line)
        return self._found

    def _is_title(self, line: Written, below: Written) -> bool:
        """Above an order, "Fleet Hounds" or "FLEET MOVES" is a heading, and asks for nothing."""
        verb = verb_of(line.text)
        if verb.upper() not in ENQUIRY_VERBS:
            return False
        asked = self._parts(line.text)[0].order
        if not isinstance(asked, Enquiry) and line.text != verb:
            return False
        may_ask = verb.isupper() or below.number != line.last + 1
        if may_ask and asked and with_known_names(asked, self.context.lexicon):
            return False
        alone, headed = self._parts(below.text)[0], self._parts(f"{line.text}: {below.text}")[0]
        if isinstance(alone.order, Immediate):
            return False
        return bool(alone.order or alone.question or headed.order)

    def _is_adjacent(self, line: Written) -> bool:
        return bool(self._found) and self._found[-1][0].last + 1 == line.number

    def _goes_on(self, line: Written, previous: str, rest: Written) -> bool:
        return rest.number == line.last + 1 and goes_on(
            line.text, previous, rest.text, self.context.lexicon, self._parts
        )

    def _headed(self, line: Written) -> Written:
        """The line with its heading before it, if they read as one: "Wyvern: fire at Nightjar"."""
        if not self._heading or line.text.endswith(":"):
            return line
        text = f"{self._heading} {line.text}"
        if (alone := self._parts(line.text)[0]).strict:
            return line
        first = self._parts(text)[0]
        if isinstance(first.order, Tell):
            self._heading = ""
            is_one = not (alone.order or alone.question)
        elif isinstance(first.order, Scrap):
            is_one = isinstance(first.order.ships, tuple)  # A fleet's name may be a new heading.
        else:
            is_one = bool(first.order or (first.question and first.question.code in _READ_TWO_WAYS))
        heading, parts = self._found[-1]
        if is_one and text.startswith(heading.text) and not parts[0].order:
            self._found[-1] = heading, [Part(heading.text)]
        return line._replace(text=text) if is_one else line

    def _take(self, line: Written) -> None:
        context = self.context
        parts, reading, counted = self._outcome(line.text)
        if counted:
            self.counted.add(line.number)
            context.spoken_for |= reading.picked
        context.above = reading.topic or Topic()
        if not line.text.startswith(self._heading):
            self._heading = ""
        if any(part.order for part in parts):
            context.listing &= bool(self._heading)
            self._has_orders = True
        else:
            self._heed(line, is_chat=not any(part.question for part in parts))
        if self._hedging:
            parts = _hedged(f"{self._hedging} {line.text}", parts, self._hedging)
        self._found.append((line, parts))

    def _heed(self, line: Written, is_chat: bool) -> None:
        """A line that is no order may take back the one above it, and head those below."""
        passage = Passage(line.text[-_LONGEST_HEADING:], self.context.lexicon)
        is_open = line.text.endswith((":", ",")) or line.text.lower().startswith("if ")
        may_head = is_chat or is_open
        if self._is_adjacent(line) and suspicion.qualifies_above(passage):
            above, taken = self._found[-1]
            self._found[-1] = above, _hedged(above.text, taken, line.text)
        if may_head and headings.is_hedge(passage, self._has_orders):
            self._hedging = f"{line.text.rstrip(':,')}:"
        elif lead_in := headings.lead_in(passage):
            self._heading = lead_in
            self.context.above = Topic(headings.subject(passage))
        if is_chat or self._heading:
            self.context.listing = headings.may_head_list(passage)

    def _parts(self, text: str) -> list[Part]:
        return self._outcome(text).parts

    def _outcome(self, text: str) -> _Outcome:
        key = text, self.context.listing
        if key in self.known:
            return self.known[key]
        context = replace(self.context)
        outcome = _Outcome(read_line(text, context), context.outcome, context.counted)
        if context.counted or context.leans:
            self.has_leant = True
        else:
            self.known[key] = outcome
        return outcome


def _hedged(text: str, parts: list[Part], hedge: str) -> list[Part]:
    """Beside a line that denies or doubts it, only an order in the strict form is taken."""
    orders = tuple(part.order for part in parts if part.order)
    if not orders or parts[0].verbatim:
        return parts
    return [Part(text, question=questions.hedged(words_in(hedge), [Reading(orders)]))]
