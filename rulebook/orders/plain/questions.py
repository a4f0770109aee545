"""What to ask about a sentence that has no one reading, and which sentences are only chat."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from rulebook.orders import battle, campaign
from rulebook.orders.grammar import forms, parse_order
from rulebook.orders.immediate import Join, Tell
from rulebook.orders.names import Refusal
from rulebook.orders.plain import chores, english
from rulebook.orders.plain.context import Context, Reading
from rulebook.orders.plain.english import HEDGES, SMALL_WORDS
from rulebook.orders.plain.passage import Passage
from rulebook.orders.plain.phrasebook import phrasebook
from rulebook.orders.plain.sentences import Sentence, first_word, read_sentence, readings_from
from rulebook.orders.plain.slips import SHORTEST_MISSPELT, near
from rulebook.orders.plain.suspicion import (
    MAX_SEARCHED,
    addressed,
    mentions,
    opens_as_order,
    speaks_of_orders,
)
from rulebook.orders.syntax import Order
from rulebook.terms import ShipId, Stance
from rulebook.text.greetings import is_courtesy

Code = Literal[
    "ambiguous", "disagrees", "misspelt", "hedged", "malformed", "unclear", "unread", "refused"
]

_NOT_UNDERSTOOD = "this may be an order, but it was not understood"
_STILL_STANDING = "this was not understood, so your standing orders go on until you STOP them"
_ABOUT_A_CHORE = f"{_NOT_UNDERSTOOD}. STANDING lists your standing orders, and how to give them"
_MAX_OFFERED = 4
_FIGHTING = {"fight", "fights", "fighting", "battle", "combat", "run", "flee", "range", "risks"}
_HEDGE_NAMES = (
    (english.DENIAL, "it says not to"),
    (english.PAST, "it speaks of the past"),
    (english.CONDITION, "an order cannot have a condition or wait for a later turn"),
    (english.DOUBT, "it sounds unsure"),
)


class Question(NamedTuple):
    code: Code
    message: str
    readings: tuple[str, ...] = ()  # the likeliest, each a line that could be sent instead


def between(readings: list[Reading]) -> Question:
    """For a sentence that was read, but in two ways or with words that disagree."""
    if objection := readings[0].objection:
        return _asking("disagrees", objection, readings)
    return _asking("ambiguous", "it can be read in more than one way", readings)


def untaken(orders: tuple[Order, ...]) -> Question:
    """For a saved line in plain words, which would have been rewritten had it been taken."""
    return _asking("unclear", "this line was not taken as an order when it came", [Reading(orders)])


def hedged(words: Iterable[str], readings: list[Reading]) -> Question:
    found = set(words)
    why = next((why for hedges, why in _HEDGE_NAMES if hedges & found), "it sounds unsure")
    offered = _offered(readings)
    advice = f". If you do mean it, write {' or '.join(offered)}" if offered else ""
    return Question("hedged", f"nothing was done, since {why}{advice}", offered)


def about(passage: Passage, sentence: Sentence, context: Context) -> Question | None:
    """For a sentence with no reading. None if it is chat."""
    start, end = sentence.start, sentence.end
    words = passage.words[start:end]
    slip, mended = respelt(passage, sentence, context)
    if mended:
        return _asking("misspelt", f'"{slip}" is not known', mended)
    opening = min(first_word(passage, start), end)
    imperative = opens_as_order(passage, opening, end)
    is_chore = bool(chores.spoken_of(passage, start, end))
    if not (imperative or is_chore or speaks_of_orders(passage, start, end)):
        return _under_a_hedge(passage, start, end, context)
    likely = _likeliest(passage, start, end, context)
    if stops := [Reading((stop,)) for stop in chores.endings(passage, start, end)]:
        others = likely if HEDGES.isdisjoint(words) else []
        return _asking("unclear", _STILL_STANDING, others[:1] + stops)
    if not HEDGES.isdisjoint(words):
        return hedged(words, likely)
    if is_chore and not passage.typed(opening, opening + 1).isupper():
        return _asking("unclear", _ABOUT_A_CHORE, likely)
    if imperative and passage.words[opening].upper() in forms():
        complaint = _strict_complaint(passage, opening, end)
        if complaint and not (likely and passage.lexicon.in_game):
            return Question("malformed", complaint)
    code: Code = "malformed" if imperative else "unclear"
    return _asking(code, _NOT_UNDERSTOOD, likely)


def _under_a_hedge(passage: Passage, start: int, end: int, context: Context) -> Question | None:
    """ "If they attack: hold everything" names nothing, and is how a line in question is saved."""
    words = passage.words[start:end]
    heading = words[: words.index(":")] if ":" in words else []
    if HEDGES.isdisjoint(heading):
        return None
    readings = readings_from(passage, first_word(passage, start + len(heading) + 1), context)
    return hedged(heading, readings) if readings else None


def across(passage: Passage, chat: list[Sentence], context: Context) -> Question | None:
    """For sentences that are each chat, but name ships and a place between them."""
    names = set().union(*(mentions(passage, each.start, each.end) for each in chat))
    if not (passage.lexicon.in_game and "own" in names and "place" in names):
        return None
    return _asking("unclear", _NOT_UNDERSTOOD, _likeliest(passage, 0, chat[-1].end, context))


def _asking(code: Code, why: str, readings: list[Reading]) -> Question:
    offered = _offered(readings)
    return Question(code, why + hint(offered), offered)


def hint(offered: Sequence[str]) -> str:
    """The end of a question's message."""
    return f". Did you mean {' or '.join(offered)}?" if offered else ""


def _offered(readings: list[Reading]) -> tuple[str, ...]:
    lines = ("; ".join(map(str, reading.orders)) for reading in readings)
    return tuple(dict.fromkeys(line for line in lines if 0 < len(line) < 300))[:_MAX_OFFERED]


def _strict_complaint(passage: Passage, start: int, end: int) -> str:
    """What the strict grammar makes of it, or which name the writer has nothing of."""
    try:
        parse_order(passage.typed(start, end).rstrip(".;!"), passage.lexicon.kinds)
    except Refusal as refusal:
        complaint = str(refusal)
        if passage.lexicon.in_game and "needs quotes" in complaint:
            usage = complaint[complaint.index(". Write ") :]
            return f"{_unknown_words(passage, start + 1, end)}{usage}"
        return complaint
    return ""


def _unknown_words(passage: Passage, start: int, end: int) -> str:
    known = phrasebook(passage.lexicon.kinds).words | SMALL_WORDS
    strange: list[str] = []
    at = start
    while at < min(end, start + MAX_SEARCHED):
        names = passage.names(at)
        if not names and passage.words[at].isalpha() and passage.words[at] not in known:
            strange.append(passage.typed(at, at + 1)[:30])
        at = names[0][0] if names else at + 1
    if not strange:
        return "the order is not complete, or its words are in an order that is not understood"
    return f'"{" ".join(strange[:4])}" is not a name that you know'


def _likeliest(passage: Passage, start: int, end: int, context: Context) -> list[Reading]:
    """An order that lies inside the sentence, or else what its ships might be meant to do."""
    span = range(start, min(end, start + MAX_SEARCHED))
    if launches := _launches_at(passage, span):
        return launches
    verbs = phrasebook(passage.lexicon.kinds).verbs
    for at in span:
        may_open = passage.words[at] in verbs or passage.names(at)
        found = readings_from(passage, at, context) if may_open else []
        if found and found[0].orders != (Join(),):
            return found
    names = [name for at in span for _, name in passage.names(at)]
    places = [passage.lexicon.place_name(name.key) for name in names if name.noun == "place"]
    movers = [name for name in names if name.noun in ("fleet", "ship")]
    for after, tag in addressed(passage, start):
        if after < end:
            return [Reading((Tell(tag, passage.typed(after, end)),))]
    if not movers or campaign.Move not in passage.lexicon.kinds:
        return []
    ships = movers[0].key if movers[0].noun == "fleet" else (movers[0].key,)
    words = set(passage.words[start:end])
    if places:
        return [Reading((campaign.Move(ships, places[-1]),))]
    if words & english.DENIAL and words & {"move", "moving", "go", "going"}:
        return [Reading((campaign.Hold(ships),))]
    stances = get_args(Stance) if words & _FIGHTING else ()
    return [Reading((campaign.SetTactics(ships, stance),)) for stance in stances]


def _launches_at(passage: Passage, span: range) -> list[Reading]:
    """ "Launch Wyvern at Petrel" does not say whether it is missiles or fighters that go."""
    words = [passage.words[at] for at in span]
    if battle.Launch not in passage.lexicon.kinds or words[:1] != ["launch"] or "at" not in words:
        return []
    names = (name for at in span for _, name in passage.names(at))
    ids = list(dict.fromkeys(name.key for name in names if name.noun in ("ship", "enemy")))
    if len(ids) != 2:
        return []
    ship, target = ShipId(ids[0]), ids[1]
    return [
        Reading((battle.SalvoAtShip(ship, target),)),
        Reading((battle.Launch((ship,)), battle.Attack((ship,), target))),
    ]


def respelt(passage: Passage, sentence: Sentence, context: Context) -> tuple[str, list[Reading]]:
    """A word that may be a slip, and the readings that the sentence has with it mended."""
    lexicon, start, end = passage.lexicon, sentence.start, sentence.end
    named = mentions(passage, start, end)
    if end - start > MAX_SEARCHED or (is_courtesy(passage.typed(start, end)) and not named):
        return "", []
    book = phrasebook(lexicon.kinds)
    known = [lexicon.words]
    if end - start < 6 or not lexicon.in_game or named:
        known.append(book.words)
    for at in range(start, end):
        word = passage.words[at]
        is_known = word in book.words or word in lexicon.words or word in HEDGES
        if is_known or len(word) < SHORTEST_MISSPELT or not word.isalpha():
            continue
        for meant in sorted({meant for words in known for meant in near(word, words)}):
            text = f"{passage.typed(start, at)} {meant} {passage.typed(at + 1, end)}"
            readings = read_sentence(
                Passage(text, lexicon, context.effort), 0, context, Reading()
            ).readings
            # "Reddy" on a line of its own is more likely to be a signature.
            if readings and not (end - start == 1 and passage.typed(at, end).istitle()):
                return passage.typed(at, at + 1), readings
    return "", []
