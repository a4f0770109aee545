"""Finding the way to a goal more than one jump off (C8), from what a faction knows."""

import heapq
from collections.abc import Callable, Iterable

from rulebook.strategy.hexes import Hex, distance, straightness, within
from rulebook.strategy.view import View

# Stops in deep space, jumps, stops at a rival's system, and length: in order of importance.
Cost = tuple[int, int, int, int]


def reach(view: View, start: Hex) -> list[Hex]:
    """The hexes in which one jump from `start` may end."""
    hexes = within(start, view.options.jump_range, view.width, view.height)
    return [h for h in hexes if h != start and (view.options.deep_space or h in view.system_at)]


def route(view: View, start: Hex, goal: Hex) -> tuple[Hex, ...] | None:
    """The stops on the way, the goal last: by systems if it can be done, and None if it cannot."""
    if distance(start, goal) <= view.options.jump_range:
        return (goal,) if goal != start else ()

    def nearby(hex: Hex) -> list[Hex]:
        hexes = within(hex, view.options.jump_range, view.width, view.height)
        return [near for near in hexes if near in view.system_at or near == goal]

    stops = _cheapest(view, start, goal, nearby)
    if stops is None and view.options.deep_space:
        stops = _cheapest(view, start, goal, lambda _: (*view.system_at, goal))
    if stops is None:
        return None
    legs = zip((start, *stops), stops, strict=False)
    return tuple(hex for origin, stop in legs for hex in _crossing(view, origin, stop))


def _cheapest(
    view: View, start: Hex, goal: Hex, onward: Callable[[Hex], Iterable[Hex]]
) -> tuple[Hex, ...] | None:
    queue: list[tuple[Cost, Hex, tuple[Hex, ...]]] = [((0, 0, 0, 0), start, ())]
    best: dict[Hex, Cost] = {start: (0, 0, 0, 0)}
    while queue:
        cost, here, stops = heapq.heappop(queue)
        if here == goal:
            return stops
        if cost > best[here]:
            continue
        for there in onward(here):
            total = _after_leg(view, cost, here, there)
            if there != here and (there not in best or total < best[there]):
                best[there] = total
                heapq.heappush(queue, (total, there, (*stops, there)))
    return None


def _after_leg(view: View, cost: Cost, here: Hex, there: Hex) -> Cost:
    jumps = -(-distance(here, there) // view.options.jump_range)
    system = view.system_at.get(there)
    hostile = system is not None and system.owner not in (None, view.faction.tag)
    empties, so_far, hostiles, length = cost
    return empties + jumps - 1, so_far + jumps, hostiles + hostile, length + distance(here, there)


def _crossing(view: View, here: Hex, goal: Hex) -> list[Hex]:
    """Full jumps straight toward the goal."""
    stops = []
    while here != goal:
        hexes = within(here, view.options.jump_range, view.width, view.height)
        here = min(hexes, key=lambda hex: (distance(hex, goal), straightness(hex, goal)))
        stops.append(here)
    return stops
