"""A turn from orders closed to reports stored, at its own size and at ten times that."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from time import perf_counter, process_time

from django.db import connection
from django.test.utils import CaptureQueriesContext

from admiralty import heap
from benchmarks.rig import Rig
from benchmarks.speed import positions, staging
from benchmarks.speed.positions import Played, Position
from benchmarks.speed.tables import print_table
from campaign.services import turns
from rulebook.strategy.events import Refused
from rulebook.strategy.keys import turn_dice
from rulebook.strategy.turn import BattlesFought, step
from rulebook.strategy.view import views

ROUNDS = 11
BATTLES = 12
FEW_FACTIONS = FEW_BATTLES = 3

# Gives the cost of one step, which it runs.
Gauge = Callable[[Callable[[], object]], float]


def measure(site: Rig) -> None:
    more_systems()
    print()
    more_factions()


def more_systems() -> None:
    rows = []
    for name, sizes in _cases(positions.at_war(BATTLES), positions.tenfold):
        timed = [
            [(rules_alone(*size), cost(seconds, *size)) for size in sizes] for _ in range(ROUNDS)
        ]
        figures = []
        for (position, steps), times in zip(sizes, zip(*timed, strict=True), strict=True):
            bare, whole = (1000 * median(each) for each in zip(*times, strict=True))
            memory = max(costs(peak_bytes, position, steps)) / 1e6
            figures.append((bare, whole, memory, cost(queries, position, steps)))
            rows.append((_title(name, position, steps), *figures[-1]))
        rows.append(("Ratio", *(big / little for little, big in zip(*figures, strict=True))))
    print_table(("Turn", "Rules alone, ms", "Whole, ms", "Peak, MB", "Queries"), rows)


def more_factions() -> None:
    rows = []
    few = positions.at_war(FEW_BATTLES, FEW_FACTIONS)
    for name, sizes in _cases(few, positions.ten_times_the_factions):
        timed = [[rules_alone(*size) for size in sizes] for _ in range(ROUNDS)]
        small, large = (1000 * median(each) for each in zip(*timed, strict=True))
        rows += [(_title(name, *sizes[0]), small), (_title(name, *sizes[1]), large)]
        rows.append(("Ratio", large / small))
    print_table(("Turn", "Rules alone, ms"), rows)


def _cases(
    at_war: Position, enlarged: Callable[[Position], Position]
) -> Iterator[tuple[str, list[tuple[Position, list[Played]]]]]:
    """At peace and at war, each at both sizes, with the steps that the turn takes."""
    for name, small in (("At peace", positions.at_peace(at_war)), ("At war", at_war)):
        sizes = [(each, list(positions.play(each))) for each in (small, enlarged(small))]
        refusals = [e for _, steps in sizes for e in steps[0].events if isinstance(e, Refused)]
        assert not refusals, refusals
        heap.settle()  # As a worker does.
        yield name, sizes


def _title(name: str, position: Position, steps: list[Played]) -> str:
    return f"{name}: {position}, {sum(len(played.state.battles) for played in steps)} battles"


def cost(gauge: Gauge, position: Position, steps: list[Played]) -> float:
    return sum(costs(gauge, position, steps))


def costs(gauge: Gauge, position: Position, steps: list[Played]) -> Iterator[float]:
    """Of each step of the turn, in a new campaign. Battles get their outcomes in between."""
    campaign = staging.staged(position)
    staging.close_orders(campaign)
    for played in steps:
        if isinstance(played.input, BattlesFought):
            staging.end_battles(campaign, played.input)
        yield gauge(partial(turns.advance, campaign.pk))
        assert campaign.steps.last().state == played.state, "the server played another turn"


def rules_alone(position: Position, steps: list[Played]) -> float:
    """The baseline: the same steps and views, with nothing loaded, hashed or stored."""
    state, began = position.state, process_time()
    for played in steps:
        state, _ = step(state, played.input, turn_dice(positions.SECRET, state.turn))
        views(state)
    return process_time() - began


def seconds(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def queries(work: Callable[[], object]) -> int:
    with CaptureQueriesContext(connection) as made:
        work()
    return len(made)
