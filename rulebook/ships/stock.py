"""Stock designs and task forces, from the navies on the roll (C22)."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import sub
from typing import NamedTuple

from msgspec.structs import astuple, replace

from rulebook.errors import BadInput
from rulebook.ships.classes import size_group
from rulebook.ships.design import Design
from rulebook.ships.limits import TASK_FORCE
from rulebook.ships.navy import Navy
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.races import no_such_race
from rulebook.ships.roll import navies as navies
from rulebook.ships.selection import Room, air_group, fits, room_taken, serviceable

# Capitals and cruisers leave this many of the twelve berths to the groups after them.
_MAX_CAPITALS, _MAX_CRUISERS = 3, 4
_LARGE_FORCE = 1500
# A duplicate is chosen only if it spends this many more points than a varied pick would.
_DUPLICATE_PENALTY = 6
# Every mix of this many designs of each group is tried, which bounds the search.
_SHORTLIST = {"capital": 10, "cruiser": 7, "escort": 5}
# A force may fall short by this many points, or by this share, and still be well spent.
_SMALL_CHANGE, _SMALL_SHARE = 35, 0.05
# It keeps this many escorts, to hold systems, even if each leaves this share of its points unspent.
_PICKETS, _PICKET_SHARE = 2, 0.08


class _Hull(NamedTuple):
    """What the search needs to know of a design. Unlike a design, it can be a cache's key."""

    place: int  # in the list of designs
    group: str
    points: int
    air_group: int
    taken: Room


def stock_design(name: str) -> Design | None:
    return _by_name().get(name.strip().casefold())


def stock_task_force(race: str, points: int, navy: str | None = None) -> list[Design]:
    """A legal task force (C18), largest ship first, for at most these points, fighters included.

    It is empty if the points buy nothing, and never worth more than one task force may be.
    """
    return list(task_force_from(_navy_for(race, navy).designs, points))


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


def task_force_from(designs: Sequence[Design], points: int) -> tuple[Design, ...]:
    """As `stock_task_force`, from any designs. Carriers that list no fighters are given some."""
    points = min(points, TASK_FORCE.points)
    warships = serviceable(designs, replace(TASK_FORCE, points=points))
    hulls = tuple(
        _Hull(place, size_group(d), points_with_fighters(d), air_group(d), room_taken(d))
        for place, d in enumerate(warships)
    )
    return tuple(warships[hull.place] for hull in _task_force(hulls, points))


@lru_cache(maxsize=256)
def _task_force(hulls: tuple[_Hull, ...], points: int) -> tuple[_Hull, ...]:
    """Capitals, then cruisers, then escorts, each up to its share of a full task force."""
    force = _flagship(hulls, points)
    for group, share, most in (
        ("capital", TASK_FORCE.capital_points, _MAX_CAPITALS),
        ("cruiser", TASK_FORCE.heavy_points, _MAX_CRUISERS),
        ("escort", TASK_FORCE.points, TASK_FORCE.ships),
    ):
        room = _room_left(force, points * share // TASK_FORCE.points)
        additions = _additions(_shortlist(hulls, group, room), room, most)
        force += max(additions, key=lambda pick: (_merit(pick), -len(pick)), default=())
    if not _is_well_spent(force, points):
        # Small ships may have taken the points that a large one needs, so it also starts afresh.
        forces = (_topped_up(start, hulls, points) for start in (force, ()))
        force = max(forces, key=lambda each: _worth(each, points))
    return tuple(sorted(force, key=lambda hull: hull.points, reverse=True))


def _flagship(hulls: Sequence[_Hull], points: int) -> tuple[_Hull, ...]:
    """A large force is built round the best carrier that its capital ships' share will buy."""
    budget = points * TASK_FORCE.capital_points // TASK_FORCE.points
    carriers = [hull for hull in hulls if hull.air_group and hull.points <= budget]
    if points < _LARGE_FORCE or not carriers:
        return ()
    return (max(carriers, key=lambda hull: hull.air_group),)


def _is_well_spent(force: Sequence[_Hull], points: int) -> bool:
    return bool(force) and points - _points(force) <= max(_SMALL_CHANGE, _SMALL_SHARE * points)


def _topped_up(force: tuple[_Hull, ...], hulls: Sequence[_Hull], points: int) -> tuple[_Hull, ...]:
    """A navy with gaps cannot spend each share, so ships are added or exchanged, two for one."""
    for _ in range(TASK_FORCE.ships):
        better = max(_exchanges(force, hulls, points), key=lambda each: _worth(each, points))
        if better == force:
            break
        force = better
    return force


def _exchanges(
    force: tuple[_Hull, ...], hulls: Sequence[_Hull], points: int
) -> Iterator[tuple[_Hull, ...]]:
    yield force
    for gone in (len(force), *map(force.index, dict.fromkeys(force))):
        kept = force[:gone] + force[gone + 1 :]
        room = _room_left(kept, points)
        choices = [hull for group in _SHORTLIST for hull in _shortlist(hulls, group, room)]
        yield from (kept + pick for pick in _additions(choices, room, 2))


def _worth(force: Sequence[_Hull], points: int) -> float:
    pickets = min(_PICKETS, sum(hull.group == "escort" for hull in force))
    duplicates = len(force) - len(set(force))
    return _points(force) + _PICKET_SHARE * points * pickets - _DUPLICATE_PENALTY * duplicates


def _shortlist(hulls: Sequence[_Hull], group: str, room: Room) -> list[_Hull]:
    """Those of the group that fit. Of too many, a few that run from the cheapest to the dearest."""
    choices = [hull for hull in hulls if hull.group == group and fits(hull.taken, room)]
    if len(choices) <= (most := _SHORTLIST[group]):
        return choices
    choices.sort(key=lambda hull: hull.points)
    return [choices[step * (len(choices) - 1) // (most - 1)] for step in range(most)]


def _additions(choices: Sequence[_Hull], room: Room, most: int) -> Iterator[tuple[_Hull, ...]]:
    """Every mix of one to `most` ships that fits."""
    for first, hull in enumerate(choices if most else ()):
        if fits(hull.taken, room):
            yield (hull,)
            rest = _additions(choices[first:], tuple(map(sub, room, hull.taken)), most - 1)
            yield from ((hull, *others) for others in rest)


def _merit(pick: Sequence[_Hull]) -> int:
    duplicates = sum(pick[:at].count(hull) for at, hull in enumerate(pick))
    return _points(pick) - _DUPLICATE_PENALTY * duplicates


def _room_left(force: Sequence[_Hull], points: int) -> Room:
    room = astuple(replace(TASK_FORCE, points=points))
    for hull in force:
        room = tuple(map(sub, room, hull.taken))
    return room


def _points(force: Sequence[_Hull]) -> int:
    return sum(hull.points for hull in force)
