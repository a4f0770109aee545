"""Points, clock directions and arcs (B2, B3, B22), with no function that differs by platform."""

from math import ceil, cos, sin, sqrt, tau

from msgspec import Struct

from rulebook.ships.design import Arc

Point = tuple[float, float]

TOLERANCE = 1e-6
_COS30 = 0.8660254037844386

CLOCK: dict[int, Point] = {
    1: (0.5, _COS30),
    2: (_COS30, 0.5),
    3: (1.0, 0.0),
    4: (_COS30, -0.5),
    5: (0.5, -_COS30),
    6: (0.0, -1.0),
    7: (-0.5, -_COS30),
    8: (-_COS30, -0.5),
    9: (-1.0, 0.0),
    10: (-_COS30, 0.5),
    11: (-0.5, _COS30),
    12: (0.0, 1.0),
}


class Leg(Struct, frozen=True, gc=False):
    """A straight stretch of a path, and the way that the flyer faces along it."""

    start: Point
    end: Point
    facing: int


def turned(facing: int, points: int) -> int:
    """The clock direction that many points to starboard, or to port if negative."""
    return (facing + points - 1) % 12 + 1


def points_between(course: int, other: int) -> int:
    """The shorter turn from one clock direction to another: to starboard, or negative to port."""
    return (other - course + 5) % 12 - 5


def rotated(vector: Point, turns: float) -> Point:
    """Clockwise by a share of the circle. Rounded, since a sine's last digit varies by platform."""
    across, ahead = round(sin(tau * turns), 12), round(cos(tau * turns), 12)
    return vector[0] * ahead + vector[1] * across, vector[1] * ahead - vector[0] * across


def starboard_of(direction: Point) -> Point:
    return direction[1], -direction[0]


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1]


def along(start: Point, direction: Point, length: float) -> Point:
    return start[0] + direction[0] * length, start[1] + direction[1] * length


def distance(a: Point, b: Point) -> float:
    x, y = b[0] - a[0], b[1] - a[1]
    return sqrt(x * x + y * y)


def within(length: float, limit: float) -> bool:
    return length <= limit + TOLERANCE


def band(length: float, width: int) -> int:
    """Which band of that width a range is in, from 1. An edge belongs to the nearer band."""
    return max(1, ceil((length - TOLERANCE) / width))


def direction_to(start: Point, end: Point) -> Point:
    """The unit vector from one point to another; course 12 if they coincide."""
    length = distance(start, end)
    if length <= TOLERANCE:
        return CLOCK[12]
    return (end[0] - start[0]) / length, (end[1] - start[1]) / length


def towards(start: Point, goal: Point, most: float) -> Point:
    return goal if distance(start, goal) <= most else along(start, direction_to(start, goal), most)


def nearest_clock(direction: Point) -> int:
    x, y = direction
    return max(CLOCK, key=lambda hour: CLOCK[hour][0] * x + CLOCK[hour][1] * y)


def clock_to(start: Point, end: Point) -> int:
    return nearest_clock(direction_to(start, end))


def arc_of(origin: Point, facing: int, target: Point, rolled: bool = False) -> Arc:
    """The arc that a point lies in. A boundary belongs to the arc nearer the bow."""
    x, y = target[0] - origin[0], target[1] - origin[1]
    bow_x, bow_y = CLOCK[facing]
    ahead = x * bow_x + y * bow_y
    abeam = x * bow_y - y * bow_x
    # Each test is the point's distance beyond a boundary line, so B3's tolerance applies to it.
    if abs(abeam) * _COS30 - ahead / 2 <= TOLERANCE:
        return "F"
    starboard = (abeam > 0) != rolled
    if ahead >= -TOLERANCE:
        return "FS" if starboard else "FP"
    if abs(abeam) * _COS30 + ahead / 2 >= -TOLERANCE:
        return "AS" if starboard else "AP"
    return "A"


def offsets(start: Point, direction: Point, point: Point) -> tuple[float, float]:
    """How far along a line a point lies, and how far to either side of it."""
    x, y = point[0] - start[0], point[1] - start[1]
    return x * direction[0] + y * direction[1], abs(x * direction[1] - y * direction[0])


def distance_to_line(start: Point, end: Point, point: Point) -> float:
    direction = direction_to(start, end)
    ahead, _ = offsets(start, direction, point)
    return distance(point, along(start, direction, min(max(ahead, 0), distance(start, end))))


def path_length(legs: tuple[Leg, ...]) -> float:
    return sum(distance(leg.start, leg.end) for leg in legs)


def point_on_path(legs: tuple[Leg, ...], flown: float) -> Point:
    return first_part(legs, flown)[-1].end


def first_part(legs: tuple[Leg, ...], flown: float) -> tuple[Leg, ...]:
    """A path, cut short after that distance."""
    for index, leg in enumerate(legs):
        length = distance(leg.start, leg.end)
        if flown <= length:
            return (*legs[:index], Leg(leg.start, towards(leg.start, leg.end, flown), leg.facing))
        flown -= length
    return legs


def first_within(legs: tuple[Leg, ...], point: Point, radius: float) -> float | None:
    """The share of a path flown when it first comes that near a point, if it ever does."""
    flown = 0.0
    for leg in legs:
        if within(distance_to_line(leg.start, leg.end, point), radius):
            ahead, aside = offsets(leg.start, direction_to(leg.start, leg.end), point)
            flown += max(0.0, ahead - sqrt(max(0.0, radius * radius - aside * aside)))
            return flown / (path_length(legs) or 1)
        flown += distance(leg.start, leg.end)
    return None


def rounded(point: Point) -> Point:
    """To the 0.001 MU that orders and digests keep."""
    return round(point[0], 3) + 0.0, round(point[1], 3) + 0.0


def shown(point: Point) -> str:
    return f"({round(point[0], 1) + 0.0:g}, {round(point[1], 1) + 0.0:g})"
