"""A ship that has struck its colours still coasts among whatever is on the table (X18)."""

import pytest

from rulebook.battle.aftermath import outcome
from rulebook.battle.model.features import Ground
from rulebook.battle.model.shapes import disc
from tests.rulebook.battle.table import fit, screen, ship
from tests.rulebook.battle.terrain.ground import Field, box, cruiser, near

STRIKE = "STRIKE BLU-1"


def beaten(*systems, **more):
    others = ship("RED-1", at=(0, -300)), ship("BLU-9", at=(0, 300))
    return Field(*others, cruiser("BLU-1", *systems, thrust=4, **more))


def test_p5_nobody_steers_it_clear_of_a_world():
    table = beaten(at=(0, -8), speed=12).put("world", disc((0, 0), 4)).turn(BLU=STRIKE)
    assert (table["BLU-1"].status, table["BLU-1"].at) == ("destroyed", near(0, -2))


def test_p6_gravity_draws_it_in():
    table = beaten(at=(0, -8)).put("world", disc((0, 0), 4)).turn(BLU=STRIKE)
    assert (table["BLU-1"].status, table["BLU-1"].at) == ("struck", near(0, -7))


def test_h5_it_meets_a_field_with_its_screens_down():
    table = beaten(screen(2), at=(0, -8), speed=12).put("asteroid-field", box(0, 0))
    assert table.turn(6, 6, 3, BLU=STRIKE).lost("BLU-1") == (0, 6)


def test_h22_its_fires_burn_on():
    table = beaten(at=(0, -8), speed=12, hull=30).put("plasma-cloud", box(0, 0))
    table.turn(6, 6, *[1] * 10)
    assert table.turn(*[1] * 9, BLU=STRIKE).lost("BLU-1") == (0, 6)


@pytest.mark.parametrize(("thrust", "fate"), [(1, "surrendered"), (0, "destroyed")])
def test_p12_at_a_giant_it_stays_a_prize_unless_it_has_no_thrust(thrust, fate):
    ships = [ship(f"{tag}-9", at=(0, y), role="base") for tag, y in (("RED", -30), ("BLU", 30))]
    runner = ship("BLU-1", at=(0, 30), course=3, speed=50, thrust=thrust)
    table = Field(*ships, runner, place="giant", ground=Ground(band=1)).turn(BLU=STRIKE)
    table["BLU-9"].status = "jumped"
    assert {each.id: each.fate for each in outcome(table.step().state).ships}["BLU-1"] == fate


def test_x33_a_cloaked_ship_that_strikes_appears_and_flies_none_of_its_sealed_moves():
    blue = cruiser("BLU-1", fit("cloak"), thrust=4, speed=4)
    table = Field(ship("RED-1", at=(0, -300)), ship("BLU-9", at=(0, 300)), blue, cloaks=True)
    table.turn(BLU="USE BLU-1 CLOAK 4 THEN +1 THEN +4").turn(BLU=STRIKE).turn()
    assert (table["BLU-1"].at, table.state.markers) == ((0, 12), [])
