"""What moves by itself. A step's last dice are those that start the next turn."""

import pytest

from rulebook.battle.aftermath import outcome
from rulebook.battle.model.events import ThresholdChecked
from rulebook.battle.model.features import Ground
from rulebook.battle.model.shapes import disc
from rulebook.battle.terrain.places.giant import beyond
from tests.rulebook.battle.table import FIRECON, PDS, beam, screen, ship
from tests.rulebook.battle.terrain.ground import Field, box, cruiser, gunner, near

MIDDLE = (25, 25)  # of the square round (0, 12)


def with_phenomenon(name, *ships, dice):
    corners = ship("RED-8", at=(-40, -40)), ship("BLU-8", at=(40, 40))
    ground = Ground(phenomena=(name,), zone=4)
    return Field(*ships, *corners, ground=ground, setup_dice=(4, 5, *dice))


def test_h21_a_comet_heads_for_the_furthest_edge_with_its_tail_from_the_sun():
    blue = ship("BLU-1", at=(0, 30))
    table = with_phenomenon("comet", cruiser(at=(0, -10)), blue, dice=MIDDLE)
    assert table.one("comet").shape.centre == near(0, 8)
    tail = table.one("comet-tail").shape
    assert tail.corners == (near(0, 8), near(1, 0), near(-1, 0))
    table.turn().turn().turn().turn()
    table.state.quiet_turns = 0
    assert table.turn(6, 6, 2).lost("RED-1") == (0, 6)  # the tail takes away its deflection


def test_h21_it_reverses_at_the_edge():
    table = Field().zone().put("comet", disc((0, 43), 2), drift=(0, 4)).turn()
    assert table.one("comet").shape.centre == near(0, 39)


@pytest.mark.parametrize(("dice", "lost"), [((3, 4), 0), ((4, 4, 2), 3)])
def test_h26_a_shower_sweeps_2d6_times_04_and_its_test_passes_on_7(dice, lost):
    table = Field(cruiser(at=(5, 0))).zone().put("meteor-shower", box(0, 0, 2, 2))
    table.put("hulk", disc((3, 0), 1), worth=25).turn(5, 5, 3, *dice)
    assert (table.one("meteor-shower").shape.centre, table.lost("RED-1")) == (near(4, 0), (0, lost))
    assert table.all("hulk") == []


def test_h26_it_is_gone_once_its_centre_leaves_the_table():
    assert Field().zone().put("meteor-shower", box(44, 0)).turn(2, 2, 3).all("meteor-shower") == []


def test_h27_a_failed_test_is_8_attack_dice_not_deflected():
    table = (
        Field(cruiser("RED-1", screen(2), at=(5, 0))).zone().put("rogue-asteroid", disc((0, 0), 1))
    )
    assert table.turn(5, 5, 3, *(4, 5), *(5, 6, 4, 4, 1, 1, 1, 1)).lost("RED-1") == (0, 6)


def test_h14_a_hulk_blocks_fire_within_half_an_mu_and_ships_fly_through():
    table = Field(gunner(at=(0, -9), speed=4), ship("BLU-1", at=(0, 3)))
    assert table.put("hulk", disc((0.5, 0), 1)).put("hulk", disc((0, -7), 1)).turn().shots() == []


def by_the_hole(*ships):
    table = Field(*ships).zone()
    return table.put("black-hole", beyond((0, 900), (0, 1)), pointing=(0, 1), strength=2)


def test_h23_ships_and_features_slide_2_small_things_4_and_the_campaigns_world_not_at_all():
    table = by_the_hole(ship("RED-1", fighters=["standard"], role="base")).fly("RED-1A", (9, 0))
    table.put("dust-cloud", box(20, 0)).put("hulk", disc((30, 0), 1))
    table.put("moon", disc((90, 0), 1), origin="world").turn(3, RED="FLY RED-1A TO 9, 0")
    assert (table["RED-1"].at, table["RED-1A"].at) == (near(0, 2), near(9, 4))
    places = [table.one(kind).shape.centre for kind in ("dust-cloud", "hulk", "moon")]
    assert places == [near(20, 2), near(30, 4), near(90, 0)]


def test_h23_what_touches_the_edge_is_destroyed_and_more_comes_in_opposite():
    table = by_the_hole(ship("RED-1", at=(0, 899)), ship("RED-2")).turn(5, 1, 1, 45)
    assert table["RED-1"].status == "destroyed"
    assert table.one("asteroid-field").shape.centre == near(0, -45)


@pytest.mark.parametrize(("friend", "status"), [(1, "destroyed"), (2, "active")])
def test_h23_at_the_end_a_feeble_ship_needs_a_friend_with_thrust_2(friend, status):
    table = by_the_hole(ship("RED-1", thrust=1), ship("RED-2", thrust=friend))
    assert table.won_by_red()["RED-1"].status == status


def test_h24_free_turns_only_bring_the_course_nearer_to_the_hole():
    table = by_the_hole(ship("RED-1", course=4, speed=10), ship("RED-2", course=11))
    table.turn(1, RED="SWING ALL")
    assert (table["RED-1"].at, table["RED-1"].facing, table["RED-2"].facing) == (near(10, 2), 1, 12)
    assert "at most 1 point before" in table.refusal("SWING RED-1 BEFORE 2")


def raided(*dice, red=None):
    """It starts at (0, 12) on course 12, and RED is its first prey."""
    red = red or cruiser("RED-1", screen(1), FIRECON, beam(1), at=(0, 30), thrust=4)
    return with_phenomenon(
        "alien-raider", red, ship("BLU-1", at=(0, 40)), dice=(1, *MIDDLE, 12, *dice)
    )


def test_h25_it_moves_10_and_its_hits_on_4_are_deflected():
    table = raided(4, 5, 5, 1, 1)
    assert (table["RAID-0"].at, table.lost("RED-1")) == (near(0, 22), (0, 3))
    assert [(e.needed, e.systems) for e in table.told(ThresholdChecked)] == [
        (6, ("drive", "beam1"))
    ]


def test_h25_a_6_brings_shields_down_and_three_hits_are_a_critical_on_4():
    table = raided(6, 4, 4, 4, 3)
    assert (table.lost("RED-1"), table.out("RED-1")) == ((0, 9), ["drive"])


def test_h25_h2_anyone_may_attack_it_and_it_preys_on_each_side_in_turn_but_is_no_side():
    table = raided(1, 1, 1, red=cruiser("RED-1", FIRECON, beam(1), at=(0, 30), course=6))
    table.turn(5, 1, 1, 1, RED="FIRE RED-1 AT RAID-0")
    assert (table.lost("RAID-0"), table["RAID-0"].at) == ((0, 1), near(0, 32))
    assert table.state.waiting.sides == ("RED", "BLU")
    table["RAID-0"].at = (0, -30)
    table.won_by_red()
    assert "RAID-0" not in [each.id for each in outcome(table.state).ships]


def test_h28_torpedoes_wake_within_12_and_lose_strength_to_kills_and_hits():
    ships = cruiser("RED-1", PDS, at=(0, 12)), cruiser("RED-2", at=(0.9, 20))
    table = Field(*ships).zone().put("deadfall-torpedoes", disc((0, 0), 1), strength=5)
    assert table.turn(4, *(5, 1, 1, 1)).lost("RED-1") == (0, 3)
    assert table.turn(1, *(1, 1, 1), *(6, 6, 6)).lost("RED-2") == (0, 9)
    assert table.all("deadfall-torpedoes") == []


@pytest.mark.parametrize(("pds", "attack", "lost"), [(1, (5,) * 8, 21), (4, (5,) * 4, 9)])
def test_h29_a_mine_is_freed_on_5_and_rolls_8_dice_or_4_after_a_kill(pds, attack, lost):
    table = Field(cruiser("RED-1", PDS, at=(0, 10))).zone().put("derelict-minefield", box(0, 0))
    assert table.turn(5).all("derelict-mine") == []  # a slow ship takes 1 off
    assert table.turn(6).one("derelict-mine").shape.centre == near(0, 6)
    assert table.turn(1, pds, *attack).lost("RED-1") == (0, lost)


def test_h30_it_comes_on_a_6_charges_10_and_rams_on_4():
    red = cruiser("RED-1", FIRECON, beam(1), at=(0, 5), hull=48)
    table = with_phenomenon("warp-beast", red, ship("BLU-1", at=(0, 40)), dice=(6, 2))
    assert table["WARP-0"].at == near(0, -14)
    table.turn(RED="CEASE ALL").turn(4, *(5, 6, 1, 1, 1, 1), *(6, 6, 1, 1, 1, 1, 1, 1))
    assert (table.lost("RED-1"), table.lost("WARP-0")) == ((0, 6), (0, 6))
    assert table.turn(4, 3, RED="FIRE ALL AT WILL").shots() == [0]  # its hide is screen 2
