"""The phrasings of one game, compiled, and indexed so that a line tries only a few of them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple, get_args

from rulebook.orders.bargains import BargainCommand
from rulebook.orders.battle import Escort, Prize
from rulebook.orders.chronicle import ChronicleCommand
from rulebook.orders.enquiries import Enquiry
from rulebook.orders.grammar import Kinds
from rulebook.orders.immediate import Ready, SkipBattles, Unready
from rulebook.orders.plain import diplomacy, one_ship, phrases, phrasings, plots, remarks, ships
from rulebook.orders.plain.english import ARTICLES, HEDGES, IRREGULAR, SMALL_WORDS, UNFINISHED
from rulebook.orders.plain.passage import Found, Passage, Reader
from rulebook.orders.plain.patterns import (
    LIST_SEPARATORS,
    AnyOrder,
    Sequence,
    Verb,
    compile_pattern,
    cues,
    ends,
    first_words,
    listed,
    within,
)
from rulebook.orders.plain.phrasings import padding
from rulebook.orders.proposals import ProposalCommand
from rulebook.orders.syntax import Order, term_for
from rulebook.orders.tabletop import TabletopCommand
from rulebook.orders.terms import ALL

_VERB_AND_SHIPS = re.compile(r"([\w/]+) \{(\w+):(ships|unsaid)\}(.*)", re.DOTALL)
_ASKING = ("fleet", "ship", "system", "standing", "show", "send", "resend")

# FLEET, NOTE, SHARE, SKIP and the like are everyday words, and a line with one is seldom an order.
_UNTELLING = Enquiry | ChronicleCommand | BargainCommand | ProposalCommand | SkipBattles


class Phrasing(NamedTuple):
    kind: type[Order]
    pattern: Sequence
    first_words: frozenset[str] | None
    cues: list[frozenset[str]]


class Phrasebook:
    def __init__(self, kinds: Kinds) -> None:
        self.verbs: set[str] = set()  # that an order can begin with
        self.words = frozenset(_words_in(padding.OPENING + padding.FILLER + padding.CLOSING))
        self._phrasings: list[Phrasing] = []
        self._by_cue: dict[str, list[int]] = defaultdict(list)  # under "" are those with no cue
        for kind in kinds:
            if not issubclass(kind, _UNTELLING):
                self.verbs.add(kind.verb().lower())
            for template in _templates(kind):
                pattern = compile_pattern(template, partial(_reader, kind))
                self._add(Phrasing(kind, pattern, first_words(pattern), cues(pattern)))
                self.words |= _words_in(template)

    def for_words(self, words: set[str]) -> list[Phrasing]:
        """The phrasings that could match among these words, in the order of their table."""
        cued = {n for word in words for n in self._by_cue.get(word, ())}
        likely = (self._phrasings[n] for n in sorted(cued.union(self._by_cue[""])))
        return [each for each in likely if not any(map(words.isdisjoint, each.cues))]

    def _add(self, phrasing: Phrasing) -> None:
        if not issubclass(phrasing.kind, Ready | Unready | _UNTELLING):
            self.verbs |= _verbs(phrasing.pattern) - ARTICLES - SMALL_WORDS
        for cue in min(phrasing.cues, key=_commonness, default=[""]):
            self._by_cue[cue].append(len(self._phrasings))
        self._phrasings.append(phrasing)


def _commonness(cue: frozenset[str]) -> int:
    return sum(word in UNFINISHED or word.startswith("<") for word in cue)


phrasebook = cache(Phrasebook)


def _words_in(template: str) -> set[str]:
    """Its own words, and the keywords that its fields may hold."""
    return set(re.findall("[a-z]+", re.sub(r"\{\w+[:=][a-z_0-9,]*", "", template).lower()))


def _verbs(pattern: Sequence) -> frozenset[str]:
    """The words that it can begin with, or if its parts come in any order, its main verbs."""
    first = pattern.parts[0]
    if not isinstance(first, AnyOrder):
        return (first_words(first) or frozenset()) if cues(first) else frozenset()
    verbs = (each for part in first.needed for each in within(part) if isinstance(each, Verb))
    return frozenset().union(*(verb.infinitives for verb in verbs))


def _templates(kind: type[Order]) -> Iterator[str]:
    if kind in get_args(TabletopCommand):
        return
    own = phrasings.REWORDED.get(kind, [_from_syntax(kind)])
    for template in (*own, *phrasings.ALSO_WORDED.get(kind, ())):
        yield template
        if found := _VERB_AND_SHIPS.fullmatch(template):
            verbs, field, _, rest = found.groups()
            endings = "/".join(f"{verb}/{verb}s/{verb}es" for verb in verbs.split("/"))
            subject = f"{padding.BEFORE_SUBJECT} {{{field}:stated}} {padding.AFTER_SUBJECT}"
            yield f"{subject} {endings} {rest}"


def _from_syntax(kind: type[Order]) -> str:
    """Its optional parts may come in any order, and its first ship is whom it is for."""
    template = re.sub(r"\] \[", " | ", kind.syntax).replace("]", "]*")
    template = template.replace(" TARGET ", " [target/at/on/against] ")
    return template if kind is Prize else re.sub(r"^(\w+ \{\w+):ship\}", r"\1:ships}", template)


def _reader(kind: type[Order], field: str, phrase: str) -> Reader:
    if phrase == "ship":
        hostile = field in ("target", "targets", "ship") and kind is not Escort
        return one_ship.enemy_ship if hostile else one_ship.own_ship
    return _READERS.get(phrase) or phrases.strictly(term_for(kind, phrase))


def _greeted(passage: Passage, at: int) -> Iterator[Found]:
    """Whoever is greeted or signs, as in "Hi all" or "Thanks, Wick"."""
    word = passage.words[at]
    is_someone = passage.typed(at, at + 1).istitle() or word in ("all", "there", "everyone")
    if is_someone and word not in HEDGES and not passage.names(at):
        yield at + 1, None


def _filler(passage: Passage, at: int) -> list[Found]:
    """It stops short of "I can" and "we should", which only think aloud."""
    words, found = passage.words, ends(_FILLER, passage, at)
    musing = (n for n in range(max(at, 1), found[0]) if words[n] in ("can", "should"))
    last = next((n for n in musing if words[n - 1] in ("i", "we") and words[n + 1] != "like"), None)
    return [(end, None) for end in found if last is None or end <= last]


def _before_verb(passage: Passage, at: int) -> list[Found]:
    """After "is", since "Wyvern is going" gives an order and "Wyvern is scrap" does not."""
    word = passage.words[passage.past(at, ("now", "hereby", "also", "just", "all", "both"))]
    is_verb = word.endswith(("ing", "ed")) or word in ("to", "off", "happy", "glad", *IRREGULAR)
    return [(at, None)] * (is_verb and word != "balanced")


def _firmly(passage: Passage, at: int) -> list[Found]:
    trails_off = passage.text[passage.offset(at) :] in (",", "…", "..", "...")
    return [(at, True)] if passage.lexicon.in_game and not trails_off else []


def _whole_line(passage: Passage, at: int) -> Iterator[Found]:
    """As in "Fleet Hounds", and not in "Fleet Hounds: hold" or "I love ship Wyvern"."""
    rest = set(passage.words[at : len(passage.tokens)])
    if passage.words[0] in _ASKING and rest <= {".", "?", "please"}:
        yield len(passage.tokens), None


def _home_hex(passage: Passage, at: int) -> Iterator[Found]:
    if passage.words[at] == "home" and passage.lexicon.home:
        yield at + 1, passage.lexicon.home


def _home(passage: Passage, at: int) -> Iterator[Found]:
    yield from ((end, passage.lexicon.place_name(hex)) for end, hex in _home_hex(passage, at))


def _known_place(passage: Passage, at: int) -> Iterator[Found]:
    """Where a fleet may stand too, so that a name in quotes must not pass for a system's."""
    yield from ((end, passage.lexicon.place_name(hex)) for end, hex in phrases.hexes(passage, at))


def _it(passage: Passage, at: int) -> Iterator[Found]:
    yield from (each for each in passage.read(ships.stated_subject, at) if each[1] == (ships.IT,))


def _deck_groups(passage: Passage, at: int) -> Iterator[Found]:
    """In an assault: "everyone", "all groups" or "groups 1 and 2"."""
    if passage.words[at] in ("all", "everyone", "everybody"):
        yield passage.past(at + 1, ("groups", "marines")), ALL
    yield from passage.read(listed(_deck_group), at)


def _deck_group(passage: Passage, at: int) -> Iterator[Found]:
    start = passage.past(passage.past(at, ("group", "groups")), ("a", "d"))
    yield from phrases.number(passage, start)


_READERS: dict[str, Reader] = {
    "any_verb": phrases.any_verb,
    "aside": remarks.aside,
    "audience": diplomacy.audiences,
    "before_verb": _before_verb,
    "counted_lot": phrases.counted_lot,
    "deck_groups": _deck_groups,
    "enemy_ship": one_ship.enemy_ship,
    "fighters": phrases.fighters,
    "filler": _filler,
    "firmly": _firmly,
    "fleet": phrases.fleet,
    "fleet_or_new_name": phrases.fleet_or_new_name,
    "goods": diplomacy.goods,
    "present": diplomacy.present,
    "greeted": _greeted,
    "groups": _deck_groups,
    "hex": phrases.hexes,
    "home": _home,
    "home_hex": _home_hex,
    "it": _it,
    "joined": lambda passage, at: [(at, at > 0 and passage.words[at - 1] in LIST_SEPARATORS)],
    "kind_of_ship": phrases.design,
    "known_place": _known_place,
    "lot": phrases.lot,
    "message": diplomacy.message,
    "name": phrases.one_word,
    "new_name": phrases.new_name,
    "nothing": lambda _, at: [(at, remarks.Remark(1))],
    "not_for_now": lambda passage, at: [(at, None)] * (passage.words[at + 1] != "now"),
    "number": phrases.number,
    "others": lambda _, at: [(at, (ships.Selection(ALL, quantity=ships.THE_OTHERS),))],
    "own_ship": one_ship.own_ship,
    "place": phrases.place,
    "plot": plots.plot,
    "proper_name": phrases.proper_name,
    "purpose": remarks.purpose,
    "reason": remarks.reason,
    "ships": ships.subject,
    "stated": ships.stated_subject,
    "stop": lambda passage, at: [(at, None)] * passage.ends_sentence(at),
    "tag": diplomacy.faction,
    "this_turn": phrases.this_turn,
    "unnamed": remarks.unnamed,
    "unsaid": lambda _, at: [(at, (ships.UNSAID,))],
    "whole_line": _whole_line,
}

OPENING, TAKING, _FILLER, JOINING, CLOSING = (
    compile_pattern(template, partial(_reader, Order))
    for template in (
        padding.OPENING,
        padding.TAKING,
        padding.FILLER,
        padding.JOINING,
        padding.CLOSING,
    )
)
