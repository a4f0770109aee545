"""What to ask about a sentence that has no one reading, and which sentences are only chat."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rulebook.orders import campaign
from rulebook.orders.grammar import IN_ASSAULTS, forms, keywords_of, parse_order
from rulebook.orders.names import Refusal
from rulebook.orders.plain import english
from rulebook.orders.plain.english import HEDGES, SMALL_WORDS, stems
from rulebook.orders.plain.meaning import Context, Reading
from rulebook.orders.plain.passage import Passage
from rulebook.orders.plain.phrasebook import phrasebook
from rulebook.orders.plain.sentences import Sentence, first_word, read_sentence, readings_from
from rulebook.orders.plain.slips import is_slip, near
from rulebook.orders.plain.tokens import QUOTE
from rulebook.orders.terms import DASHES

Code = Literal[
    "ambiguous", "disagrees", "misspelt", "hedged", "malformed", "unclear", "unread", "refused"
]

_NOT_UNDERSTOOD = "this may be an order, but it was not understood"
_MOST_OFFERED = 4
_MOST_SEARCHED = 30  # tokens of one sentence
_SHORTEST_MISSPELT = 4
_ID = re.compile(rf"\b[A-Za-z]{{2,4}}[{DASHES}][0-9]{{1,6}}[A-Za-z]?\b")
_DETERMINERS = ("a", "an", "the", "my", "our", "them", "everything")
_ON_DECK = re.compile(r"\b(?:(?:group|party) (?:[ad] )?[0-9]|groups|marines|bridge)")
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
    if mended := _respelt(passage, sentence, context):
        return mended
    opening = min(first_word(passage, start), end)
    imperative = _opens_as_order(passage, opening, end)
    if not imperative and not _speaks_of_orders(passage, start, end):
        return None
    likely = _likeliest(passage, start, end, context)
    if not HEDGES.isdisjoint(words):
        return hedged(words, likely)
    if imperative and passage.words[opening].upper() in forms():
        complaint = _strict_complaint(passage, opening, end)
        if complaint and not (likely and passage.lexicon.in_game):
            return Question("malformed", complaint)
    code: Code = "malformed" if imperative else "unclear"
    return _asking(code, _NOT_UNDERSTOOD, likely)


def across(passage: Passage, chat: list[Sentence], context: Context) -> Question | None:
    """For sentences that are each chat, but name ships and a place between them."""
    names = set().union(*(_mentions(passage, each.start, each.end) for each in chat))
    if not (passage.lexicon.in_game and "own" in names and "place" in names):
        return None
    return _asking("unclear", _NOT_UNDERSTOOD, _likeliest(passage, 0, chat[-1].end, context))


def _asking(code: Code, why: str, readings: list[Reading]) -> Question:
    offered = _offered(readings)
    hint = f". Did you mean {' or '.join(offered)}?" if offered else ""
    return Question(code, why + hint, offered)


def _offered(readings: list[Reading]) -> tuple[str, ...]:
    lines = ("; ".join(map(str, reading.orders)) for reading in readings)
    return tuple(dict.fromkeys(line for line in lines if 0 < len(line) < 300))[:_MOST_OFFERED]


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
    while at < min(end, start + _MOST_SEARCHED):
        names = passage.names(at)
        if not names and passage.words[at].isalpha() and passage.words[at] not in known:
            strange.append(passage.typed(at, at + 1)[:30])
        at = names[0][0] if names else at + 1
    if not strange:
        return "the order is not complete, or its words are in an order that is not understood"
    return f'"{" ".join(strange[:4])}" is not a name that you know'


def _opens_as_order(passage: Passage, at: int, end: int) -> bool:
    """True of "Move Home to" and "BUILD stuff", and false of "Move fast" or "Land Rover Ltd"."""
    verb, rest = passage.words[at], passage.words[at + 1 : end]
    rest = [word for word in rest if word not in (".", ":", "!")]
    lexicon, typed = passage.lexicon, passage.typed(at, end)
    own_forms = forms(lexicon.kinds).get(verb.upper(), ())
    if verb.upper() in forms() and passage.typed(at, at + 1).isupper():
        shouted = typed.isupper() and rest and not _has_keyword(verb, rest)
        if not (shouted or typed.endswith(("!", "?")) or _is_small(passage, at + 1)):
            return True
    if not rest or verb not in phrasebook(lexicon.kinds).verbs:
        return False
    names = _mentions(passage, at + 1, end)
    if names & {"own", "enemy", "class"} and (lexicon.in_game or not _is_small(passage, at + 1)):
        return True
    if not any(" {" in form.syntax for form in own_forms) or len(rest) > 10:
        return False
    is_named = not _is_small(passage, at + 1)
    if not lexicon.in_game:
        return is_named and (rest[0].isdigit() or "fleet" in rest or _has_keyword(verb, rest))
    is_brief = len(rest) < 8 and "," not in rest and passage.words[at + 1] != ":"
    return _has_keyword(verb, rest) or (is_brief and (is_named or rest[0] in _DETERMINERS))


def _is_small(passage: Passage, at: int) -> bool:
    return passage.words[at] in SMALL_WORDS and passage.typed(at, at + 1).islower()


def _has_keyword(verb: str, words: list[str]) -> bool:
    keywords = [keyword.lower() for keyword in keywords_of(verb)]
    return any(
        word == keyword or (len(word) >= _SHORTEST_MISSPELT and is_slip(word, keyword))
        for word in words[:_MOST_SEARCHED]
        for keyword in keywords
    )


def _speaks_of_orders(passage: Passage, start: int, end: int) -> bool:
    """Whether it names the writer's ships or designs with a place or a verb, or the like."""
    lexicon, words = passage.lexicon, passage.words[start:end]
    names = _mentions(passage, start, end)
    verbs = phrasebook(lexicon.kinds).verbs
    found = {stem for word in set(words) for stem in stems(word) if stem in verbs}
    if not lexicon.in_game:
        return "own" in names and ("hex" in names or (bool(found) and "to" in words[1:-1]))
    if "faction" in names and found & {"tell", "message", "truce", "give", "ask", "write"}:
        return True
    if names & {"own", "class"}:
        is_subject = any(name.noun in ("ship", "fleet") for _, name in passage.names(start))
        aimed = is_subject and any(word == "to" or word.isdigit() for word in words)
        return bool(found or names & {"place", "hex", "enemy"}) or aimed
    is_sweeping = not {"all", "everything", "fleet", "ships", "yard", "shipyard"}.isdisjoint(words)
    if names & {"place", "enemy"}:
        return bool(found) or is_sweeping
    return bool(found & {"build", "scrap"}) and is_sweeping


def _mentions(passage: Passage, start: int, end: int) -> set[str]:
    """What sorts of thing are named. With no game, any id or quoted name is the writer's."""
    lexicon, words = passage.lexicon, passage.words[start:end]
    nouns: set[str] = {name.noun for at in range(start, end) for _, name in passage.names(at)}
    if nouns & {"fleet", "ship", "design"}:
        nouns.add("own")
    if any(re.fullmatch("0[0-9]{3}|[0-9]{2}0[0-9]|1[0-9]{3}", word) for word in words):
        nouns.add("hex")
    if lexicon.kinds is IN_ASSAULTS and _ON_DECK.search(" ".join(words)):
        nouns |= {"own", "hex"}
    if "home" in words and lexicon.home:
        nouns.add("hex")
    ids = [id.upper() for id in _ID.findall(passage.typed(start, end))]
    if any(id.startswith(lexicon.tag) for id in ids) or (QUOTE in words and not lexicon.in_game):
        nouns.add("own")
    return nouns


def _likeliest(passage: Passage, start: int, end: int, context: Context) -> list[Reading]:
    """An order that lies inside the sentence, or else a move of its ships to its last place."""
    span = range(start, min(end, start + _MOST_SEARCHED))
    verbs = phrasebook(passage.lexicon.kinds).verbs
    for at in span:
        may_open = passage.words[at] in verbs or passage.names(at)
        if may_open and (found := readings_from(passage, at, context)):
            return found
    names = [name for at in span for _, name in passage.names(at)]
    places = [passage.lexicon.place_name(name.key) for name in names if name.noun == "place"]
    movers = [name for name in names if name.noun in ("fleet", "ship")]
    if not places or not movers:
        return []
    ships = movers[0].key if movers[0].noun == "fleet" else (movers[0].key,)
    return [Reading((campaign.Move(ships, places[-1]),))]


def _respelt(passage: Passage, sentence: Sentence, context: Context) -> Question | None:
    """If it would read with one word mended, that is asked and not assumed."""
    lexicon, start, end = passage.lexicon, sentence.start, sentence.end
    if end - start > _MOST_SEARCHED:
        return None
    book = phrasebook(lexicon.kinds)
    known = [lexicon.words]
    if end - start < 6 or not lexicon.in_game or _mentions(passage, start, end):
        known.append(book.words)
    for at in range(start, end):
        word = passage.words[at]
        is_known = word in book.words or word in lexicon.words or word in HEDGES
        if is_known or len(word) < _SHORTEST_MISSPELT or not word.isalpha():
            continue
        for meant in sorted({meant for words in known for meant in near(word, words)}):
            text = f"{passage.typed(start, at)} {meant} {passage.typed(at + 1, end)}"
            readings = read_sentence(Passage(text, lexicon), 0, context, Reading()).readings
            # "Reddy" on a line of its own is more likely to be a signature.
            if readings and not (end - start == 1 and passage.typed(at, end).istitle()):
                return _asking("misspelt", f'"{passage.typed(at, at + 1)}" is not known', readings)
    return None
