"""Reading one line: each part of it is an order, a question back, or chat."""

from dataclasses import replace
from typing import NamedTuple

from rulebook.orders.grammar import keywords_of, order_if_any, verb_of
from rulebook.orders.immediate import Also, Immediate, Ready, Tell
from rulebook.orders.names import fold
from rulebook.orders.plain import english, questions
from rulebook.orders.plain.meaning import Context, Reading
from rulebook.orders.plain.passage import END, Passage
from rulebook.orders.plain.questions import Question
from rulebook.orders.plain.sentences import Sentence, first_word, is_first_person, read_sentence
from rulebook.orders.plain.strict import with_known_names
from rulebook.orders.syntax import Order

_LONGEST = 2500  # characters, which is room for the longest message

# A sentence that opens so may take back or qualify the orders beside it.
_SECOND_THOUGHTS = frozenset(
    "if unless provided assuming depending otherwise except only or maybe perhaps actually wait"  # noqa: SIM905
    " scratch cancel ignore forget kidding joking not no never".split()
)


class Part(NamedTuple):
    written: str
    order: Order | None = None
    question: Question | None = None
    verbatim: bool = False  # the strict grammar reads `written` as this order
    narrated: bool = False  # it was put as "I will …", which a message might say as well
    comment: str = ""  # from a # to the end of the line


def read_line(text: str, context: Context) -> list[Part]:
    strict = _strict_order(text)
    if strict and (known := with_known_names(strict, context.lexicon)):
        return [Part(text, known, verbatim=fold(str(known)) == fold(str(strict)))]
    if len(text) > _LONGEST:
        why = f"a line in plain words may have {_LONGEST:,} characters, not {len(text):,}"
        return [Part(text, strict, None if strict else Question("malformed", why), bool(strict))]
    passage = Passage(text, context.lexicon)
    parts: list[Part] = []
    qualifiers: list[str] = []
    chat: list[Sentence] = []
    before, at = Reading(subject=context.subject), 0
    while passage.words[at] != END:
        sentence = read_sentence(passage, at, context, before)
        found = _parts(passage, sentence, context)
        if len(sentence.readings) == 1 and found[0].order:
            before = sentence.readings[0]._replace(orders=())
        elif not found[0].order:
            before = before._replace(subject=())
            if _is_second_thought(passage, sentence):
                qualifiers += passage.words[sentence.start : sentence.end]
        if found == [Part(found[0].written)]:
            chat.append(sentence)
        parts += found
        at = sentence.end
    orders = tuple(part.order for part in parts if part.order)
    if qualifiers and orders:
        return [Part(text, question=questions.hedged(qualifiers, [Reading(orders)]))]
    if len(chat) > 1 and (question := questions.across(passage, chat, context)):
        return [Part(text, question=question)]
    context.picked |= before.picked
    if not any(part.order or part.question for part in parts):
        return [Part(text)]
    if len(parts) == 1:
        parts = [parts[0]._replace(written=text, verbatim=bool(strict) and orders == (strict,))]
    return [*parts[:-1], parts[-1]._replace(comment=text[passage.offset(at) :])]


def is_one_sentence_of_orders(text: str, context: Context) -> bool:
    if len(text) > _LONGEST:
        return False
    passage = Passage(text, context.lexicon)
    _, end, readings = read_sentence(passage, 0, replace(context), Reading(subject=context.subject))
    return bool(readings) and passage.words[end] == END


def _strict_order(text: str) -> Order | None:
    if not (order := order_if_any(text)):
        return None
    verb, *rest = text.split()
    is_remark = len(rest) == 1 and rest[0] in english.SMALL_WORDS and not verb.isupper()
    if is_remark and isinstance(order, Immediate) and rest[0].upper() not in keywords_of(verb):
        return None  # "Help me", "Resign now"
    return order


def _parts(passage: Passage, sentence: Sentence, context: Context) -> list[Part]:
    written, readings = passage.typed(sentence.start, sentence.end), sentence.readings
    if len(readings) == 1 and not readings[0].objection:
        if swallowed := _order_in_message(readings[0], context):
            return [Part(written, question=swallowed)]
        narrated = is_first_person(passage, sentence.start)
        return [Part(written, order, narrated=narrated) for order in readings[0].orders]
    if readings:
        return [Part(written, question=questions.between(readings))]
    question = questions.about(passage, sentence, context)
    bare = passage.typed(first_word(passage, sentence.start), sentence.end).rstrip(".;!, ")
    if order := _left_to_the_rules(bare, question, context):
        return [Part(written, order)]
    return [Part(written, question=question)]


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


def _order_in_message(reading: Reading, context: Context) -> Question | None:
    """A message runs to the line's end, so an order after it would be shown to a rival."""
    *others, last = reading.orders
    if not isinstance(last, Tell):
        return None
    passage = Passage(last.message, context.lexicon)
    for at, word in enumerate(passage.words[:200]):
        if word not in english.SENTENCE_ENDS or passage.words[at + 1] == END:
            continue
        sentence = read_sentence(passage, at + 1, context, Reading())
        orders = [order for each in sentence.readings[:1] for order in each.orders]
        meant = [
            o for o in orders if not isinstance(o, Immediate) or (word == ";" and o == Ready())
        ]
        if meant and not is_first_person(passage, at + 1):
            shorter = Tell(last.whom, passage.typed(0, at + (word != ";")))
            return questions.between([Reading((*others, shorter, *orders)), reading])
    return None


def _is_second_thought(passage: Passage, sentence: Sentence) -> bool:
    words = passage.words[sentence.start : sentence.end]
    opening = [word for word in words if word not in ("but", "just", "oh", "um", "(", ",")]
    return bool(opening) and opening[0] in _SECOND_THOUGHTS
