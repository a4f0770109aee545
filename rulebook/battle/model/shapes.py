"""The ground that a feature covers: a disc, a ring or a convex polygon."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import sqrt

from msgspec import Struct

from rulebook.battle.model.geometry import (
    TOLERANCE,
    Leg,
    Point,
    along,
    direction_to,
    distance,
    dot,
    offsets,
    starboard_of,
    towards,
    within,
)

_CLEAR = 0.01  # a margin by which a line misses a shape whatever the rounding


class Shape(Struct, frozen=True, omit_defaults=True):
    centre: Point
    radius: float  # of a polygon, the distance to its furthest corner
    hollow: float = 0  # a ring's inner radius
    corners: tuple[Point, ...] = ()  # clockwise

    def moved(self, by: Point, times: float = 1) -> "Shape":
        corners = tuple(along(corner, by, times) for corner in self.corners)
        return Shape(along(self.centre, by, times), self.radius, self.hollow, corners)

    def holds(self, point: Point) -> bool:
        return within(distance(self.centre, point), self.radius) and within(self.gap(point), 0)

    def gap(self, point: Point) -> float:
        """The distance from its edge, or 0 inside it."""
        if self.corners:
            return distance(point, self.nearest(point))
        length = distance(self.centre, point)
        return max(0, length - self.radius, self.hollow - length)

    def nearest(self, point: Point) -> Point:
        if not self.corners:
            length = min(max(distance(self.centre, point), self.hollow), self.radius)
            return along(self.centre, direction_to(self.centre, point), length)
        if all(offsets(start, inward, point)[0] >= 0 for start, inward in _inwards(self.corners)):
            return point
        feet = (
            towards(start, end, max(0, offsets(start, direction_to(start, end), point)[0]))
            for start, end in self._edges()
        )
        return min(feet, key=lambda foot: distance(foot, point))

    def entry(self, start: Point, end: Point, reach: float = 0) -> float | None:
        """How far along a line it is first touched. `reach` widens a disc, or shrinks it."""
        length = distance(start, end)
        if distance(start, self.centre) > length + self.radius + reach + _CLEAR:
            return None
        direction = direction_to(start, end)
        ahead, aside = offsets(start, direction, self.centre)
        if not within(aside, self.radius + reach):
            return None
        half_chord = sqrt(max(0, (self.radius + reach) ** 2 - aside * aside))
        first, last = max(0, ahead - half_chord), min(length, ahead + half_chord)
        if self.corners:
            first, last = self._clipped(start, direction, first, last)
        elif distance(start, self.centre) < self.hollow:
            first = ahead + sqrt(self.hollow**2 - aside * aside)
        return first if within(first, last) else None

    def entry_on(self, legs: tuple[Leg, ...], reach: float = 0) -> float | None:
        """How much of a path is flown before it is first touched."""
        flown = 0.0
        for leg in legs:
            if (further := self.entry(leg.start, leg.end, reach)) is not None:
                return flown + further
            flown += distance(leg.start, leg.end)
        return None

    def sweeps(self, point: Point, shift: Point, reach: float = 0) -> bool:
        """Whether it touches a point on its way through that move."""
        return self.entry(point, along(point, shift, -1), reach) is not None

    def overlaps(self, other: "Shape") -> bool:
        if not self.corners:
            return within(other.gap(self.centre), self.radius)
        if not other.corners:
            return other.overlaps(self)
        crossed = any(other.entry(start, end) is not None for start, end in self._edges())
        return crossed or self.holds(other.corners[0])

    def _edges(self) -> Iterator[tuple[Point, Point]]:
        return pairwise((*self.corners, self.corners[0]))

    def _clipped(
        self, start: Point, direction: Point, first: float, last: float
    ) -> tuple[float, float]:
        for corner, inward in _inwards(self.corners):
            depth = offsets(corner, inward, start)[0] + TOLERANCE
            rate = dot(inward, direction)
            if rate > 0:
                first = max(first, -depth / rate)
            elif rate < 0:
                last = min(last, -depth / rate)
            elif depth < 0:
                return 1, 0
        return first, last


@lru_cache(maxsize=256)
def _inwards(corners: tuple[Point, ...]) -> tuple[tuple[Point, Point], ...]:
    """The start of each clockwise edge, and the direction from that edge into the polygon."""
    edges = pairwise((*corners, corners[0]))
    return tuple((start, starboard_of(direction_to(start, end))) for start, end in edges)


def disc(centre: Point, across: float) -> Shape:
    return Shape(centre, across / 2)


def polygon(centre: Point, *corners: Point) -> Shape:
    return Shape(centre, max(distance(centre, corner) for corner in corners), corners=corners)


def rectangle(centre: Point, lengthwise: Point, length: float, width: float) -> Shape:
    aside = starboard_of(lengthwise)
    signs = ((1, -1), (1, 1), (-1, 1), (-1, -1))
    return polygon(
        centre,
        *(along(along(centre, lengthwise, a * length / 2), aside, b * width / 2) for a, b in signs),
    )
