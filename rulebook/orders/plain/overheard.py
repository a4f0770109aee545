"""Keeping from a rival what was meant for the server, in a message or in a reply to one."""

from rulebook.orders.immediate import Immediate, Tell
from rulebook.orders.plain import questions, suspicion
from rulebook.orders.plain.context import Context, Reading, Topic
from rulebook.orders.plain.english import SENTENCE_ENDS
from rulebook.orders.plain.passage import END, Passage
from rulebook.orders.plain.questions import Question
from rulebook.orders.plain.sentences import Sentence, first_word, is_promise, read_sentence
from rulebook.orders.syntax import Order

_JOINS = (",", "-", "and", "then", "but", "while")


def is_sayable(passage: Passage, sentence: Sentence, question: Question | None) -> bool:
    """Whether one player might say it to another: a promise, a remark, or words naming nothing."""
    start, end, readings = sentence
    if any(isinstance(order, Tell) for reading in readings for order in reading.orders):
        return False
    named = suspicion.mentions(passage, start, end) - {"faction"}
    if is_promise(passage, start):
        return True
    if question is None or question.code in ("ambiguous", "disagrees", "misspelt"):
        return not named
    opening = first_word(passage, start)
    is_addressed = not {"you", "your"}.isdisjoint(passage.words[start:end])
    is_order = suspicion.opens_as_order(passage, min(opening, end), end) and not is_addressed
    return not (is_order and (named - {"place"} or passage.typed(opening, opening + 1).isupper()))


def doubt_about(passage: Passage, sentence: Sentence, context: Context) -> Question | None:
    """For a sentence with one reading, if that ends in a message that should not go as it is."""
    [reading] = sentence.readings
    tell = reading.orders[-1]
    if not isinstance(tell, Tell):
        return None
    lead_in = passage.typed(sentence.start, sentence.end).removesuffix(tell.message)
    message = Passage(tell.message, context.lexicon, context.effort)
    if not any(mark in lead_in for mark in ':"“'):
        is_reported = "ask" in lead_in.lower() and message.words[0] in ("if", "whether", "for")
        if is_reported or is_promise(passage, sentence.start):
            why = "these may not be the very words that you want sent"
            return questions.between([reading._replace(objection=why)])
    for at, word in enumerate(message.words):
        is_mark = word in SENTENCE_ENDS or word in _JOINS
        if is_mark and (orders := _orders_after(message, at, context)):
            shorter = message.typed(0, at + (word in (".", "!", "?")))
            cut = [Tell(o.whom, shorter) if isinstance(o, Tell) else o for o in reading.orders]
            return questions.between([Reading((*cut, *orders)), reading])
    return None


def _orders_after(passage: Passage, mark: int, context: Context) -> tuple[Order, ...]:
    """A message runs to the line's end, so an order after it would be shown to a rival."""
    start, word = mark + 1, passage.words[mark]
    if passage.words[start] == END:
        return ()
    sentence = read_sentence(passage, start, context, Reading(topic=Topic()))
    readings = sentence.readings or questions.respelt(passage, sentence, context)[1]
    orders = readings[0].orders if readings else ()
    named = suspicion.mentions(passage, start, sentence.end) - {"faction"}
    if "own" in named or word == ";" or any(isinstance(order, Tell) for order in orders):
        return orders
    is_for_the_turn = any(not isinstance(order, Immediate) for order in orders)
    is_marked = bool(named) or word in SENTENCE_ENDS
    return orders if is_for_the_turn and is_marked and not is_promise(passage, start) else ()
