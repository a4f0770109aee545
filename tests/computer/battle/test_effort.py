"""The admiral thinks no harder than it must. Effort is counted in moves scored, and not timed."""

import pytest

from computer.battle import computer_orders
from computer.battle.courses import closing_on
from computer.battle.exchange import Exchange
from computer.battle.search import best_of, climb
from rulebook.battle.engine.flight import shortlisted
from rulebook.battle.model.geometry import CLOCK, along
from tests.rulebook.battle.table import FIRECON, Table, beam, ship

GUNS = FIRECON, beam(2, 2)


@pytest.mark.parametrize("hour", CLOCK)
def test_a_climb_finds_the_best_way_to_a_point_by_scoring_some_of_the_moves(hour):
    flights = shortlisted(Table(ship("RED-1", thrust=8, speed=10))["RED-1"])
    goal = along((0, 0), CLOCK[hour], 30)
    score, scored = closing_on(goal, goal), []

    def counted(flight):
        scored.append(flight.plot)
        return score(flight)

    assert score(climb(flights, counted)) == score(best_of(flights, score))
    assert len(set(scored)) == len(scored) < 0.75 * len(flights)


def test_a_battle_that_is_as_good_as_won_is_planned_with_a_fraction_of_the_work(monkeypatch):
    balance, weighed = Exchange._balance, []
    monkeypatch.setattr(Exchange, "_balance", lambda *given: weighed.append(1) or balance(*given))

    def positions_weighed(enemy_hull):
        enemy = ship("BLU-1", *GUNS, at=(0, 20), course=6, speed=4, thrust=4, hull=enemy_hull)
        weighed.clear()
        computer_orders(Table(ship("RED-1", *GUNS, thrust=4, speed=4, hull=40), enemy).view("RED"))
        return len(weighed)

    assert 0 < 4 * positions_weighed(enemy_hull=2) < positions_weighed(enemy_hull=40)
