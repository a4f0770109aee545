"""Readers of the phrases that name one ship, the writer's or an enemy's: by id, name or class."""

import re
from collections.abc import Iterator

from rulebook.orders.plain.english import ARTICLES
from rulebook.orders.plain.lexicon import KnownShip, Noun
from rulebook.orders.plain.passage import Disputed, Found, Passage
from rulebook.orders.terms import DASHES, TERMS

ID = re.compile(rf"(?a:[A-Za-z]{{2,4}}[{DASHES}][0-9]{{1,6}}[A-Za-z]?)(?!\w)")
SHIP_WORDS = ("ship", "ships", "vessel", "vessels")


def own_ship(passage: Passage, at: int) -> Iterator[Found]:
    yield from _one_ship(passage, at, "ship")


def enemy_ship(passage: Passage, at: int) -> Iterator[Found]:
    start = passage.past(at, ("the", "their", "that"))
    start = passage.past(start, ("enemy", "enemys"))
    for begin in {at, start}:
        yield from _one_ship(passage, begin, "enemy")


def pools_named(
    passage: Passage, at: int, ships: tuple[KnownShip, ...]
) -> Iterator[tuple[int, tuple[KnownShip, ...], bool]]:
    """The ships of the design or class that is named here, and whether the word was a plural."""
    names = [(end, name) for end, name in passage.names(at) if name.noun in ("design", "class")]
    for end in dict.fromkeys(end for end, _ in names):
        here = [name for last, name in names if last == end]
        designs = {name.key for name in here if name.noun == "design"}
        pool = tuple(ship for ship in ships if ship.design in designs)
        pool = pool or tuple(ship for ship in ships if ship.ship_class in {n.key for n in here})
        if pool:
            yield end, pool, all(name.plural for name in here)
            if passage.words[end] in SHIP_WORDS:
                yield end + 1, pool, passage.words[end].endswith("s")


def _side(passage: Passage, noun: Noun) -> tuple[KnownShip, ...]:
    return passage.lexicon.ships if noun == "ship" else passage.lexicon.enemies


def _one_ship(passage: Passage, at: int, noun: Noun) -> Iterator[Found]:
    identified = list(identified_ship(passage, at, noun))
    yield from identified
    ships = _side(passage, noun)
    for end, pool, plural in pools_named(passage, passage.past(at, ARTICLES), ships):
        if not plural and all(end != last for last, _ in identified):
            yield from ((end, ship.id) for ship in pool)


def identified_ship(passage: Passage, at: int, noun: Noun) -> Iterator[Found]:
    """One ship's id. Its design, its name and its id may all be given, if they agree."""
    ships = _side(passage, noun)
    start = passage.past(at, ARTICLES)
    starts: list[tuple[int, tuple[KnownShip, ...] | None]] = [(at, None)]
    starts += [(end, pool) for end, pool, _ in pools_named(passage, start, ships)]
    if passage.words[start] in SHIP_WORDS:
        starts.append((start + 1, None))
    for begin, pool in starts:
        for end, id in _ids(passage, begin, noun):
            if pool and all(ship.id != id for ship in pool):
                yield end, Disputed(id, f"{id} is no {passage.typed(start, begin)}")
                continue
            yield end, id
            yield from _named_again(passage, end, id, noun)


def _named_again(passage: Passage, at: int, id: str, noun: Noun) -> Iterator[Found]:
    if passage.words[at] != "(":
        yield from ((end, id) for end, other in _ids(passage, at, noun) if other == id)
        return
    ship = passage.lexicon.ship(id)
    for end, _, _ in pools_named(passage, at + 1, (ship,)):
        if passage.words[end] == ")":
            yield end + 1, id
    for end, other in _ids(passage, at + 1, noun):
        if passage.words[end] == ")":
            why = f"{id} is not {passage.typed(at + 1, end)}"
            yield end + 1, id if other == id else Disputed(id, why)


def _ids(passage: Passage, at: int, noun: Noun) -> list[tuple[int, str]]:
    """By name, by an id however it is spaced, or by its number alone."""
    if found := ID.match(passage.text, passage.offset(at)):
        end = passage.token_after(found.end())
        return [(end, TERMS["ship"].read(found[0]))] if end else []
    word = passage.words[at]
    if word.isdigit():
        ships = _side(passage, noun)
        return [(at + 1, ship.id) for ship in ships if ship.id.endswith(f"-{word}")]
    return passage.named(at, noun)
