"""Finding a good move without scoring every one."""

from collections.abc import Callable

from computer.battle.courses import Score
from rulebook.battle.engine.flight import Flight

Search = Callable[[list[Flight], Score], Flight]


def best_of(flights: list[Flight], score: Score) -> Flight:
    return max(flights, key=score)


def climb(flights: list[Flight], score: Score) -> Flight:
    """From the first move, change speed and facing in turn until neither helps."""
    by_facing: dict[int, list[Flight]] = {}
    for flight in flights:
        by_facing.setdefault(flight.facing, []).append(flight)
    scores: dict[str, float] = {}

    def scored(flight: Flight) -> float:
        if flight.plot not in scores:
            scores[flight.plot] = score(flight)
        return scores[flight.plot]

    best, swept = best_of(by_facing[flights[0].facing], scored), set()
    while best.speed not in swept:
        swept.add(best.speed)
        turns = [_nearest_in_speed(each, best.speed) for each in by_facing.values()]
        best = best_of([best, *turns], scored)
        best = best_of([best, *by_facing[best.facing]], scored)
    return best


def _nearest_in_speed(flights: list[Flight], speed: int) -> Flight:
    return min(flights, key=lambda flight: abs(flight.speed - speed))
