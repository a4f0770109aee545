"""Where groups stand on the bridge, so that no one shot at a wall catches many of them (K7)."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from computer.assault.situation import Situation
from rulebook.assault.deck import BRIDGE, Deck, Square
from rulebook.assault.fire import shrapnel_chance, walls_near
from rulebook.assault.state import Group

HARMLESS = 60  # the shrapnel chances by one wall that are no worse than direct fire
A_STEP = 3000  # the crowding that is worth one action point, which would otherwise add to fire


def take_posts(situation: Situation, groups: list[Group]) -> Iterator[tuple[Group, Group]]:
    """Each in turn takes the least crowded place near it. The enemy spares walls by its own."""
    deck, taken = situation.deck, set(situation.enemies)
    crowd = Counter[Square]()
    crowd.subtract(_exposure(deck, tuple(situation.enemies)))
    for group in sorted(groups, key=situation.way_to_go):
        places, starts = situation.places(group), situation.starts(group)
        options: list[tuple[float, Square | None, tuple[Square, ...]]] = []
        if situation.on_bridge(group) and taken.isdisjoint(places):
            options.append((0, None, tuple(places)))
        for post, squares in _posts(deck):
            free = tuple(s for s in squares if s not in taken)[: len(starts)]
            if post not in taken and len(free) == len(starts):
                walk = 1 + sum(map(post.steps_to, starts)) / len(starts)
                options.append((A_STEP * walk, post, free))
        if not options:
            yield group, Group(group.number, "bridge")
            continue
        _, best, stands = min(options, key=lambda o: o[0] + _crowding(deck, crowd, o[2]))
        taken.update(stands)
        crowd.update(_exposure(deck, stands))
        yield group, Group(group.number, "square" if best else "hold", best)


@lru_cache(maxsize=16)
def _posts(deck: Deck) -> list[tuple[Square, list[Square]]]:
    """Each square of the bridge, with those that a group sent there would fill."""
    return [(s, [s, *filter(deck.on_bridge, deck.ways[s])]) for s in deck.squares(BRIDGE)]


@lru_cache(maxsize=2_000)
def _exposure(deck: Deck, squares: tuple[Square, ...]) -> Counter[Square]:
    """For each wall, the sum of its shrapnel's chances on these squares."""
    chances = Counter[Square]()
    for square in squares:
        for wall in walls_near(deck, square):
            chances[wall] += shrapnel_chance(wall, square)
    return chances


def _crowding(deck: Deck, crowd: Counter[Square], squares: tuple[Square, ...]) -> int:
    """What these squares add. It is squared, since the enemy fires at the most crowded wall."""
    total = 0
    for wall, chance in _exposure(deck, squares).items():
        over = crowd.get(wall, 0) - HARMLESS
        if over + chance > 0:
            total += (over + chance) ** 2 - max(0, over) ** 2
    return total
