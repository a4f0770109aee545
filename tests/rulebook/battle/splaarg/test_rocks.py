import pytest

from rulebook.battle.model.features import Ground, Sited
from tests.rulebook.battle.splaarg.saucers import both_forms, saucer, table_of
from tests.rulebook.battle.table import FIRECON, fit, ship

ROCKETEER = saucer("RED-1", FIRECON, fit("retro_rocket", mass=3))


def rock(at, drift=(0, 0)):
    return Ground(sited=(Sited("asteroid", at, drift=drift),))


@pytest.mark.parametrize(("form", "speed"), [("amended", 6), ("original", 1)])
def test_z9_a_rocket_always_hits_an_asteroid_and_drives_it_as_mass_40(form, speed):
    table = table_of(form, ROCKETEER, ground=rock((20, 0))).turn(RED="USE RED-1 ROCKET AT ROCK-1")
    assert table.turn().turn().turn().state.terrain[0].drift == pytest.approx((speed, 0))


def test_z9_a_steered_asteroid_collides_as_usual():
    runner = ship("BLU-1", at=(-18, 21), course=3, speed=9)
    table = table_of("amended", ROCKETEER, runner, ground=rock((0, 20)))
    table.turn(RED="USE RED-1 ROCKET AT ROCK-1; FIRE RED-1 AT WILL")
    assert table.turn(RED="STEER RED-1 TARGET ROCK-1 +1")["BLU-1"].status == "destroyed"


@both_forms
def test_z11_an_asteroid_trips_the_ball_and_is_turned_towards_its_owner(form):
    table = table_of(form, saucer("RED-1", fit("infraball")), ground=rock((8, -2), (0, 4)))
    table.turn(RED="USE RED-1 BALL STARBOARD")
    assert table.state.terrain[0].shape.centre == pytest.approx((8 - 1.732, 1), abs=0.001)
    assert table["RED-1"].spent == {"ball": 1}
