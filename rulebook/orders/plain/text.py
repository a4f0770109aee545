"""Reading a whole text, in which one order may make a fleet or take a ship that another names."""

from collections.abc import Sequence

from rulebook.orders import campaign
from rulebook.orders.grammar import order_if_any
from rulebook.orders.immediate import Immediate, Ready
from rulebook.orders.plain import questions
from rulebook.orders.plain.context import Context, Reading, fleet_named_by, placed_by
from rulebook.orders.plain.lexicon import Lexicon
from rulebook.orders.plain.line import Part
from rulebook.orders.plain.meaning import SignOff
from rulebook.orders.plain.paragraphs import Read, Reader
from rulebook.orders.plain.slips import near
from rulebook.orders.plain.tactics import StandingTactics
from rulebook.orders.plain.tokens import words_in
from rulebook.orders.prose import Written
from rulebook.orders.syntax import Order

__all__ = ["Part", "read_lines"]


def read_lines(lines: list[Written], lexicon: Lexicon, saved: Sequence[Order] = ()) -> Read:
    """`saved` is the orders that these lines add to."""
    found = _read_twice(lines, lexicon, saved) if lines else []
    for_the_turn = [
        p for _, parts in found for p in parts if p.order and not isinstance(p.order, Immediate)
    ]
    is_strict = bool(for_the_turn) and all(part.strict for part in for_the_turn)
    spending = {_outlay(part.order): part.order for part in for_the_turn if part.strict}
    tactics = StandingTactics(lexicon, saved)

    def settled(part: Part) -> list[Part]:
        if isinstance(part.order, SignOff):
            # Someone who writes the strict form says READY, and "That's all" only ends their mail.
            return [Part(part.written) if is_strict else part._replace(order=Ready())]
        if not part.order:
            return [part]
        if not part.strict and (outlay := _outlay(part.order)) and outlay in spending:
            return [_retold(part.written, part.order, spending[outlay])]
        return [part._replace(order=order) for order in tactics.completed(part.order)]

    return [(line, [each for part in parts for each in settled(part)]) for line, parts in found]


def _read_twice(lines: list[Written], lexicon: Lexicon, saved: Sequence[Order]) -> Read:
    """The second time with what the first has shown, if any line could depend on that."""
    first = Reader(Context(lexicon))
    found = first.read(lines)
    orders = [*saved, *(order for _, parts in found for part in parts if (order := part.order))]
    # A fleet that a misspelt line would make is known too, or each line for it would be a question.
    asked = [part.question for _, parts in found for part in parts if part.question]
    meant = [order_if_any(line) for q in asked if q.code == "misspelt" for line in q.readings]
    joined = set(filter(None, map(fleet_named_by, [*orders, *filter(None, meant)])))
    wider = lexicon.with_fleets(sorted(joined))
    if wider is lexicon and not first.has_leant:
        return found
    named = [p.order for line, parts in found if line.number not in first.counted for p in parts]
    settled = [*saved, *filter(None, named)]
    context = Context(
        wider,
        spoken_for={id for order in settled for id in placed_by(order)},
        builds=tuple(order for order in orders if isinstance(order, campaign.Build)),
    )
    made = wider.fleets.keys() - lexicon.fleets.keys()
    new = frozenset(word for name in made for word in words_in(name))
    second = Reader(context)
    second.known = {key: known for key, known in first.known.items() if not _may_say(key[0], new)}
    return second.read(lines)


def _may_say(text: str, words: frozenset[str]) -> bool:
    """Whether it has one of these words, rightly spelt or nearly."""
    return bool(words) and any(near(word, words) for word in words_in(text))


def _outlay(order: Order | None) -> str:
    """What it spends on, if giving it twice would spend twice."""
    if isinstance(order, campaign.Build):
        return order.design
    return order.ally if isinstance(order, campaign.Give) else ""


def _retold(written: str, order: Order, strict: Order | None) -> Part:
    """ "I'm building two Lancers" beside a BUILD of them tells of it, and is no second order."""
    if order == strict:
        return Part(written)
    why = f"this may only tell of {strict}"
    return Part(written, question=questions.between([Reading((order,), why)]))
