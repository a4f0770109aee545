"""Scores for moves that only go somewhere. Any level of commander steers by them."""

from collections.abc import Callable
from math import sqrt

from rulebook.battle.engine.flight import Flight
from rulebook.battle.model.geometry import CLOCK, Point, along, direction_to, dot

Score = Callable[[Flight], float]


def onward(flight: Flight) -> Point:
    return along(flight.end, flight.course, flight.speed)


def pointing(flight: Flight, point: Point) -> float:
    """From 1, with the point dead ahead, to -1."""
    return dot(CLOCK[flight.facing], direction_to(flight.end, point))


def closing_on(next_at: Point, after: Point, wanted: float = 0) -> Score:
    """Be that far from something next turn, and still so the turn after."""

    def score(flight: Flight) -> float:
        # The geometry is written out, since every forecast scores a hundred moves by this.
        (x, y), course, speed, bow = flight.end, flight.course, flight.speed, CLOCK[flight.facing]
        near_x, near_y, far_x, far_y = next_at[0] - x, next_at[1] - y, after[0] - x, after[1] - y
        left_x, left_y = far_x - course[0] * speed, far_y - course[1] * speed
        miss = abs(sqrt(near_x * near_x + near_y * near_y) - wanted)
        later = abs(sqrt(left_x * left_x + left_y * left_y) - wanted)
        ahead = (bow[0] * far_x + bow[1] * far_y) / (sqrt(far_x * far_x + far_y * far_y) or 1)
        return (2 * ahead - miss - later * 0.7) / 40

    return score
