"""Readers of the phrases that fill an order's fields: numbers, places, designs, names, messages."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rulebook.orders.names import Refusal
from rulebook.orders.plain.english import (
    ARTICLES,
    ASKING,
    FLEET_WORDS,
    HEDGES,
    HOMES,
    NUMBERS,
    SMALL_WORDS,
    present_forms,
    stems,
    words_of,
)
from rulebook.orders.plain.lexicon import Noun
from rulebook.orders.plain.passage import END, Disputed, Found, Passage, Reader
from rulebook.orders.plain.slips import is_slip
from rulebook.orders.plain.tokens import QUOTE, spellings
from rulebook.orders.terms import WORD_END, Term
from rulebook.ships.races.common import FIGHTER_COSTS

_LONGEST_NAME = 10  # in tokens
_ABBREVIATION = 3  # the letters in "St." or "Adm.", whose stop does not end a name
_BEFORE_NAMES = ("to", "as", "into", "called", "named", "with")
_AFTER_NAMES = words_of(
    """, : ( and then please pls with this instead thanks from of out using consisting containing
    but because since so after lol"""
)
# In small letters, these begin a new thought, or show that "call" means "summon".
_NOT_IN_NAMES = HEDGES | words_of("but because since so it them home back from out")
_KINDS_OF_NEW = ("x", "more", "new", "extra", "single", "further", "additional", "cheap", "little")
_PAST_GOING = words_of(
    "got came ran fell flew made took led brought drove gave lost held kept stood"
)
_NOT_GOING = (HEDGES | SMALL_WORDS | ASKING).union(
    *map(present_forms, words_of("stop avoid refuse keep look stand stay hold give count lead be"))
) | words_of("isnt arent wasnt mustnt ought nearly almost halfway nearer far close")


class Lot(NamedTuple):
    quantity: int
    design: str


def number(passage: Passage, at: int) -> Iterator[Found]:
    word = passage.words[at]
    if re.fullmatch("[0-9]{1,6}", word):
        yield at + 1, int(word)
    elif word in NUMBERS:
        yield at + 1, NUMBERS[word]


def count(passage: Passage, at: int) -> Iterator[Found]:
    """Such as "2", "2x", "two more", "a" or "a pair of"."""
    words = passage.words
    counts = list(number(passage, at))
    if words[at] in ("a", "an", "another"):
        counts = [(at + 1, 1), *number(passage, at + 1)]
        if words[at + 1] in ("pair", "couple"):
            counts = [(passage.past(at + 2, ["of"]), 2)]
    if words[at : at + 3] == ["half", "a", "dozen"]:
        counts = [(at + 3, 6)]
    for end, value in counts:
        yield end, value
        if words[end] in _KINDS_OF_NEW:
            yield passage.past(end + 1, _KINDS_OF_NEW), value


def this_turn(passage: Passage, at: int) -> Iterator[Found]:
    """The number of the turn that is being played."""
    for end, value in number(passage, at):
        if passage.lexicon.turn in (value, None):
            yield end, value


def place(passage: Passage, at: int) -> Iterator[Found]:
    """A system's name, or else a hex. A name and a hex together must be the same place."""
    lexicon = passage.lexicon
    for end, hex in hexes(passage, at):
        name = lexicon.place_name(hex)
        yield end, name
        opened = passage.words[end] == "("
        for last, other in hexes(passage, passage.past(end, ("(", "at", "in"))):
            if opened and passage.words[last] != ")":
                continue
            if other == hex or not lexicon.in_game:
                yield last + opened, name
            elif opened:
                why = f"{name} is not {passage.typed(end + 1, last)}"
                yield from ((last + 1, Disputed(lexicon.place_name(h), why)) for h in (hex, other))
    if not passage.named(at, "place") and not passage.words[at].isdigit():
        yield from unknown_name(passage, at)


def hexes(passage: Passage, at: int) -> Iterator[tuple[int, str]]:
    words, home = passage.words, passage.lexicon.home
    named = passage.named(at, "place")
    start = passage.past(at, ARTICLES)
    if home and not named and words[start] in HOMES:
        named = [(start + 1, home)]
    for end, hex in named:
        yield end, hex
        if words[end] in ("system", "world", "yard", "yards", "shipyard"):
            yield end + 1, hex
    start = passage.past(at, ["hex"])
    # Spreadsheets and phones drop a hex's leading zero.
    if re.fullmatch("[0-9]{3,4}", words[start]):
        yield start + 1, words[start].zfill(4)


def design(passage: Passage, at: int) -> Iterator[Found]:
    """A design by its name, or each design of a class. "Lancer destroyer" is both at once."""
    catalogue = passage.lexicon.catalogue
    named = [(end, key) for end, key in passage.named(at, "design") if key in catalogue]
    for end, name in named:
        yield end, name
        after = passage.past(end, ["-"])
        after = after + 1 if passage.words[after] == "class" else end
        tails = [last for last, code in passage.named(after, "class") if code == catalogue[name]]
        yield from ((last, name) for last in sorted({after, *tails} - {end}))
        if (
            passage.words[end] == "("
            and passage.words[close := _past_name(passage, end + 1)] == ")"
        ):
            yield close + 1, name
    for end, code in passage.named(at, "class"):
        if all(end != last for last, _ in named):
            yield from ((end, name) for name in catalogue if catalogue[name] == code)
    if not passage.names(at):
        yield from unknown_name(passage, at)


def _past_name(passage: Passage, at: int) -> int:
    return max((end for end, name in passage.names(at) if name.noun == "class"), default=at)


def lot(passage: Passage, at: int) -> Iterator[Found]:
    """Such as "two Vedettes", "Vedette x2" or "Vedette". A plural needs its count."""
    yield from passage.read(counted_lot, at)
    for end, name in passage.read(design, at):
        if all(found.plural for _, found in passage.names(at)) and passage.names(at):
            yield end, Disputed(Lot(1, name), "it does not say how many")
        else:
            yield end, Lot(1, name)


def counted_lot(passage: Passage, at: int) -> Iterator[Found]:
    for start, how_many in count(passage, at):
        if passage.words[start] == "of" and passage.words[start + 1] in ("those", "the"):
            start = passage.past(start + 2, _KINDS_OF_NEW)
        yield from ((end, Lot(how_many, name)) for end, name in passage.read(design, start))
    for end, name in passage.read(design, at):
        if passage.words[end] == "x":
            yield from ((last, Lot(n, name)) for last, n in number(passage, end + 1))


def any_verb(passage: Passage, at: int) -> Iterator[Found]:
    """A word that the phrasings lack, where only a verb of going could stand: "nip over to"."""
    word = passage.words[at]
    is_past = word.endswith("ed") or word in _PAST_GOING
    is_named = passage.names(at) or passage.is_inside_name(at) or word in FLEET_WORDS
    if word.isalpha() and not (is_past or is_named or word in _NOT_GOING):
        yield at + 1, None


def fighters(passage: Passage, at: int) -> Iterator[Found]:
    """A type of fighter, or "none"."""
    if passage.words[at] in ("none", "no"):
        yield at + 1, "none"
    for kind in FIGHTER_COSTS:
        for words in spellings(kind.replace("_", " ")):
            if " ".join(words) in stems(" ".join(passage.words[at : at + len(words)])):
                yield at + len(words), kind.replace("_", "-")
    if passage.quotation(at):
        yield at + 1, passage.quotation(at)


def fleet(passage: Passage, at: int) -> Iterator[Found]:
    """Such as "Hounds", "the Hounds fleet" or "fleet Hounds"."""
    start = passage.past(at, ARTICLES)
    named = passage.named(at, "fleet")
    if not named and passage.words[start] in FLEET_WORDS:
        named = passage.named(start + 1, "fleet")
    for end, name in named:
        yield end, name
        if passage.words[end] in (*FLEET_WORDS, "lot"):
            yield end + 1, name


def fleet_or_new_name(passage: Passage, at: int) -> Iterator[Found]:
    """A fleet, or the name of a new one if it is quoted or plainly a fleet's."""
    if known := passage.read(fleet, at):
        yield from known
    elif not any(passage.named(at, noun) for noun in _NOT_FLEETS):
        for end, name in new_name(passage, passage.past(at, ARTICLES)):
            if passage.words[at] == QUOTE or (name.istitle() and not _is_near_fleet(passage, name)):
                yield end, name


_NOT_FLEETS: tuple[Noun, ...] = ("ship", "design", "faction")


def _is_near_fleet(passage: Passage, name: str) -> bool:
    """A slip of the thumb must not make a new fleet, nor may a system's name."""
    lexicon = passage.lexicon
    known = [*lexicon.fleets, *lexicon.places.values()]
    return any(is_slip(name.lower(), each.lower()) for each in known)


def new_name(passage: Passage, at: int) -> Iterator[Found]:
    """Each place where a name could stop. `sentences` keeps the one that leaves least unread."""
    words = passage.words
    if passage.quotation(at):
        yield at + 1, passage.quotation(at)
    if words[at] in (*_BEFORE_NAMES, "a", "an") and not passage.typed(at, at + 1).istitle():
        return
    # "Call her the Margaret" names her Margaret.
    at += passage.typed(at, at + 1) == "the"
    for end in range(at + 1, min(at + _LONGEST_NAME, len(passage.tokens)) + 1):
        word, is_lower = words[end - 1], passage.typed(end - 1, end).islower()
        if word in (QUOTE, '"', ",", "(", ":") or _ends_name(passage, at, end - 1):
            return
        if is_lower and (
            word in _NOT_IN_NAMES or (end - 1 > at and words[end - 2] in ("and", "then"))
        ):
            return
        is_smile = not words[end].isascii() and not words[end].isalnum()
        if word.isalnum() and (
            words[end] in _AFTER_NAMES or is_smile or _ends_name(passage, at, end)
        ):
            yield end, passage.typed(at, end)


def proper_name(passage: Passage, at: int) -> Iterator[Found]:
    """A new name that shows itself by capitals or quotes, where the verb leaves room for doubt."""
    for end, name in new_name(passage, at):
        is_new = name[0].isupper() and not passage.lexicon.named(name, "place")
        if is_new or passage.words[at] == QUOTE:
            yield end, name


def _ends_name(passage: Passage, start: int, at: int) -> bool:
    shortened = at == start + 1 and len(passage.words[start]) <= _ABBREVIATION
    if shortened and passage.words[at] == "." and passage.words[at + 1] != END:
        return False
    return passage.ends_sentence(at)


def one_word(passage: Passage, at: int) -> Iterator[Found]:
    """A name that nothing can vouch for, such as a player's: quoted, or one word."""
    word = passage.words[at]
    if passage.quotation(at):
        yield at + 1, passage.quotation(at)
    elif word.isalpha() and word not in SMALL_WORDS and word not in HEDGES:
        if passage.words[at + 1] == "-" and passage.words[at + 2].isalpha():
            yield at + 3, passage.typed(at, at + 3)
        yield at + 1, passage.typed(at, at + 1)


def unknown_name(passage: Passage, at: int) -> Iterator[Found]:
    """A name that is left to the rules: one in quotes, or any word if there is no game to ask."""
    if passage.words[at] == QUOTE or not passage.lexicon.in_game:
        yield from one_word(passage, at)


@cache
def strictly(term: Term) -> Reader:
    """A reader of what the strict grammar takes for this term, such as a point or a square."""
    # A sentence's marks may follow, where the strict grammar wants a space.
    pattern = re.compile(term.pattern.replace(WORD_END, r"(?!\w)"), re.IGNORECASE)

    hedges = HEDGES - set(term.expected.lower().split())

    def read(passage: Passage, at: int) -> Iterator[Found]:
        found = pattern.match(passage.text, passage.offset(at))
        text = found[0].rstrip(" .,") if found else ""
        end = passage.token_after(passage.offset(at) + len(text)) if text else None
        if (
            end is None
            or text.lower() in SMALL_WORDS
            or not hedges.isdisjoint(passage.words[at:end])
        ):
            return
        try:
            yield end, term.read(text)
        except Refusal:
            return

    return read
