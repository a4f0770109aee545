"""Places from which a fleet has one enemy inside a range band, and the rest outside it."""

from collections.abc import Iterator
from typing import NamedTuple

from computer.battle.appraisal import Appraisal
from computer.battle.cover import is_firing_position
from rulebook.battle.model.geometry import CLOCK, Point, along, clock_to, distance, turned
from rulebook.battle.model.pieces import Ship

EDGES = (12, 24, 36)
INSIDE = 0.5  # MU within the edge, since speeds are whole numbers
BACKING = 3  # MU that a fleet will go back, to a place that it has passed
DETOUR = 0.01  # the share of the enemy's fire that each MU of the way there is worth
ENEMIES = 12  # weighed


class Vantage(NamedTuple):
    at: Point
    mark: Point  # where the enemy that it is chosen against will be
    exposure: float  # the share of the enemy's firepower that is inside the edge


def vantages(appraisal: Appraisal, start: Point, body: list[Ship], reach: int) -> Iterator[Vantage]:
    """The best at each edge that its guns reach, against an enemy that has stopped."""
    body = sorted(body, key=appraisal.firepower, reverse=True)[:ENEMIES]
    places = [(appraisal.expected_at(enemy), appraisal.firepower(enemy)) for enemy in body]
    total = sum(firepower for _, firepower in places)
    nearest = min((at for at, _ in places), key=lambda at: distance(at, start))
    # Bearings are fixed on the table, so that a place stays put while the fleet makes for it.
    ways = [CLOCK[turned(clock_to(nearest, start), points)] for points in (0, -1, 1, -2, 2)]

    def vantage(way: Point, edge: int) -> Vantage:
        mark = min((at for at, _ in places), key=lambda at: distance(at, along(nearest, way, edge)))
        spot = along(mark, way, edge - INSIDE)
        inside = sum(firepower for at, firepower in places if distance(at, spot) <= edge + INSIDE)
        return Vantage(spot, mark, inside / total)

    for edge in EDGES:
        if edge <= reach and edge - BACKING < distance(start, nearest):
            found = (vantage(way, edge) for way in ways)
            if clear := [v for v in found if is_firing_position(appraisal.view, v.at, v.mark)]:
                yield min(clear, key=lambda each: each.exposure + DETOUR * distance(start, each.at))
