"""Scores for moves that only go somewhere. Any level of commander steers by them."""

from collections.abc import Callable

from rulebook.battle.engine.flight import Flight
from rulebook.battle.model.geometry import CLOCK, Point, along, direction_to, distance, dot

Score = Callable[[Flight], float]


def onward(flight: Flight) -> Point:
    return along(flight.end, flight.course, flight.speed)


def pointing(flight: Flight, point: Point) -> float:
    """From 1, with the point dead ahead, to -1."""
    return dot(CLOCK[flight.facing], direction_to(flight.end, point))


def closing_on(next_at: Point, after: Point, wanted: float = 0) -> Score:
    """Be that far from something next turn, and still so the turn after."""

    def score(flight: Flight) -> float:
        miss = abs(distance(flight.end, next_at) - wanted)
        later = abs(distance(onward(flight), after) - wanted)
        return (2 * pointing(flight, after) - miss - later * 0.7) / 40

    return score
