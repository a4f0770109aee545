"""Ten times the game is about ten times the rules' work. docs/benchmarks.md has the times."""

import sys
from itertools import count

import pytest

from benchmarks.speed import positions
from benchmarks.speed.turn import rules_alone

MOST_TIMES = 12


def lines_run(position):
    """Each pass of a loop or comprehension counts, so that a scan of the whole game shows."""
    steps, lines = list(positions.play(position)), count()

    def tally(frame, event, argument):
        next(lines)
        return tally

    earlier = sys.gettrace()
    sys.settrace(tally)
    try:
        rules_alone(position, steps)
    finally:
        sys.settrace(earlier)
    return next(lines)


def news_of(position):
    return {type(event).__name__ for played in positions.play(position) for event in played.events}


@pytest.fixture(scope="module")
def war():
    """The first turn in which three factions fight, and some ships are taken and some retreat."""
    wanted = {"Built", "Captured", "Retreated"}
    turns = (positions.position(turn, 3) for turn in count(1))
    return next(position for position in turns if news_of(position) >= wanted)


@pytest.mark.parametrize("enlarged", [positions.tenfold, positions.ten_times_the_factions])
@pytest.mark.parametrize("truce", [True, False], ids=["at peace", "at war"])
def test_the_rules_work_grows_no_faster_than_the_game(war, enlarged, truce):
    small = positions.at_peace(war) if truce else war
    assert 5 < lines_run(enlarged(small)) / lines_run(small) <= MOST_TIMES
