import pytest

from rulebook.battle.aftermath import outcome
from tests.rulebook.battle.splaarg.saucers import (
    both_forms,
    built_by_the_original,
    markers,
    saucer,
    table_of,
)
from tests.rulebook.battle.table import FIRECON, RACK, Table, beam, fit, screen, ship

ACID, ALKALI, DISC = fit("acid_cloud"), fit("alkaline_cloud"), fit("nova_disc")
MINE, BALL, ROCKET = fit("electromagnomine"), fit("infraball"), fit("retro_rocket", mass=3)


@both_forms
def test_z6_a_cloud_does_a_die_to_friend_and_foe_from_the_next_turn(form):
    foe = ship("BLU-1", at=(-8, 4), course=3, speed=8)
    friend, clear = saucer("RED-2", at=(3, 4), armour=(1,)), ship("BLU-2", at=(3.1, 4))
    table = table_of(form, saucer("RED-1", ACID, speed=10), friend, foe, clear)
    table.turn(RED="USE RED-1 ACID 4")
    assert "RED-2 will fly through acid cloud 1" in table.check("").warnings[0]
    table.turn(2, 5)
    assert [table.lost(each) for each in ("RED-2", "BLU-1", "BLU-2")] == [(1, 1), (0, 5), (0, 0)]
    assert "no acid that is ready" in table.refusal("USE RED-1 ACID")


@both_forms
@pytest.mark.parametrize(("apart", "left"), [(6, 0), (7, 2)])
def test_z6_acid_and_alkali_that_overlap_remove_each_other(form, apart, left):
    table = table_of(form, saucer("RED-1", ACID, ALKALI, speed=20))
    assert len(markers(table.turn(RED=f"USE RED-1 ACID; USE RED-1 ALKALI {apart}"))) == left


@both_forms
def test_z8_no_fire_passes_the_disc_and_it_rests_one_turn_in_three(form):
    foe = ship("BLU-1", FIRECON, beam(1), RACK, at=(0, 9), course=6, fighters=["standard"])
    table = table_of(form, saucer("RED-1", DISC, FIRECON, beam(1), fit("pds"), thrust=4), foe)
    table.fly("BLU-1A", (0, 1))
    assert "behind a nova disc" in table.refusal("USE RED-1 DISC; PLOT RED-1 +1")
    table.turn(RED="USE RED-1 DISC", BLU="SALVO BLU-1 AT RED-1").turn(RED="USE RED-1 DISC")
    assert table.lost("RED-1") == table.lost("BLU-1") == (0, 0)
    assert "must rest" in table.refusal("USE RED-1 DISC")
    table.turn(RED="CEASE RED-1", BLU="CEASE BLU-1; FLY BLU-1A TO 0, 40")
    assert not table.check("USE RED-1 DISC").problems


def test_z8_a_ship_with_two_discs_still_goes_one_turn_in_three_with_none():
    table = Table(saucer("RED-1", DISC, DISC))
    table.turn(RED="USE RED-1 disc-a").turn(RED="USE RED-1 disc-b")
    assert "must rest" in table.refusal("USE RED-1 disc-a")
    assert "must rest" in table.refusal("USE RED-1 disc-b")
    assert not table.turn().check("USE RED-1 disc-b").problems


@both_forms
def test_z8_a_path_that_touches_the_template_takes_20_and_a_die(form):
    passers = (ship(f"BLU-{n}", at=(x, -9), speed=18) for n, x in ((1, 1.5), (2, -1.6)))
    table = table_of(form, saucer("RED-1", DISC), *passers).turn(4, RED="USE RED-1 DISC")
    assert (table.lost("BLU-1"), table.lost("BLU-2")) == ((0, 24), (0, 0))


@both_forms
@pytest.mark.parametrize(("bearing", "course"), [(3, 3), (7, 8), (5, 4)])
def test_z8_a_random_course_is_a_d12_or_as_near_as_thrust_allows(form, bearing, course):
    table = table_of(form, saucer("RED-1", DISC, thrust=2, speed=6))
    assert table.turn(bearing, RED="USE RED-1 DISC RANDOM")["RED-1"].facing == course


@both_forms
def test_z8_nova_fire_ends_the_disc_for_the_battle(form):
    foe = ship("BLU-1", fit("nova_cannon"), at=(0, 15), course=6)
    table = table_of(form, saucer("RED-1", DISC), foe, nova_cannon=True)
    table.turn(RED="USE RED-1 DISC", BLU="USE BLU-1 NOVA")
    assert table.lost("RED-1") == (0, 0)
    assert "past repair" in table.refusal("REPAIR RED-1 DISC")


@both_forms
@pytest.mark.parametrize(("orders", "holder"), [("", "RED"), ("USE RED-1 DISC", "BLU")])
def test_z8_c30_a_ship_behind_its_disc_cannot_hold_the_field(form, orders, holder):
    foe = ship("BLU-1", FIRECON, beam(1), at=(0, 99))
    table = table_of(form, saucer("RED-1", DISC, FIRECON, beam(1)), foe, battle_turns=1)
    assert outcome(table.turn(RED=orders).state).holders == (holder,)


def rocketed(form, **target):
    target = {"at": (0, 24), "thrust": 2, "mass": 40, "ship_class": "CL"} | target
    return table_of(form, saucer("RED-1", FIRECON, ROCKET), ship("BLU-1", **target))


@both_forms
def test_z9_a_rocket_hits_on_3_within_24_and_always_hits_a_driveless_unscreened_ship(form):
    assert not markers(rocketed(form).turn(2))
    assert not markers(rocketed(form, at=(0, 24.1)).turn())
    assert markers(rocketed(form).turn(3)) == ["retro rocket"]
    assert markers(rocketed(form, thrust=0).turn()) == ["retro rocket"]
    screened = table_of(form, saucer("RED-1", FIRECON, ROCKET), ship("BLU-1", screen(1)))
    assert not markers(screened.turn(2))


@pytest.mark.parametrize(
    ("form", "mass", "ship_class", "thrust", "speed"),
    [
        ("amended", 41, "CL", 2, 4),
        ("amended", 10, "DD", 6, 12),
        ("amended", 120, "BB", 1, 2),
        ("original", 10, "DD", 1, 2),
        ("original", 120, "BB", 1, 1),
    ],
)
def test_z9_the_firer_plots_the_rockets_thrust(form, mass, ship_class, thrust, speed):
    table = rocketed(form, mass=mass, ship_class=ship_class).turn(3)
    assert f"has thrust {thrust}" in table.refusal(f"STEER RED-1 TARGET BLU-1 +{thrust + 1}")
    table.turn(RED=f"STEER RED-1 TARGET BLU-1 +{thrust}").turn().turn()
    assert (table["BLU-1"].speed, markers(table)) == (speed, [])
    assert table["RED-1"].spent == ({} if form == "original" else {"rocket": 1})


def test_z9_half_of_a_rockets_thrust_rounded_up_may_turn_its_host():
    table = rocketed("amended").turn(3)
    assert "2 may turn" in table.refusal("STEER RED-1 TARGET BLU-1 P3")
    assert "give a rocket a move" in table.refusal("STEER RED-1 TARGET BLU-1 HULL")
    assert "no retro rocket or leeches" in table.refusal("STEER BLU-1 TARGET RED-1 P1", "BLU")
    host = table.turn(RED="STEER RED-1 TARGET BLU-1 S2+1")["BLU-1"]
    assert (host.facing, host.speed) == (2, 1)


@pytest.mark.parametrize(("form", "thrust"), [("amended", 3), ("original", 1)])
def test_z9_in_vector_movement_it_pushes_away_from_the_side_that_was_hit(form, thrust):
    foe = ship("BLU-1", at=(0, 10), course=6, mass=40, ship_class="CL")
    table = table_of(form, saucer("RED-1", FIRECON, ROCKET), foe, movement="vector")
    assert table.turn().turn(RED="CEASE RED-1")["BLU-1"].at == pytest.approx((0, 10 + thrust))


def mined(form, timer="", at=(0, 6)):
    table = table_of(form, saucer("RED-1", MINE), ship("BLU-1", fit("pds"), at=at, thrust=2))
    return table.turn(RED=f"USE RED-1 MINE {timer}")


@pytest.mark.parametrize(
    ("form", "timer", "turns", "damage"), [("amended", "3", 3, 7), ("original", "", 5, 10)]
)
def test_z10_a_mine_waits_in_secret_and_then_does_a_die_and_more(form, timer, turns, damage):
    table = mined(form, timer)
    assert table.view("BLU").markers[0].secrets == {}
    for _ in range(turns - 1):
        table.turn()
    assert (table.turn(4).lost("BLU-1"), markers(table)) == ((0, damage), [])


def test_z10_a_mine_set_to_0_goes_off_that_turn_and_no_timer_passes_6():
    table = Table(saucer("RED-1", MINE), ship("BLU-1", at=(0, 6)))
    assert "0 to 6 turns" in table.refusal("USE RED-1 MINE 7")
    assert table.turn(5, RED="USE RED-1 MINE 0").lost("BLU-1") == (0, 5)


@pytest.mark.parametrize(("form", "reach"), [("amended", 6), ("original", 8)])
def test_z10_a_mine_with_nothing_in_reach_is_kept(form, reach):
    assert markers(mined(form, at=(0, reach))) == ["electromagnomine"]
    assert mined(form, at=(0, reach + 0.1))["RED-1"].spent == {}


def test_z10_an_original_mine_may_be_laid_for_a_ship_that_passes_within_5():
    layer = built_by_the_original(saucer("RED-1", MINE, speed=30))
    table = Table(layer, ship("BLU-1", at=(5.1, 0)), ship("BLU-2", at=(-5, 0)))
    assert "always waits 5 turns" in table.refusal("USE RED-1 MINE 2")
    assert table.turn(RED="USE RED-1 MINE LAY").turn().state.markers[0].host == "BLU-2"


@pytest.mark.parametrize(("form", "timer"), [("amended", "3"), ("original", "")])
@pytest.mark.parametrize(("drawn", "dark"), [(0, 1), (2, 2)])
def test_z10_a_mine_drops_off_a_ship_shut_down_for_as_long_as_it_drew(form, timer, drawn, dark):
    table = mined(form, timer)
    for _ in range(drawn):
        table.turn()
    for _ in range(dark):
        assert markers(table)
        table.turn(BLU="SHUTDOWN BLU-1")
    assert (table.lost("BLU-1"), markers(table)) == ((0, 0), [])


def test_z10_a_shut_down_ship_has_no_thrust_fire_or_screens():
    dark = ship("BLU-1", FIRECON, beam(1), screen(2), at=(0, 5), course=6, thrust=2)
    table = Table(saucer("RED-1", FIRECON, beam(1)), dark)
    assert "is shut down" in table.refusal("SHUTDOWN BLU-1; PLOT BLU-1 +1", "BLU")
    assert table.turn(4, BLU="SHUTDOWN BLU-1").lost("BLU-1") == (0, 1)


@pytest.mark.parametrize(
    ("form", "reach", "dice", "damage"),
    [("amended", 12, [3] * 6, 18), ("original", 24, [4] * 10, 10)],
)
def test_z11_one_ship_that_crosses_the_line_is_hit_and_turned(form, reach, dice, damage):
    friend = saucer("RED-2", at=(reach, -4), speed=10)
    foes = ship("BLU-1", at=(5, 4), course=6, speed=8), ship("BLU-2", at=(25, -4), speed=8)
    table = table_of(form, saucer("RED-1", BALL, speed=20), friend, *foes)
    assert f"up to {reach} MU" in table.refusal(f"USE RED-1 BALL PORT {reach + 1}")
    table.turn(1, *dice, RED="USE RED-1 BALL STARBOARD")
    assert (table.lost("RED-2"), table.lost("BLU-1")) == ((0, damage), (0, 0))
    assert (table["RED-2"].facing, table["RED-2"].at) == (
        10,
        pytest.approx((reach - 5.196, 3), abs=0.001),
    )
    assert table["RED-1"].spent == {"ball": 1}


@both_forms
def test_z11_ships_with_a_ball_out_move_last_in_sequence_and_an_untripped_ball_is_kept(form):
    def lost(*sequence):
        ships = saucer("RED-1", BALL), saucer("RED-2", BALL, at=(5, -4), speed=8)
        dice = [] if sequence == (1, 2) else [4] * (6 if form == "amended" else 10)
        orders = ";".join(f"USE RED-{n} BALL STARBOARD" for n in sequence)
        table = table_of(form, *ships).turn(*dice, RED=orders)
        return table.lost("RED-2")[1] > 0, table["RED-1"].spent

    assert (lost(1, 2), lost(2, 1)) == ((False, {}), (True, {"ball": 1}))


def test_z8_no_boarder_passes_the_disc():
    table = Table(saucer("RED-1", DISC), ship("BLU-1", at=(5, 0)))
    table.turn(RED="USE RED-1 DISC", BLU="BOARD BLU-1 TARGET RED-1")
    assert any(
        "cannot board RED-1: it is out of reach" in event.words(str) for event in table.events
    )
