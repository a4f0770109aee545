"""Ships that are docked meet terrain, and part, as one (X29, Z13)."""

import pytest

from rulebook.battle.engine.step import Step
from rulebook.battle.model.features import Ground
from rulebook.battle.model.shapes import disc
from rulebook.battle.races.splaarg.docking import join
from rulebook.battle.races.splaarg.pairs import pool_drives
from tests.rulebook.battle.splaarg.saucers import saucer
from tests.rulebook.battle.table import ship
from tests.rulebook.battle.terrain.ground import Field, box, near


def pair(*others, options=None, **place):
    ships = (saucer(each, thrust=4, **place) for each in ("RED-1", "RED-2"))
    table = Field(*ships, *others, **(options or {}))
    join(table["RED-1"], table["RED-2"])
    pool_drives(Step(table.state, None))
    return table


def test_p7_a_ship_that_casts_off_in_orbit_stays_in_it():
    table = pair(at=(0, -6)).put("world", disc((0, 0), 4))
    table.turn(RED="ORBIT RED-1 SLOW; UNDOCK RED-2").turn()
    assert table["RED-2"].at == near(0, -6)


def test_p8_a_pair_lands_together():
    table = pair(at=(0, 2.6)).put("world", disc((0, 0), 5)).turn(RED="ORBIT RED-1 SLOW")
    table.turn(RED="LAND RED-1 AT 1")
    assert (table["RED-2"].status, table["RED-2"].orbit.landed) == ("active", True)


def test_p10_both_ships_of_a_pair_meet_the_air_when_it_brakes():
    table = pair(at=(2.8, -1), speed=2).put("world", disc((0, 0), 4), air="thin")
    table.turn(4, 5, RED="AEROBRAKE RED-1")
    assert (table.lost("RED-1"), table.lost("RED-2")) == ((0, 1), (0, 1))


def test_h7_a_pair_takes_one_test_at_a_rift():
    table = pair(speed=9).put("warp-rift", box(0, 4)).turn(1, 3, 4, 2, 3)
    assert table["RED-1"].at == table["RED-2"].at == near(0, 22)
    table = pair(ship("RED-3", at=(90, 0)), speed=9).put("warp-rift", box(0, 4)).turn(3, 3, 3)
    assert table["RED-1"].status == table["RED-2"].status == "jumped"


def test_p12_a_pair_that_was_shut_down_in_the_last_turn_still_has_its_thrust():
    options = {"place": "giant", "ground": Ground(band=1), "battle_turns": 1, "defender": "RED"}
    table = pair(options=options).turn(RED="SHUTDOWN RED-1, RED-2")
    assert table["RED-1"].status == table["RED-2"].status == "active"


@pytest.mark.parametrize("race", ["human", "splaarg"])
def test_x18_a_ship_flies_on_when_the_one_that_it_was_docked_with_strikes(race):
    ships = (ship(each, thrust=4, race=race, ship_class="DD") for each in ("RED-1", "RED-2"))
    table = Field(*ships)
    if race == "human":
        table.turn(RED="DOCK RED-2 WITH RED-1")
    else:
        table.turn(2, RED="DOCK RED-2 WITH RED-1; DOCK RED-1 WITH RED-2")
    assert table["RED-2"].host == "RED-1"
    assert table.turn(RED="STRIKE RED-1").turn(RED="PLOT RED-2 +3")["RED-2"].at == (0, 3)
