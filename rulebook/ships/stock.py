"""Stock designs and task forces, from the navies on the roll (C22)."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement

from rulebook.errors import BadInput
from rulebook.ships.classes import size_group
from rulebook.ships.design import Design
from rulebook.ships.limits import TASK_FORCE, in_task_force, task_force_breaches
from rulebook.ships.navy import Navy
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.races import no_such_race
from rulebook.ships.roll import navies as navies

# Capitals and cruisers leave this many of the twelve berths to the groups after them.
_MAX_CAPITALS, _MAX_CRUISERS = 3, 4
_LARGE_FORCE = 1500
# A duplicate is chosen only if it spends this many more points than a varied pick would.
_DUPLICATE_PENALTY = 6


def stock_design(name: str) -> Design | None:
    return _by_name().get(name.strip().casefold())


def stock_task_force(race: str, points: int, navy: str | None = None) -> list[Design]:
    """A legal task force (C18), largest ship first, for at most these points, fighters included.

    It is empty if the points buy nothing, and never worth more than one task force may be.
    """
    return list(_task_force(_navy_for(race, navy).id, min(points, TASK_FORCE.points)))


@cache
def _by_name() -> dict[str, Design]:
    return {design.name.casefold(): design for navy in navies().values() for design in navy.designs}


def _navy_for(race: str, wanted: str | None) -> Navy:
    own = {navy.id: navy for navy in navies().values() if navy.race == race}
    if not own:
        raise BadInput(no_such_race(race))
    if wanted is None:
        return next(iter(own.values()))
    if wanted not in own:
        raise BadInput(f'there is no {race} navy "{wanted}"; use {" or ".join(own)}')
    return own[wanted]


@lru_cache(maxsize=256)
def _task_force(navy: str, points: int) -> tuple[Design, ...]:
    return task_force_from(navies()[navy].designs, points)


def task_force_from(designs: Sequence[Design], points: int) -> tuple[Design, ...]:
    """Capitals, then cruisers, then escorts, each up to its share of a full task force."""
    warships = [design for design in designs if in_task_force(design) and design.ftl]
    force = _flagship(warships, points)
    for group, share, most in (
        ("capital", TASK_FORCE.capital_points, _MAX_CAPITALS),
        ("cruiser", TASK_FORCE.heavy_points, _MAX_CRUISERS),
        ("escort", TASK_FORCE.points, TASK_FORCE.ships),
    ):
        choices = [design for design in warships if size_group(design) == group]
        force += _best_addition(force, choices, points * share // TASK_FORCE.points, most)
    return tuple(sorted(force, key=points_with_fighters, reverse=True))


def _flagship(warships: Sequence[Design], points: int) -> list[Design]:
    """A large force is built round the best carrier that its capital ships' share will buy."""
    budget = points * TASK_FORCE.capital_points // TASK_FORCE.points
    carriers = [d for d in warships if air_group(d) and points_with_fighters(d) <= budget]
    if points < _LARGE_FORCE or not carriers:
        return []
    return [max(carriers, key=air_group)]


def air_group(design: Design) -> int:
    """The fighter groups that it usually carries, or can grow."""
    return len(design.fighters) + len(design.fitted("drone_womb"))


def _best_addition(
    force: Sequence[Design], choices: Sequence[Design], budget: int, most: int
) -> list[Design]:
    """The legal pick that brings the force nearest the budget, preferring variety."""
    costs = [points_with_fighters(design) for design in choices]
    left = budget - sum(map(points_with_fighters, force))
    most = min(most, TASK_FORCE.ships - len(force), left // min(costs, default=1))

    def merit(pick: tuple[int, ...]) -> int:
        duplicates = sum(count * (count - 1) // 2 for count in Counter(pick).values())
        return sum(costs[index] for index in pick) - _DUPLICATE_PENALTY * duplicates

    affordable = (
        pick
        for size in range(1, most + 1)
        for pick in combinations_with_replacement(range(len(choices)), size)
        if sum(costs[index] for index in pick) <= left
    )
    for pick in sorted(affordable, key=merit, reverse=True):
        added = [choices[index] for index in pick]
        if not task_force_breaches((ship, points_with_fighters(ship)) for ship in (*force, *added)):
            return added
    return []
