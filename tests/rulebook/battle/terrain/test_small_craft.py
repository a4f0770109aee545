"""Fighters, missiles and mines round solid bodies (P5, P11, X9)."""

from random import Random

import pytest

from rulebook.battle.engine.detours import flying_distance, way_round
from rulebook.battle.engine.sight import body_between
from rulebook.battle.model.events import Fired, GroupMoved, Intercepted
from rulebook.battle.model.geometry import distance, path_length
from rulebook.battle.model.shapes import disc
from rulebook.battle.orders.prompts import prompts
from tests.rulebook.battle.races.aliens import launcher, phalon
from tests.rulebook.battle.splaarg.saucers import saucer
from tests.rulebook.battle.table import FIRECON, PDS, RACK, fit, ship
from tests.rulebook.battle.terrain.ground import Field, near


def base(ship_id, *systems, at):
    """Gravity leaves it where it is."""
    return ship(ship_id, *systems, at=at, role="base")


def around(*ships, kind="world", across=4, **options):
    """Each side has one fighter, whose carrier is far off."""
    carriers = (
        ship(f"{tag}-5", at=(0, y), role="base", fighters=[("standard", 1)])
        for tag, y in (("RED", -300), ("BLU", 300))
    )
    return Field(*ships, *carriers, **options).put(kind, disc((0, 0), across), air="vacuum")


@pytest.mark.parametrize("kind", ["world", "moon", "asteroid"])
@pytest.mark.parametrize(("x", "fire"), [(0, False), (2, True)])
def test_p5_fighters_do_not_fire_at_fighters_through_a_body(kind, x, fire):
    table = around(kind=kind).fly("RED-5A", (x, -2.5)).fly("BLU-5A", (x, 2.5))
    table.turn(*[1, 1] * fire, RED=f"FLY RED-5A TO {x}, -2.5", BLU=f"FLY BLU-5A TO {x}, 2.5")
    assert bool(table.told(Intercepted)) == fire


def test_p5_the_way_round_a_world_13_across_from_12_out_is_27_6():
    assert flying_distance(around(across=13).state, (0, -12), (0, 12)) == pytest.approx(27.6, 0.003)


def test_p5_fighters_go_round_and_need_a_secondary_move_for_the_extra_distance():
    table = around(across=13).fly("RED-5A", (0, -12)).turn(RED="FLY RED-5A TO 0, 12")
    main, secondary = table.told(GroupMoved)
    assert path_length(main.legs) == pytest.approx(24)
    assert distance(main.end, (0, 12)) == pytest.approx(3.6, abs=0.1)
    assert (secondary.end, table["RED-5A"].endurance) == (near(0, 12), 5)


def test_p5_fighters_that_are_sent_inside_a_world_stop_at_its_surface():
    table = around(across=13).fly("RED-5A", (0, -12))
    assert "will stop at its surface" in table.warnings("FLY RED-5A TO 0, -3")[0]
    group = table.turn(RED="FLY RED-5A TO 0, -3").turn()["RED-5A"]
    assert (group.at, group.endurance) == (near(0, -6.5), 6)


def test_p5_a_secondary_move_brings_a_hidden_target_into_sight():
    table = around(ship("BLU-1", at=(0, 2.5), role="base")).fly("RED-5A", (0, -26.5))
    assert table.turn(4, RED="ATTACK RED-5A TARGET BLU-1").lost("BLU-1") == (0, 1)
    assert table["RED-5A"].endurance == 4


def test_p5_no_way_round_touches_any_of_a_cluster_of_bodies():
    chance, table = Random(5), around()
    for centre in ((3, 0), (5, 3), (-6, 5), (0, -7)):
        table.put("moon", disc(centre, 5))
    for _ in range(30):
        start, goal = ((chance.uniform(-12, 12), y) for y in (-12, 12))
        legs = way_round(table.state, start, goal)
        assert (legs[0].start, legs[-1].end) == (start, goal)
        assert not [leg for leg in legs if body_between(table.state, leg.start, leg.end)]


def test_p5_z7_leeches_are_launched_round_a_world_and_not_into_it():
    red = saucer("RED-1", FIRECON, fit("electro_leeches"), at=(0, -12))
    table = around(red, base("BLU-1", at=(0, 40)), across=13).turn(RED="USE RED-1 LEECHES")
    assert distance(table.state.markers[0].at, (0, 0)) >= 6.5


@pytest.mark.parametrize(("x", "dice"), [(0, ()), (2, (1, 1))])
def test_p5_a_salvo_does_not_home_through_a_world(x, dice):
    table = around(base("RED-1", FIRECON, RACK, at=(x, -20)), base("BLU-1", at=(x, 2.5)))
    assert len(table.turn(*dice, RED=f"SALVO RED-1 AT {x}, -2.5").shots()) == len(dice) // 2


def test_p5_a_heavy_missile_steers_round_a_world():
    red = base("RED-1", fit("mt_missile", warhead="normal"), at=(0, -14))
    table = around(red, base("BLU-1", at=(0, 14)), heavy_missiles=True)
    table.turn(RED="USE RED-1 MISSILE AT BLU-1")
    assert table.turn(3, 4).lost("BLU-1") == (0, 7)


@pytest.mark.parametrize(("y", "helps"), [(-2.5, True), (2.5, False)])
def test_p5_area_defence_does_not_fire_through_a_world_at_a_friends_attacker(y, helps):
    escort = base("RED-2", PDS, fit("adfc"), at=(0, -3))
    table = around(base("RED-1", at=(3.5, 0)), escort).fly("BLU-5A", (1, y))
    table.turn(*[1] * (1 + helps), BLU=f"FLY BLU-5A TO 1, {y}")
    assert bool(table.told(Intercepted)) == helps


def test_p5_a_world_shelters_fighters_from_a_plasma_bolt():
    table = around(phalon("RED-1", FIRECON, launcher(1), at=(0, -20))).fly("BLU-5A", (0, 2.5))
    table.turn(RED="USE RED-1 BOLT AT 0, -2.5", BLU="FLY BLU-5A TO 0, 2.5")
    assert table["BLU-5A"].strength == 1


def test_p5_a_world_shelters_fighters_from_a_nova_round():
    table = around(base("RED-1", fit("nova_cannon"), at=(0, -15)), nova_cannon=True)
    table.fly("BLU-5A", (0, 5)).turn(RED="USE RED-1 NOVA", BLU="FLY BLU-5A TO 0, 5")
    assert table["BLU-5A"].strength == 1


@pytest.mark.parametrize(("speed", "dice"), [(0, ()), (5, (4, 4))])
def test_p5_a_mine_waits_until_a_ship_comes_out_from_behind_a_body(speed, dice):
    layer = ship("RED-1", fit("minelayer", mines=1), at=(0, -1.1), course=6, speed=20)
    foe = ship("BLU-1", at=(0, 1.1), course=3, thrust=5)
    table = around(layer, foe, kind="asteroid", across=1, mines=True)
    table.turn(RED="USE RED-1 MINELAYER").turn(*dice, BLU=f"PLOT BLU-1 +{speed}")
    assert len(table.told(Fired)) == len(dice) // 2


def landed(endurance, *dice):
    table = around().fly("RED-5A", (0, -10))
    table["RED-5A"].endurance = endurance
    return table.turn(*dice, RED="LAND RED-5A").turn()


@pytest.mark.parametrize("order", ["LIFT RED-5A; FLY RED-5A TO 0, -26", "FLY RED-5A TO 0, -26"])
def test_p11_a_landed_group_takes_off_with_its_whole_move(order):
    table = landed(3)
    assert table["RED-5A"].status == "grounded"
    group = table.turn(RED=order)["RED-5A"]
    assert (group.status, group.at, group.endurance) == ("flying", near(0, -26), 2)


def test_p11_lift_is_offered_and_ends_the_order_to_land():
    table = landed(1)
    assert "LIFT RED-5A" in [each.order for each in prompts(table.view(), table["RED-5"])]
    assert table.turn(RED="LIFT RED-5A").turn()["RED-5A"].at == near(0, -50)
    assert "not on the ground" in table.refusal("LIFT RED-5A")


def test_p11_a_group_that_crash_landed_stays_down():
    table = landed(0, 1)
    assert "cannot take off" in table.refusal("LIFT RED-5A")
    assert "cannot take off" in table.warnings("RECALL RED-5A")[0]
    assert table.turn(RED="RECALL RED-5A")["RED-5A"].status == "grounded"
