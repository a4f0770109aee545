"""The order check warns of a route that leads through an enemy."""

import pytest

from rulebook.strategy.state import Sighting
from tests.rulebook.strategy.table import DESTROYER, RIGEL, SOL, VEGA, Table

WARNING = "Beacon is bound for Rigel by way of Vega, where BLU had 2× DD on turn 8."


@pytest.fixture
def table():
    table = Table(turn=9)
    table.place("RED", "Beacon", SOL, DESTROYER)
    table.state.factions["RED"].sightings[VEGA] = Sighting(8, "BLU", False, {"BLU": {"DD": 2}})
    return table


def warned(table, text=""):
    return [warning for warning in table.check(text).warnings if "by way of" in warning]


def test_a_written_move_is_warned_of_but_not_for_its_goal(table):
    assert warned(table, "MOVE Beacon TO Rigel") == [WARNING]
    assert warned(table, "MOVE Beacon TO Vega") == []


def test_a_route_under_way_is_warned_of_until_it_is_called_off(table):
    table.state.factions["RED"].fleets[-1].route = (VEGA, RIGEL)
    assert warned(table) == [WARNING]
    assert warned(table, "HOLD Beacon") == []


def test_an_old_sighting_is_not(table):
    table.state.turn = 15
    assert warned(table, "MOVE Beacon TO Rigel") == []
