"""Reading one line: each part of it is an order, a question back, or chat."""

import re
from typing import NamedTuple

from rulebook.orders.campaign import Build
from rulebook.orders.chronicle import is_chronicle_line
from rulebook.orders.enquiries import Enquiry
from rulebook.orders.grammar import keywords_of, order_if_any, parse_order, verb_of
from rulebook.orders.immediate import Also, Immediate
from rulebook.orders.names import Refusal, fold, matches
from rulebook.orders.new_ships import new_ships
from rulebook.orders.plain import english, overheard, questions, suspicion
from rulebook.orders.plain.answers import answer_in
from rulebook.orders.plain.context import Context, Reading, Topic
from rulebook.orders.plain.lexicon import Lexicon
from rulebook.orders.plain.passage import END, Passage, TooInvolved
from rulebook.orders.plain.questions import Question
from rulebook.orders.plain.sentences import Sentence, first_word, read_sentence
from rulebook.orders.plain.ships import only_one_named
from rulebook.orders.plain.strict import with_known_names
from rulebook.orders.syntax import Order

_LONGEST = 2500  # characters, which is room for the longest message
_TOO_INVOLVED = "the lines above were too involved, so this was not read. Write one order a line"
# A slip at one of these is best told its usage, and is no other order.
_ANSWER_OR_PROPOSAL = re.compile(
    r"(ACCEPT|DECLINE|WITHDRAW) OFFER [0-9]|VOTE (YES|NO)\b"
    "|PROPOSE (NEWCOMER|LAST|HANDICAP|ROLLBACK)"
)


class Part(NamedTuple):
    written: str
    order: Order | None = None
    question: Question | None = None
    verbatim: bool = False  # the strict grammar reads `written` as this order
    strict: bool = False  # it was in the strict form, though a name may have been spelt anew
    sayable: bool = False  # one player might say this to another, as with "I will stay at Sol"
    comment: str = ""  # from a # to the end of the line


def read_line(text: str, context: Context) -> list[Part]:
    strict = _strict_order(text)
    if strict and _may_name_a_fleet(strict, text, context.lexicon):
        strict = None
    if strict and (known := with_known_names(strict, context.lexicon)):
        return [Part(text, known, verbatim=fold(str(known)) == fold(str(strict)), strict=True)]
    as_strict = [Part(text, strict, verbatim=True, strict=True)]
    if not strict and is_chronicle_line(text) and verb_of(text).isupper():
        # Its text is meant for print or for a note, so nothing in it is read as an order.
        return [Part(text, question=Question("malformed", _complaint(text)))]
    if answer := answer_in(text, context.lexicon):
        if isinstance(answer, Question):
            return [Part(text, question=answer, sayable=True)]
        return [Part(text, answer)]
    if not strict and _ANSWER_OR_PROPOSAL.match(text):
        return [Part(text, question=Question("malformed", _complaint(text)))]
    if len(text) > _LONGEST:
        why = f"a line in plain words may have {_LONGEST:,} characters, not {len(text):,}"
        return as_strict if strict else [Part(text, question=Question("malformed", why))]
    try:
        parts = _plain_parts(Passage(text, context.lexicon, context.effort), context)
    except TooInvolved:
        return [Part(text, question=Question("ambiguous", _TOO_INVOLVED))]
    return as_strict if strict and [part.order for part in parts] == [strict] else parts


def _complaint(text: str) -> str:
    try:
        parse_order(text)
    except Refusal as refusal:
        inner = ". Inside the text, write each quote twice" if text.count('"') > 3 else ""
        return f"{refusal}{inner}"
    return "that is not a command here"


def _plain_parts(passage: Passage, context: Context) -> list[Part]:
    text = passage.text
    parts: list[Part] = []
    qualifiers: list[str] = []
    chat: list[Sentence] = []
    before, at = Reading(), 0
    while passage.words[at] != END:
        sentence = read_sentence(passage, at, context, before)
        found = _parts(passage, sentence, context)
        if len(sentence.readings) == 1 and found[0].order:
            before = sentence.readings[0]._replace(orders=(), remarks=())
        elif not found[0].order:
            named = () if found[0].question else only_one_named(passage, *sentence[:2])
            before = before._replace(topic=Topic(named))
            if suspicion.is_second_thought(words := passage.words[sentence.start : sentence.end]):
                qualifiers += words
        if found == [Part(found[0].written)]:
            chat.append(sentence)
        parts += found
        at = sentence.end
    orders = tuple(part.order for part in parts if part.order)
    if qualifiers and orders:
        sayable = all(part.sayable for part in parts if part.order)
        return [
            Part(text, question=questions.hedged(qualifiers, [Reading(orders)]), sayable=sayable)
        ]
    builds = [(o.design, o.place, o.fleet) for o in orders if isinstance(o, Build)]
    if len(set(builds)) < len(builds):  # "I need a scout. Build a Vedette."
        once = Reading(tuple({getattr(order, "design", order): order for order in orders}.values()))
        return [Part(text, question=questions.between([once, Reading(orders)]))]
    if len(chat) > 1 and (question := questions.across(passage, chat, context)):
        return [Part(text, question=question, sayable=True)]
    context.outcome = before
    if not any(part.order or part.question for part in parts):
        return [Part(text)]
    if len(parts) == 1:
        parts = [parts[0]._replace(written=text)]
    return [*parts[:-1], parts[-1]._replace(comment=text[passage.offset(at) :])]


def _may_name_a_fleet(order: Order, text: str, lexicon: Lexicon) -> bool:
    """In MOVE New Lancer TO Vega, a fleet may be called New Lancer."""
    ships = getattr(order, "ships", None) or getattr(order, "fleet", None)
    lots = filter(None, map(new_ships, ships)) if isinstance(ships, tuple) else ()
    names = (f"new {lot.design}" for lot in lots if f"1 new {fold(lot.design)}" not in fold(text))
    return any(fold(name) in fold(text) and matches(name, lexicon.fleets) for name in names)


def _strict_order(text: str) -> Order | None:
    if not (order := order_if_any(text)):
        return None
    verb, *rest = text.split()
    if rest and isinstance(order, Enquiry) and (text.endswith(":") or not verb.isupper()):
        return None  # "Fleet orders", "System failure"
    is_remark = len(rest) == 1 and rest[0] in english.SMALL_WORDS and not verb.isupper()
    if is_remark and isinstance(order, Immediate) and rest[0].upper() not in keywords_of(verb):
        return None  # "Help me", "Resign now"
    return order


def _parts(passage: Passage, sentence: Sentence, context: Context) -> list[Part]:
    start, end, readings = sentence
    written = passage.typed(start, end)
    question: Question | None
    if not readings:
        question = questions.about(passage, sentence, context)
        bare = passage.typed(first_word(passage, start), end).rstrip(".;!, ")
        if order := _left_to_the_rules(bare, question, context):
            return [Part(written, order)]
    elif len(readings) > 1 or readings[0].objection:
        question = questions.between(readings)
    else:
        question = overheard.doubt_about(passage, sentence, context)
    if not (question or readings):
        return [Part(written)]
    sayable = overheard.is_sayable(passage, sentence, question)
    if question:
        return [Part(written, question=question, sayable=sayable)]
    asides = [Part(remark.shown) for remark in readings[0].remarks if remark.shown]
    return [Part(written, order, sayable=sayable) for order in readings[0].orders] + asides


def _left_to_the_rules(text: str, question: Question | None, context: Context) -> Order | None:
    """A strict order that no phrasing reads. If a name in it is unknown, the rules will say so."""
    if not (order := _strict_order(text)):
        return None
    if question is None:
        # "Clear!" and "Name your price" are chat, but another game's order is worth refusing.
        words = text.split()
        is_wordy = len(words) > 2 and english.SMALL_WORDS.isdisjoint(words[1:2])
        return order if verb_of(text).isupper() or is_wordy or order == Also() else None
    is_plain = question.code == "hedged" or (question.code == "misspelt" and '"' not in text)
    return None if is_plain else order
