"""A larger or older game costs no more queries. docs/benchmarks.md has the times."""

from itertools import count

import pytest

from benchmarks.speed import ageing, positions
from benchmarks.speed.turn import cost, queries

pytestmark = pytest.mark.django_db

MAX_PER_TURN, FOR_ITS_BATTLES = 32, 5


@pytest.fixture(autouse=True)
def run_hooks_on_commit():
    """Not here, or the letters would be written at once and counted with the turn."""


def at_peace(turn):
    return positions.at_peace(positions.position(turn))


def test_a_turn_with_ten_times_the_systems_and_ships_makes_as_many_queries():
    small, large = at_peace(1), positions.tenfold(at_peace(1))
    [played], [enlarged] = positions.play(small), positions.play(large)
    assert len(enlarged.state.systems) == 10 * len(played.state.systems)
    assert len(enlarged.events) > 9 * len(played.events)
    assert cost(queries, small, [played]) == cost(queries, large, [enlarged]) <= MAX_PER_TURN


def test_ten_times_the_battles_are_opened_in_as_many_queries():
    for turn in count(1):
        small = positions.position(turn)
        if (opening := next(positions.play(small))).state.battles:
            break
    large = positions.tenfold(small)
    enlarged = next(positions.play(large))
    assert len(enlarged.state.battles) == 10 * len(opening.state.battles)
    most = MAX_PER_TURN + FOR_ITS_BATTLES
    assert cost(queries, small, [opening]) == cost(queries, large, [enlarged]) <= most


@pytest.mark.parametrize(
    ("name", "most"), [("Map page", 18), ("API view", 4), *((name, 12) for name in ageing.STORY)]
)
def test_a_late_turn_s_page_makes_as_many_queries_as_an_early_one_s(name, most, long_peace):
    early, late = ageing.early_and_late(*long_peace)
    assert (early[1].turn, late[1].turn) == (1, 12)
    path = ageing.PATHS[name]
    assert ageing.queries_for(path, *early) == ageing.queries_for(path, *late) <= most


@pytest.fixture(scope="module")
def long_peace():
    steps, position = list(positions.history(1)), at_peace(1)
    while position.state.turn < 12:
        steps += positions.play(position)
        position = position._replace(
            state=steps[-1].state, orders=dict.fromkeys(position.orders, "")
        )
    return steps, position
