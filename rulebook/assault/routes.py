"""Finding the way about a deck."""

from collections.abc import Container
from functools import lru_cache
from heapq import heappop, heappush

from rulebook.assault.deck import BRIDGE, Deck, Square

Field = dict[Square, int]
Path = tuple[Square, ...]


@lru_cache(maxsize=256)
def field_to(deck: Deck, ends: tuple[Square, ...], catwalk: bool) -> Field:
    """How far each square is from the nearest of `ends`, in half action points.

    With `catwalk` a step aloft counts half, so that a group takes it unless it is far out of the
    way. Without, a route may come down from the catwalk but never goes up.
    """
    field: Field = {}
    queue = sorted((0, end) for end in ends)
    while queue:
        far, square = heappop(queue)
        if square in field:
            continue
        field[square] = far
        step = 1 if square.aloft and catwalk else 2 * deck.cost(square)
        for before in deck.ways[square]:
            if before not in field and (catwalk or before.aloft or not square.aloft):
                heappush(queue, (far + step, before))
    return field


@lru_cache(maxsize=16)
def helm(deck: Deck) -> tuple[Square, ...]:
    """The bridge, less the squares by its doors, where a group that stopped would jam them."""
    bridge = deck.squares(BRIDGE)
    aft = max(square.x for square in bridge)
    return tuple(square for square in bridge if square.x < aft)


def within_reach(
    deck: Deck, start: Square, points: int, barred: Container[Square], climb: bool = True
) -> dict[Square, tuple[int, Path]]:
    """Each square that so many action points reach, with the cost and the path."""
    reached: dict[Square, tuple[int, Path]] = {}
    queue: list[tuple[int, Path]] = [(0, (start,))]
    while queue:
        spent, path = heappop(queue)
        square = path[-1]
        if square in reached:
            continue
        reached[square] = spent, path
        for onward in deck.ways[square]:
            cost = spent + deck.cost(onward)
            allowed = onward not in barred and (climb or square.aloft or not onward.aloft)
            if cost <= points and allowed and onward not in reached:
                heappush(queue, (cost, (*path, onward)))
    return reached
