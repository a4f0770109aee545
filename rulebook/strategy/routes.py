"""Finding the way to a goal more than one jump off (C8), from what a faction knows."""

import heapq

from rulebook.strategy.hexes import Hex, distance, straightness, within
from rulebook.strategy.view import View

# Jumps, stops at a rival's system, and length: in order of importance.
Cost = tuple[int, int, int]


def reach(view: View, start: Hex) -> list[Hex]:
    """The hexes in which one jump from `start` may end."""
    hexes = within(start, view.options.jump_range, view.width, view.height)
    return [h for h in hexes if h != start and (view.options.deep_space or h in view.system_at)]


def route(view: View, start: Hex, goal: Hex) -> tuple[Hex, ...] | None:
    """The stops on the way, the goal last: by systems if it can be done, and None if it cannot."""
    if distance(start, goal) <= view.options.jump_range:
        return (goal,) if goal != start else ()

    def empties(stops: tuple[Hex, ...]) -> int:
        return sum(hex not in view.system_at for hex in stops[:-1])

    calls = _by_systems(view, start, goal)
    legs = zip((start, *calls), calls, strict=False)
    stops = tuple(hex for origin, call in legs for hex in _crossing(view, origin, call))
    if stops and not empties(stops):
        return stops
    if not view.options.deep_space:
        return None
    straight = tuple(_crossing(view, start, goal))
    return min(stops or straight, straight, key=lambda way: (empties(way), len(way)))


def _by_systems(view: View, start: Hex, goal: Hex) -> tuple[Hex, ...]:
    """The systems to call at, and then the goal. Empty if no chain of them joins the two."""
    exits = set(_nearest_systems(view, goal))
    queue: list[tuple[Cost, Hex, tuple[Hex, ...]]] = [((0, 0, 0), start, ())]
    best: dict[Hex, Cost] = {start: (0, 0, 0)}
    while queue:
        cost, here, calls = heapq.heappop(queue)
        if here == goal:
            return calls
        if cost > best[here]:
            continue
        onward = view.neighbours[here] if here in view.system_at else _nearest_systems(view, here)
        for there in [goal] if here in exits else onward:
            if there in best and best[there][0] <= cost[0]:
                continue
            total = _after_leg(view, cost, here, there)
            if there not in best or total < best[there]:
                best[there] = total
                heapq.heappush(queue, (total, there, (*calls, there)))
    return ()


def _nearest_systems(view: View, hex: Hex) -> list[Hex]:
    """The systems that are fewest jumps from the hex."""
    if hex in view.system_at:
        return [hex]
    jumps = {near: -(-distance(hex, near) // view.options.jump_range) for near in view.system_at}
    fewest = min(jumps.values())
    return [near for near, count in jumps.items() if count == fewest]


def _after_leg(view: View, cost: Cost, here: Hex, there: Hex) -> Cost:
    system = view.system_at.get(there)
    hostile = system is not None and system.owner not in (None, view.faction.tag)
    jumps, hostiles, length = cost
    return jumps + 1, hostiles + hostile, length + distance(here, there)


def _crossing(view: View, here: Hex, goal: Hex) -> list[Hex]:
    """Full jumps straight toward the goal."""
    stops = []
    while distance(here, goal) > view.options.jump_range:
        hexes = within(here, view.options.jump_range, view.width, view.height)
        here = min(hexes, key=lambda hex: (distance(hex, goal), straightness(hex, goal)))
        stops.append(here)
    return [*stops, goal]
