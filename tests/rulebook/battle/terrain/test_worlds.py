from math import cos, sin

import pytest

from rulebook.battle.aftermath import outcome
from rulebook.battle.model.events import Moved
from rulebook.battle.model.features import Ground, Moon
from rulebook.battle.model.geometry import distance
from rulebook.battle.model.shapes import disc
from rulebook.battle.terrain.places.survey import layout_of
from rulebook.dice import KeyedDice, ScriptedDice
from tests.rulebook.battle.table import FIRECON, RACK, fit, ship
from tests.rulebook.battle.terrain.ground import Field, gunner, near


def at_world(*ships, across=4, air="vacuum", **options):
    return Field(*ships, **options).put("world", disc((0, 0), across), air=air)


def rolled(*faces, scale="compact", habitable=True):
    dice = ScriptedDice(*faces)
    layout = layout_of(Ground(habitable=habitable), scale, dice)
    assert not dice.left
    return layout


@pytest.mark.parametrize(
    ("scale", "habitable", "across"),
    [("compact", True, 3), ("true-scale", True, 13), ("true-scale", False, 5)],
)
def test_p1_a_world_is_d6_across_or_at_true_scale_10_or_2_more(scale, habitable, across):
    assert rolled(3, 1, 1, 1, 1, scale=scale, habitable=habitable).across == across


def test_p2_moons_are_d6_less_3_no_larger_than_their_world_and_numbered_outwards():
    layout = rolled(2, 1, 5, *(6, 3, 12), *(1, 1, 4), 1, 1)
    assert layout.moons == (Moon(0.5, 10, 4), Moon(2, 30, 12))
    assert rolled(2, 1, 3, 1, 1).moons == ()


def test_p3_a_named_world_is_the_same_whatever_the_battles_dice():
    def layouts(name):
        return {layout_of(Ground(survey=name), "compact", KeyedDice.from_seed(n)) for n in range(5)}

    assert len(layouts("Vega")) == 1
    assert len(layouts("Vega") | layouts("Sol") | layouts("Rigel")) > 1


@pytest.mark.parametrize(
    ("habitable", "airs"),
    [
        (True, ["thin", *["standard"] * 4, "dense"]),
        (False, [*["vacuum"] * 3, "very thin", "thin", "dense"]),
    ],
)
def test_p9_air_by_the_die(habitable, airs):
    assert [rolled(1, face, 1, 1, 1, habitable=habitable).air for face in range(1, 7)] == airs


def defended(close):
    bases = [ship(f"BLU-{n}", at=None, role="base") for n in (2, 3)]
    ships = ship("RED-1", at=None, thrust=4), ship("BLU-1", at=None, thrust=4), *bases
    # 60 MU apart; a world 4 across with no moon; bases 5 out, the first at 3 o'clock.
    dice = (2, 4, 2, 1, 3, 5)
    return Field(*ships, place="world", defender="BLU", ground=Ground(close=close), setup_dice=dice)


def test_p4_the_world_lies_midway_and_its_bases_are_evenly_spaced():
    table = defended(close=False).step()
    assert table.one("world").shape.centre == (0, 0)
    assert (table["BLU-2"].at, table["BLU-3"].at) == (near(7, 0), near(-7, 0))


def test_p4_a_close_defender_starts_within_10_of_the_surface_and_may_ground_a_base():
    table = defended(close=True)
    assert table.one("world").shape.centre == near(0, 30)
    assert "the limit is 12" in table.refusal("DEPLOY BLU-1 AT 0, 17", "BLU")
    assert "too near world" in table.refusal("DEPLOY BLU-1 AT 0, 29", "BLU")
    assert "own place in orbit" in table.refusal("DEPLOY BLU-2 AT 0, 25", "BLU")
    table.step(BLU="LAND BLU-2; ORBIT BLU-3 SLOW")
    assert 2 < distance(table["BLU-1"].at, (0, 30)) <= 12
    table.turn()
    assert (table["BLU-2"].at, table["BLU-3"].at) == (near(2, 30), near(-7, 30))


def test_p5_a_world_blocks_fire_and_salvos():
    red = gunner("RED-1", RACK, at=(0, -5))
    table = at_world(red, ship("BLU-1", at=(0, 5)))
    assert "world WLD-1 lies in the way" in table.refusal("SALVO RED-1 AT BLU-1")
    assert table.turn().shots() == []
    assert table.state.terrain_effects["world"] == 3  # the shot, and two pulls


def test_p5_the_first_leg_of_a_turn_can_crash_though_the_end_is_clear():
    table = at_world(ship("RED-1", at=(0, -3), speed=12, thrust=4))
    assert table.warnings("PLOT RED-1 S1") == ["RED-1 will crash into world WLD-1"]
    table.turn(RED="PLOT RED-1 S1")
    assert (table["RED-1"].status, table["RED-1"].at) == ("destroyed", near(0, -2))


def test_p5_a_ship_with_no_orders_is_steered_clear_but_one_told_to_hold_is_not():
    def flown(**orders):
        return at_world(ship("RED-1", at=(0, -8), speed=8, thrust=6)).turn(**orders)

    assert flown()["RED-1"].active
    assert flown().told(Moved)[0].plot
    assert flown(RED="PLOT RED-1 HOLD")["RED-1"].status == "destroyed"


def test_p6_a_world_pulls_1_and_each_moon_a_half():
    table = at_world(ship("RED-1", at=(0, -20))).put("moon", disc((30, -20), 1))
    assert table.check("").forecast[0].drawn_to == near(0.5, -19)
    assert table.turn()["RED-1"].at == near(0.5, -19)


def test_p6_being_pulled_on_to_the_surface_is_a_crash():
    table = at_world(ship("RED-1", at=(0, -2.9)))
    assert table.warnings() == ["RED-1 will be pulled down on to world WLD-1"]
    assert table.turn()["RED-1"].status == "destroyed"


def test_p6_at_true_scale_earth_pulls_a_quarter_of_10_at_twice_its_radius():
    table = at_world(ship("RED-1", at=(0, -13)), across=13, planets="true-scale")
    assert table.turn()["RED-1"].at == near(0, -10.5)


def test_p6_in_vector_movement_the_true_pull_is_added_to_the_velocity():
    red = ship("RED-1", at=(-6, -13), course=3, speed=6)
    table = at_world(red, across=13, planets="true-scale", movement="vector").turn()
    assert (table["RED-1"].at, table["RED-1"].speed) == (near(0, -13), 7)  # 6.5, rounded up
    assert table["RED-1"].course == near(6 / 6.5, 2.5 / 6.5)


def test_p7_an_orbit_needs_a_speed_under_6_and_a_height_within_6():
    table = at_world(ship("RED-1", at=(0, 8), speed=6), ship("RED-2", at=(0, -8.1), speed=5))
    assert "slower than 6" in table.refusal("ORBIT RED-1")
    assert "6.1 MU from world" in table.refusal("ORBIT RED-2")


def test_p7_a_fast_orbit_goes_half_a_radian_a_turn_and_is_left_at_the_speed_of_entry():
    table = at_world(ship("RED-1", at=(0, 8), course=3, speed=5))
    assert table.turn(RED="ORBIT RED-1 FAST")["RED-1"].at == near(8 * sin(0.5), 8 * cos(0.5))
    assert table.turn()["RED-1"].at == near(8 * sin(1), 8 * cos(1))
    table.turn(RED="ORBIT RED-1 SLOW FACING 12")
    assert table["RED-1"].at == near(8 * sin(1), 8 * cos(1))
    table.turn(RED="PLOT RED-1 HOLD")
    assert table.told(Moved)[0].legs[-1].end == near(8 * sin(1), 8 * cos(1) + 5)


def test_p8_from_orbit_a_ship_lands_within_two_facing_units_and_lifts_to_twice_the_radius():
    table = at_world(ship("RED-1", at=(0, 5), thrust=2)).turn(RED="ORBIT RED-1 SLOW")
    assert "more than two facing units" in table.refusal("LAND RED-1 AT 2")
    assert table.turn(RED="LAND RED-1 AT 1").turn()["RED-1"].at == near(1, 1.732)
    assert "on the ground" in table.refusal("PLOT RED-1 +1")
    assert "between 2 and 4" in table.refusal("LIFT RED-1 TO 0, 4.1")
    assert table.turn(RED="LIFT RED-1 TO 0, 4 SLOW").turn()["RED-1"].at == near(0, 4)
    assert table.check("PLOT RED-1 +1").problems == []


def test_p8_a_ship_that_stops_within_half_an_mu_is_landed_next_turn():
    table = at_world(ship("RED-1", at=(0, -6), speed=4, thrust=4))
    assert table.turn(RED="LAND RED-1")["RED-1"].at == near(0, -2.5)
    assert table.turn()["RED-1"].at == near(0, -2)
    assert table["RED-1"].orbit.landed


@pytest.mark.parametrize(("enemy", "shots"), [((5, 3), 1), ((5, 1), 0)])
def test_p8_a_landed_ship_fires_above_its_horizon_only(enemy, shots):
    red, blue = gunner(at=(0, 5), thrust=2), ship("BLU-1", at=enemy)
    table = at_world(red, blue).turn(RED="ORBIT RED-1 SLOW; CEASE ALL", BLU="ORBIT BLU-1 SLOW")
    table.turn(RED="LAND RED-1").turn(*[4] * shots, RED="FIRE ALL AT WILL")
    assert table.shots() == [1] * shots


@pytest.mark.parametrize(
    ("design", "air", "lands"),
    [
        ({"thrust": 8}, "standard", False),
        ({"thrust": 4, "streamlining": "full"}, "standard", True),
        ({"thrust": 6, "streamlining": "partial"}, "standard", True),
        ({"thrust": 5, "streamlining": "partial"}, "standard", False),
        ({"thrust": 8, "streamlining": "full"}, "vacuum", False),
    ],
)
def test_p8_x24_at_true_scale_landing_needs_more_thrust_than_g_or_wings(design, air, lands):
    table = at_world(ship("RED-1", at=(0, 10), **design), across=13, air=air, planets="true-scale")
    table.turn(RED="ORBIT RED-1")
    assert bool(table.check("LAND RED-1").problems) != lands


def skimmer(air, height=0.4, speed=13, **design):
    return at_world(ship("RED-1", at=(2 + height, -6), speed=speed, **design), air=air)


@pytest.mark.parametrize(
    ("air", "streamlining", "dice", "speed"),
    [
        ("standard", "none", 13, 9),
        ("standard", "partial", 7, 11),
        ("standard", "full", 1, 13),
        ("very thin", "none", 4, 12),
        ("thin", "none", 6, 11),
        ("dense", "none", 26, 5),
    ],
)
def test_p10_skimming_at_speed_13(air, streamlining, dice, speed):
    table = skimmer(air, streamlining=streamlining).turn(*[4] * dice)
    assert (table.lost("RED-1"), table["RED-1"].speed) == ((0, dice), speed)


def test_p10_aerobraking_reaches_to_1_mu_and_rerolls_stay_on_the_armour():
    assert skimmer("thin", 0.9).turn().lost("RED-1") == (0, 0)
    table = skimmer("thin", 0.9, 8, armour=(9,))
    assert table.warnings("AEROBRAKE RED-1") == ["RED-1 will brake by 2, taking 4 beam dice"]
    assert table.turn(6, 1, 1, 1, 5, RED="AEROBRAKE RED-1").lost("RED-1") == (3, 0)


def landing_group(air, endurance):
    table = at_world(ship("RED-1", at=(0, -30), fighters=["standard"]), air=air)
    table.fly("RED-1A", (0, -10))["RED-1A"].endurance = endurance
    return table


def test_p11_landing_costs_one_endurance_and_the_pilots_return_if_their_side_holds():
    table = landing_group("dense", 3).turn(RED="LAND RED-1A")
    assert (table["RED-1A"].status, table["RED-1A"].endurance) == ("grounded", 2)
    table.won_by_red()
    assert outcome(table.state).ships[0].condition.fighters[0].strength == 6


@pytest.mark.parametrize(("air", "left"), [("thin", 3), ("standard", 4)])
def test_p11_with_no_endurance_each_pilot_rolls_to_survive(air, left):
    table = landing_group(air, 0).turn(1, 2, 3, 4, 5, 6, RED="LAND RED-1A")
    assert table["RED-1A"].strength == left


@pytest.mark.parametrize(("face", "saved"), [(1, True), (2, False)])
def test_x25_fighters_get_clear_of_a_burning_ship_on_5_or_less(face, saved):
    red = ship("RED-1", at=(0, -5), speed=5, thrust=2, fighters=["standard"])
    table = at_world(red, ship("RED-2", at=(50, 0)), air="thin").turn(face, RED="PLOT RED-1 HOLD")
    assert (table["RED-1"].status, table["RED-1A"].flying) == ("destroyed", saved)


@pytest.mark.parametrize(
    ("kind", "gap", "banned"),
    [
        *(("world", 30, True), ("world", 30.1, False), ("moon", 15, True), ("moon", 15.1, False)),
        *(("asteroid", 5, True), ("asteroid", 5.1, False), ("asteroid-field", 5, True)),
    ],
)
def test_c29_no_ship_powers_up_near_a_body(kind, gap, banned):
    table = Field(ship("RED-1", FIRECON, fit("pds"), at=(0, -1 - gap), ftl=True))
    table.put(kind, disc((0, 0), 2))["RED-1"].effects["charged"] = 0
    table.turn(RED="JUMP RED-1")
    assert ("jumping" not in table["RED-1"].effects) == banned
