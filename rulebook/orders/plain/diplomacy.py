"""Readers of the phrases that name a faction, and of the message that is sent to one."""

import re
from collections.abc import Iterator

from rulebook.orders.bargains import MAPS
from rulebook.orders.plain import one_ship, phrases
from rulebook.orders.plain.english import ARTICLES, words_of
from rulebook.orders.plain.passage import END, Found, Passage
from rulebook.orders.terms import quoted

# After these, "tell BOR" is something that the writer means to do, and not a message.
_NOT_MESSAGES = words_of("and later tomorrow tonight next nothing myself when about")
# Before one of these, "that" is the first word of a message, and does not introduce it.
_AFTER_THAT = ("is", "was", "isnt", "wasnt", "will", "wont", "would", "sounds", "seems", "works")
THEM = "them"  # in place of a tag: the faction of the order before
_AUDIENCES = {
    **dict.fromkeys(("all", "everyone", "everybody"), "ALL"),
    **dict.fromkeys(("moderator", "mod", "gm", "referee", "ref", "umpire"), "MODERATOR"),
}


def faction(passage: Passage, at: int) -> Iterator[Found]:
    own = passage.lexicon.tag
    if passage.words[at] == THEM:
        yield at + 1, THEM
    for end, tag in passage.named(at, "faction"):
        if tag != own:
            yield from (
                (last, tag) for last in {end, passage.past(end, ("player", "guy", "folks", "lot"))}
            )
    if not passage.lexicon.in_game and re.fullmatch("[A-Z]{2,4}", passage.typed(at, at + 1)):
        yield at + 1, passage.typed(at, at + 1)


def audience(passage: Passage, at: int) -> Iterator[Found]:
    start = passage.past(at, ["the"])
    following = passage.words[passage.past(start + 1, ARTICLES)]
    if _AUDIENCES.get(passage.words[start]) == "ALL" and following in ("ships", "fleets", "to"):
        return  # The writer may be speaking to their own ships.
    if passage.words[start] in _AUDIENCES:
        yield start + 1, _AUDIENCES[passage.words[start]]
        if passage.words[start + 1] in ("players", "factions", "powers", "else"):
            yield start + 2, _AUDIENCES[passage.words[start]]
    else:
        yield from faction(passage, at)


def audiences(passage: Passage, at: int) -> Iterator[Found]:
    """A "+" makes one conversation of them. Only "and" lists them, since after a comma a
    faction's name may begin the message."""
    for end, first in audience(passage, at):
        if re.match(r"\S\+\S", passage.text[passage.offset(end) - 1 :]):
            for last, (joined, *more) in audiences(passage, end + 1):
                yield last, (f"{first}+{joined}", *more)
            continue
        yield end, (first,)
        if passage.words[end] == "and":
            yield from ((last, (first, *more)) for last, more in audiences(passage, end + 1))


def message(passage: Passage, at: int) -> Iterator[Found]:
    """What is in quotes, or else the rest of the line."""
    first, second = passage.typed(at, at + 1), passage.words[at + 1]
    if first in _NOT_MESSAGES or passage.ends_sentence(at):
        return
    at += first in (":", ",", "-", "to") or (first == "that" and second not in _AFTER_THAT)
    if passage.quotation(at) and (passage.ends_sentence(at + 1) or passage.words[at + 1] == ","):
        yield at + 1, passage.quotation(at)
    elif passage.words[at] != END and passage.text[passage.offset(at)] not in '"“':
        yield len(passage.tokens), passage.text[passage.offset(at) :]


def present(passage: Passage, at: int) -> Iterator[Found]:
    """A ship of the writer's or a system, as the goods of an offer."""
    yield from ((end, (id,)) for end, id in one_ship.own_ship(passage, at))
    for end, hex in passage.named(at, "place"):
        yield end, (quoted(passage.lexicon.place_name(hex)),)


def goods(passage: Passage, at: int) -> Iterator[Found]:
    """One side of an exchange."""
    for end, first in (*present(passage, at), *_money_or_maps(passage, at)):
        yield end, first
        if passage.words[end] in (",", "and"):
            yield from ((last, first + more) for last, more in goods(passage, end + 1))


def _money_or_maps(passage: Passage, at: int) -> Iterator[Found]:
    for end, amount in phrases.number(passage, at):
        if passage.words[end] in ("rp", "rps"):
            yield end + 1, (f"{amount} RP",)
    start = passage.past(at, ("my", "our", "your", "their"))
    if passage.words[start] == "maps":
        yield start + 1, (MAPS,)
