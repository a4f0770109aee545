"""The phrasings of one game, compiled, and indexed so that a line tries only a few of them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple, get_args

from rulebook.orders.battle import Escort, Prize
from rulebook.orders.grammar import Kinds
from rulebook.orders.plain import phrases, phrasings, plots, ships
from rulebook.orders.plain.english import ARTICLES, HEDGES
from rulebook.orders.plain.passage import Found, Passage, Reader
from rulebook.orders.plain.patterns import (
    Choice,
    Pattern,
    Sequence,
    Word,
    compile_pattern,
    first_words,
    listed,
)
from rulebook.orders.syntax import Order, term_for
from rulebook.orders.tabletop import TabletopCommand
from rulebook.orders.terms import ALL

_VERB_AND_SHIPS = re.compile(r"([\w/]+) \{(\w+):(ships|unsaid)\}(.*)", re.DOTALL)


class Phrasing(NamedTuple):
    kind: type[Order]
    pattern: Sequence
    first_words: frozenset[str] | None


class Phrasebook:
    def __init__(self, kinds: Kinds) -> None:
        self.verbs: set[str] = set()  # that an order can begin with
        self.words = frozenset(_words_in(phrasings.OPENING + phrasings.CLOSING))
        self._by_cue: dict[str, list[Phrasing]] = defaultdict(list)
        self._uncued: list[Phrasing] = []
        for kind in kinds:
            self.verbs.add(kind.verb().lower())
            for template in _templates(kind):
                pattern = compile_pattern(template, partial(_reader, kind))
                self._add(Phrasing(kind, pattern, first_words(pattern)))
                self.words |= _words_in(template)

    def for_words(self, words: list[str]) -> list[Phrasing]:
        """The phrasings that could match from the first of these words."""
        cued = {id(each): each for word in words for each in self._by_cue.get(word, ())}
        return [
            each
            for each in (*cued.values(), *self._uncued)
            if each.first_words is None or words[0] in each.first_words
        ]

    def _add(self, phrasing: Phrasing) -> None:
        first = phrasing.pattern.parts[0]
        if isinstance(first, Word | Choice):
            self.verbs |= _cues(first) - ARTICLES
        cues = next(filter(None, map(_cues, phrasing.pattern.parts)), frozenset())
        for cue in cues:
            self._by_cue[cue].append(phrasing)
        if not cues:
            self._uncued.append(phrasing)


phrasebook = cache(Phrasebook)


def _words_in(template: str) -> set[str]:
    """Its own words, and the keywords that its fields may hold."""
    return set(re.findall("[a-z]+", re.sub(r"\{\w+[:=][a-z_0-9,]*", "", template).lower()))


def _cues(pattern: Pattern) -> frozenset[str]:
    """Words of which any match must hold one. There may be none."""
    if isinstance(pattern, Word):
        return pattern.choices
    if isinstance(pattern, Sequence):
        return next(filter(None, map(_cues, pattern.parts)), frozenset())
    if isinstance(pattern, Choice) and not pattern.optional:
        each = [_cues(option) for option in pattern.options]
        return frozenset().union(*each) if all(each) else frozenset()
    return frozenset()


def _templates(kind: type[Order]) -> Iterator[str]:
    if kind in get_args(TabletopCommand):
        return
    own = phrasings.REWORDED.get(kind, [_from_syntax(kind)])
    for template in (*own, *phrasings.ALSO_WORDED.get(kind, ())):
        yield template
        if found := _VERB_AND_SHIPS.fullmatch(template):
            verbs, field, _, rest = found.groups()
            endings = "/".join(f"{verb}/{verb}s/{verb}es" for verb in verbs.split("/"))
            subject = f"{phrasings.BEFORE_SUBJECT} {{{field}:stated}} {phrasings.AFTER_SUBJECT}"
            yield f"{subject} {endings} {rest}"


def _from_syntax(kind: type[Order]) -> str:
    """Its optional parts may come in any order, and its first ship is whom it is for."""
    template = re.sub(r"\] \[", " | ", kind.syntax).replace("]", "]*")
    template = template.replace(" TARGET ", " [target/at/on/against] ")
    return template if kind is Prize else re.sub(r"^(\w+ \{\w+):ship\}", r"\1:ships}", template)


def _reader(kind: type[Order], field: str, phrase: str) -> Reader:
    if phrase == "ship":
        hostile = field in ("target", "targets", "ship") and kind is not Escort
        return ships.enemy_ship if hostile else ships.own_ship
    return _READERS.get(phrase) or phrases.strictly(term_for(kind, phrase))


def _greeted(passage: Passage, at: int) -> Iterator[Found]:
    """Whoever is greeted or signs, as in "Hi all" or "Thanks, Wick"."""
    word = passage.words[at]
    is_someone = passage.typed(at, at + 1).istitle() or word in ("all", "there", "everyone")
    if is_someone and word not in HEDGES and not passage.names(at):
        yield at + 1, None


def _home(passage: Passage, at: int) -> Iterator[Found]:
    if passage.words[at] == "home" and passage.lexicon.home:
        yield at + 1, passage.lexicon.place_name(passage.lexicon.home)


def _known_fleet(passage: Passage, at: int) -> Iterator[Found]:
    yield from passage.named(at, "fleet")
    if passage.quotation(at) and not passage.names(at):
        yield at + 1, passage.quotation(at)


def _deck_groups(passage: Passage, at: int) -> Iterator[Found]:
    """In an assault: "everyone", "all groups" or "groups 1 and 2"."""
    if passage.words[at] in ("all", "everyone", "everybody"):
        yield passage.past(at + 1, ("groups", "marines")), ALL
    yield from passage.read(listed(_deck_group), at)


def _deck_group(passage: Passage, at: int) -> Iterator[Found]:
    start = passage.past(passage.past(at, ("group", "groups")), ("a", "d"))
    yield from phrases.number(passage, start)


_READERS: dict[str, Reader] = {
    "aside": phrases.aside,
    "audience": phrases.audience,
    "deck_groups": _deck_groups,
    "enemy_ship": ships.enemy_ship,
    "fighters": phrases.fighters,
    "fleet": phrases.fleet,
    "fleet_or_new_name": phrases.fleet_or_new_name,
    "greeted": _greeted,
    "groups": _deck_groups,
    "hex": phrases.hexes,
    "home": _home,
    "known_fleet": _known_fleet,
    "lot": phrases.lot,
    "message": phrases.message,
    "name": phrases.one_word,
    "new_name": phrases.new_name,
    "number": phrases.number,
    "own_ship": ships.own_ship,
    "place": phrases.place,
    "plot": plots.plot,
    "ships": ships.subject,
    "stated": ships.stated_subject,
    "tag": phrases.faction,
    "this_turn": phrases.this_turn,
    "unsaid": lambda _, at: [(at, (ships.UNSAID,))],
}

OPENING, JOINING, CLOSING = (
    compile_pattern(template, partial(_reader, Order))
    for template in (phrasings.OPENING, phrasings.JOINING, phrasings.CLOSING)
)
