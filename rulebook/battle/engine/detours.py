"""The shortest way round solid bodies, for whatever flies as fighters do (P5, X9)."""

from heapq import heappop, heappush
from itertools import pairwise
from math import inf

from rulebook.battle.engine.sight import body_between
from rulebook.battle.engine.terrain import TERRAIN
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import (
    CLOCK,
    Leg,
    Point,
    along,
    clock_to,
    direction_to,
    distance,
    first_part,
    path_length,
    rotated,
)
from rulebook.battle.model.state import Scene

# A body is rounded by the corners of a 24-sided figure whose sides just touch it.
_BEARINGS = [rotated(CLOCK[12], corner / 24) for corner in range(24)]
_CORNER_DISTANCE = 1 / rotated(CLOCK[12], 1 / 48)[1]  # in radii


def above_ground(scene: Scene, point: Point) -> Point:
    """The point itself, or the surface over it if it is inside a body."""
    body = body_between(scene, point, point)
    if body is None:
        return point
    return along(body.shape.centre, direction_to(body.shape.centre, point), body.shape.radius)


def way_round(scene: Scene, start: Point, goal: Point, most: float = inf) -> tuple[Leg, ...]:
    """The path to a goal, or as much of it as `most` allows. With no way there it stays put."""
    points = [start, goal]
    if body_between(scene, start, goal):
        points = _corners(scene, above_ground(scene, start), above_ground(scene, goal))
    legs = tuple(Leg(one, other, clock_to(one, other)) for one, other in pairwise(points))
    return first_part(legs, most)


def flying_distance(scene: Scene, start: Point, goal: Point) -> float:
    """Which is never less than the straight line, even to a goal that cannot be reached."""
    if not body_between(scene, start, goal):
        return distance(start, goal)
    legs = way_round(scene, start, goal)
    return max(distance(start, goal), path_length(legs))


def _corners(scene: Scene, start: Point, goal: Point) -> list[Point]:
    """Bodies are taken into account only as they get in the way, since a belt has dozens."""
    bodies: list[Feature] = []
    while points := _shortest(bodies, start, goal):
        in_the_way = (body_between(scene, *line) for line in pairwise(points))
        if (body := next(filter(None, in_the_way), None)) is None:
            return points
        bodies.append(body)
    return [start, start]


def _shortest(bodies: list[Feature], start: Point, goal: Point) -> list[Point]:
    """An A* search among the bodies' corners. It is empty if they shut the goal off."""
    unvisited = [goal] + [
        along(body.shape.centre, bearing, body.shape.radius * _CORNER_DISTANCE)
        for body in bodies
        for bearing in _BEARINGS
    ]
    paths = [(0.0, 0.0, [start])]
    while paths:
        _, flown, path = heappop(paths)
        here = path[-1]
        if len(path) > 1:
            if here not in unvisited or any(TERRAIN[b.kind].blocks(b, *path[-2:]) for b in bodies):
                continue
            if here == goal:
                return path
            unvisited.remove(here)
        for point in unvisited:
            further = flown + distance(here, point)
            heappush(paths, (further + distance(point, goal), further, [*path, point]))
    return []
