"""Telling words that may be an order, or may take one back, from chat."""

import re

from rulebook.orders.bargains import BargainCommand
from rulebook.orders.enquiries import ENQUIRY_VERBS
from rulebook.orders.grammar import IN_ASSAULTS, forms, keywords_of
from rulebook.orders.plain.english import NUMBERS, SMALL_WORDS, stems, words_of
from rulebook.orders.plain.one_ship import ID
from rulebook.orders.plain.passage import Passage
from rulebook.orders.plain.phrasebook import phrasebook
from rulebook.orders.plain.slips import SHORTEST_MISSPELT, is_slip
from rulebook.orders.plain.tokens import QUOTE
from rulebook.text.greetings import is_courtesy

MAX_SEARCHED = 30  # tokens of one sentence

_ID = re.compile(rf"\b{ID.pattern}")
_DETERMINERS = ("a", "an", "the", "my", "our", "them", "everything")
_ON_DECK = re.compile(
    r"\b(?:(?:group|party|squad|team) (?:[ad] )?[0-9]|groups|marines|bridge|(?:to|at) [a-z] [0-9])"
)
_STEERING = re.compile(
    r"\b(?:port|starboard|turn (?:left|right)|speed|accelerate|decelerate|fire at)\b"
)
# Tactics and gifts need name nothing: "set them to cautious", "bung them 10 RP".
_SETTINGS = re.compile(
    r"\b(?:(?:they|them|it|all|fleets?|go) .*(?:aggressive|balanced|cautious|evade|retreat)"
    r"|(?:battles|fights|control|command) .*(?:myself|manually|by hand|auto)"
    r"|(?:let the computer|command) .*(?:battle|fight)|(?:give|send|pay|them|with) [0-9]+ rp"
    r"|(?:^|they |they can )(?:be|stay|hold) (?:aggressive|cautious|put|position|there)"
    r"|pass on to the (?:gm|moderator)|let .*(?:gm|moderator|players|everyone) know)"
)


_PROVISO = re.compile(r"(?:but )?(?:only if|unless|provid(?:ed|ing)|assuming|(?:as|so) long as)\b")
_DIPLOMACY = words_of(
    """tell message truce peace ceasefire give ask write let rp offer propose say war alliance
    deal accept"""
)
_SWEEPING = words_of("all everything everyone fleet fleets ships yard shipyard")
_WISHES = words_of("please pls kindly more another couple want need like accept should must")
_REPORTS = words_of("is was are were did had has got looks seems what why how thanks sorry")
# A sentence that opens so may take back or qualify the orders beside it.
_SECOND_THOUGHTS = words_of(
    "if unless provided assuming depending otherwise except only or maybe perhaps actually wait"
    " scratch cancel ignore forget kidding joking not no never without tbc tentative"
)
_UNSAYING = words_of(
    "no not dont scratch scrap cancel ignore forget kidding joking mind next later was"
)
_ROUND_UNSAYING = words_of(
    "actually on second thought thoughts do that this it one last line order the turn but just oh"
    " um wait never please sorry ive i changed my only bother , . ! - ( )"
)


def is_second_thought(words: list[str]) -> bool:
    """Whether a sentence may qualify the orders on its line."""
    opening = [word for word in words if word not in ("but", "just", "oh", "um", "(", ",")]
    return (bool(opening) and opening[0] in _SECOND_THOUGHTS) or _takes_back(words)


def qualifies_above(passage: Passage) -> bool:
    """Whether a line that is no order may take back, or put a condition on, the one above."""
    opening = " ".join(passage.words[:3])
    return bool(_PROVISO.match(opening)) or _takes_back(passage.words[: len(passage.tokens)])


def _takes_back(words: list[str]) -> bool:
    """Whether it says nothing but "Actually no, don't" or "Do this next turn"."""
    return not _UNSAYING.isdisjoint(words) and set(words) <= _UNSAYING | _ROUND_UNSAYING


def opens_as_order(passage: Passage, at: int, end: int) -> bool:
    """True of "Move Home to" and "BUILD stuff", and false of "Move fast" or "Land Rover Ltd"."""
    verb, rest = passage.words[at], passage.words[at + 1 : end]
    rest = [word for word in rest if word not in (".", ":", "!")]
    lexicon, typed = passage.lexicon, passage.typed(at, end)
    if verb.upper() in ENQUIRY_VERBS and not rest and typed.endswith(":"):
        return False  # These verbs are nouns too, and so make headings.
    # NOTE opens more remarks than commands, and `read_line` has already taken any that is one.
    order_verb = "" if verb == "note" else verb.upper()
    own_forms = forms(lexicon.kinds).get(order_verb, ())
    if order_verb in forms() and passage.typed(at, at + 1).isupper():
        shouted = typed.isupper() and rest and not _has_keyword(verb, rest)
        if not (shouted or typed.endswith(("!", "?")) or _is_small(passage, at + 1)):
            return True
    if not rest or verb not in phrasebook(lexicon.kinds).verbs:
        return False
    names = mentions(passage, at + 1, end)
    if names & {"own", "enemy", "class"} and (lexicon.in_game or not _is_small(passage, at + 1)):
        return True
    if not any(" {" in form.syntax for form in own_forms) or len(rest) > 10:
        return False
    if all(issubclass(form, BargainCommand) for form in own_forms):
        return _has_keyword(verb, rest[:2])  # "Accept my apologies" is no slip at ACCEPT OFFER.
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
        word == keyword or (len(word) >= SHORTEST_MISSPELT and is_slip(word, keyword))
        for word in words[:MAX_SEARCHED]
        for keyword in keywords
    )


def speaks_of_orders(passage: Passage, start: int, end: int) -> bool:
    """Whether it names the writer's ships or designs with a place or a verb, or the like."""
    lexicon, words = passage.lexicon, passage.words[start:end]
    names = mentions(passage, start, end)
    verbs = phrasebook(lexicon.kinds).verbs
    plain = {word for at, word in enumerate(words, start) if not passage.names(at)}
    found = {stem for word in plain for stem in stems(word) if stem in verbs}
    if not lexicon.in_game:
        return "own" in names and ("hex" in names or (bool(found) and "to" in words[1:-1]))
    if words[0] in ("why", "what", "who", "how", "where") and "own" not in names:
        return False
    if addressed(passage, start):
        return True
    if "faction" in names and not _DIPLOMACY.isdisjoint(words):
        return True
    is_sweeping = not _SWEEPING.isdisjoint(words)
    if names & {"own", "class"} and (found or names & {"place", "hex", "enemy"}):
        return True
    if names & {"place", "enemy"} and (found or is_sweeping):
        return True
    if any(word == "to" and passage.named(at, "place") for at, word in enumerate(words, start + 1)):
        return True
    if is_sweeping and (found & {"build", "scrap"} or (found and "hex" in names)):
        return True
    if _SETTINGS.search(" ".join(words)):
        return True
    if lexicon.enemies and _STEERING.search(" ".join(words)):
        return True
    return _is_bidding(passage, start, end, names)


def addressed(passage: Passage, at: int) -> list[tuple[int, str]]:
    """Where the words begin, and for which faction, as in "BOR: you were warned"."""
    named = passage.named(at, "faction")
    return [(end + 1, tag) for end, tag in named if passage.words[end] in (":", "-")]


def _is_bidding(passage: Passage, start: int, end: int, names: set[str]) -> bool:
    """With a verb that no phrasing has, as in "Disband First Fleet", or with none."""
    words = passage.words[start:end]
    is_wished = not _WISHES.isdisjoint(words)
    is_report = "?" in words or not _REPORTS.isdisjoint(words)
    if not is_wished and (is_report or is_courtesy(passage.typed(start, end))):
        return False
    is_counted = any(word in NUMBERS or word.isdigit() for word in words)
    if ("class" in names and is_counted) or (is_wished and ("class" in names or "truce" in words)):
        return True
    # A name by itself is a heading or a signature.
    is_name = any(last >= end - (words[-1] in ".:!") for last, _ in passage.names(start))
    return bool(names & {"own", "enemy"}) and not is_name and words[-1] != ":"


def mentions(passage: Passage, start: int, end: int) -> set[str]:
    """What sorts of thing are named. With no game, any id or quoted name is the writer's."""
    lexicon, words = passage.lexicon, passage.words[start:end]
    nouns = passage.nouns(start, end)
    if nouns & {"fleet", "ship", "design"}:
        nouns.add("own")
    if any(re.fullmatch("0[0-9]{3}|[0-9]{2}0[0-9]|1[0-9]{3}", word) for word in words):
        nouns.add("hex")
    if lexicon.kinds is IN_ASSAULTS and _ON_DECK.search(" ".join(words)):
        nouns |= {"own", "hex"}
    if "hex" in words and "hex" in nouns:
        nouns.add("place")
    if "home" in words and lexicon.home:
        nouns.add("hex")
    ids = [id.upper() for id in _ID.findall(passage.typed(start, end))]
    if any(id.startswith(lexicon.tag) for id in ids) or (QUOTE in words and not lexicon.in_game):
        nouns.add("own")
    return nouns
