"""Fields, clouds, rifts and stars. Hulls are deep, so no test meets a threshold by accident."""

import pytest

from rulebook.battle.aftermath import outcome
from rulebook.battle.model.shapes import disc
from rulebook.battle.terrain.hazards import deflection
from tests.rulebook.battle.races.aliens import SPICULE, savasku
from tests.rulebook.battle.table import FIRECON, PDS, RACK, beam, fit, screen, ship
from tests.rulebook.battle.terrain.ground import Field, box, cruiser, gunner, near


def crossing(kind, red, shape=None):
    return Field(red).put(kind, shape or box(0, 4))


@pytest.mark.parametrize(
    ("red", "expected"),
    [
        (ship("RED-1", ship_class="FF"), 1),
        (cruiser("RED-1", screen(1)), 2),
        (cruiser("RED-1", screen(1), ship_class="BB"), 3),
        (cruiser("RED-1", screen(2), ship_class="SDN"), 4),
    ],
)
def test_h1_deflection_is_1_and_screens_and_1_for_a_capital_ship(red, expected):
    table = Field(red)
    assert deflection(table.state, table["RED-1"]) == expected
    assert deflection(table.put("dust-cloud", box(0, 0)).state, table["RED-1"]) == expected - 1


@pytest.mark.parametrize(
    ("speed", "dice", "lost"), [(12, (4, 4), 0), (12, (4, 5, 3), 6), (13, (3, 3, 3, 2), 3)]
)
def test_h5_a_failed_test_is_d6_hits_less_deflection_and_fast_ships_roll_3d6(speed, dice, lost):
    assert crossing("asteroid-field", cruiser(speed=speed)).turn(*dice).lost("RED-1") == (0, lost)


def test_h5_an_escort_may_try_again():
    table = crossing("asteroid-field", ship("RED-1", speed=8, ship_class="FF"))
    assert table.warnings() == ["RED-1 will enter asteroid field FLD-1, and risk d6 hits (8%)"]
    assert table.turn(6, 6, 4, 4).lost("RED-1") == (0, 0)


def test_h2_a_ship_that_stays_is_tested_each_turn_but_a_base_never():
    table = Field(cruiser(), ship("RED-2", role="base")).put("asteroid-field", box(0, 0))
    assert table.turn(6, 6, 2).turn(6, 6, 2).lost("RED-1") == (0, 6)


@pytest.mark.parametrize(
    ("red", "blue", "fires"), [(-5, 5, 0), (-5, 0, 0), (-2, 2, 1), (-2, 2.5, 0)]
)
def test_h5_only_ships_within_4_in_the_same_field_can_fire(red, blue, fires):
    ships = gunner(at=(0, red), role="base"), ship("BLU-1", at=(0, blue), role="base")
    table = Field(*ships).put("asteroid-field", box(0, 0, 6, 6))
    assert table.turn(*[4] * fires).shots() == [1] * fires


@pytest.mark.parametrize(
    ("kind", "dice", "left"),
    [
        ("asteroid-field", (1, 2, 3, 4, 5, 6), 5),
        ("dust-cloud", (1, 2, 3, 4, 5, 6), 5),
        ("plasma-cloud", (1, 2, 3, 4, 5, 6), 3),
        ("debris-field", (1, 2, 3, 4, 5, 6, 6, 1, 1, 1, 1), 4),
        ("warp-rift", (), 0),
    ],
)
def test_h5_h6_h7_h18_h22_fighters_that_fly_through(kind, dice, left):
    table = crossing(kind, ship("RED-1", fighters=["standard"])).fly("RED-1A", (0, 0))
    assert table.turn(*dice, RED="FLY RED-1A TO 0, 12")["RED-1A"].strength == left


def test_h5_h6_a_salvo_cannot_cross_a_field_and_is_lost_in_dust_on_a_6():
    red, blue = ship("RED-1", FIRECON, RACK), ship("BLU-1", at=(0, 20))
    assert "in the way" in Field(red, blue).put("asteroid-field", box(0, 9)).refusal(
        "SALVO RED-1 AT BLU-1"
    )
    table = Field(red, blue).put("dust-cloud", box(0, 9))
    assert table.turn(6, RED="SALVO RED-1 AT BLU-1").shots() == []


@pytest.mark.parametrize(("speed", "dice", "lost"), [(12, (), 0), (13, (6,), 2)])
def test_x19_dust_is_one_beam_die_above_speed_12_with_no_reroll(speed, dice, lost):
    table = crossing("dust-cloud", cruiser("RED-1", screen(2), speed=speed))
    assert table.turn(*dice).lost("RED-1") == (0, lost)


@pytest.mark.parametrize(("dice", "shots"), [((3,), []), ((4, 4), [0]), ((4, 5), [1])])
def test_x19_fire_at_a_ship_in_dust_needs_a_lock_and_meets_a_screen(dice, shots):
    table = Field(gunner(), ship("BLU-1", at=(0, 8))).put("dust-cloud", box(0, 8))
    assert table.turn(*dice).shots() == shots


def test_h18_debris_deflects_one_hit_fewer_than_a_field():
    assert crossing("debris-field", cruiser(speed=8)).turn(6, 6, 3).lost("RED-1") == (0, 9)


def test_h22_h1_a_fire_burns_3_hull_a_turn_until_a_6_puts_it_out():
    table = crossing("plasma-cloud", cruiser(speed=8, hull=16, armour=(5,), ftl=False))
    assert table.turn(6, 6, *[5] * 6).lost("RED-1") == (0, 3)
    assert table.turn(1, 1, 1, 1, 6).lost("RED-1") == (0, 3)
    assert not table["RED-1"].effects


def test_h7_a_ship_that_passes_comes_out_as_ordered_within_2d6_times_4():
    table = crossing("warp-rift", cruiser(speed=9)).turn(1, 3, 4, 2, 3)
    assert (table["RED-1"].at, table["RED-1"].speed) == (near(0, 22), 9)
    table = crossing("warp-rift", cruiser(speed=9))
    table.turn(1, 3, 4, 2, 3, RED="EMERGE RED-1 BEARING 3 RANGE 30 FACING 6")
    assert (table["RED-1"].at, table["RED-1"].facing) == (near(20, 2), 6)


@pytest.mark.parametrize(("face", "fate"), [(1, "destroyed"), (2, "retreating")])
def test_h7_a_ship_lost_in_the_warp_rolls_after_the_battle(face, fate):
    table = crossing("warp-rift", cruiser(speed=9)).turn(3, 3, 3, face)
    assert outcome(table.state).ships[0].fate == fate


def test_h19_a_vortex_mends_drive_fire_control_and_hull_and_is_left_untested():
    table = crossing(
        "temporal-vortex", cruiser("RED-1", PDS, FIRECON, speed=9, thrust=4), disc((0, 4), 4)
    )
    red = table["RED-1"]
    red.hull -= 5
    for fitting in red.systems:
        fitting.hits = fitting.lasting_hits = 1
    table.turn(1, 1, 1, 3)
    assert (table["RED-1"].at, table.out("RED-1"), table.lost("RED-1")) == (
        near(0, 2),
        ["pds"],
        (0, 2),
    )
    assert table.turn()["RED-1"].at == near(0, 11)


def test_h19_other_systems_are_mended_heaviest_first():
    red = cruiser("RED-1", PDS, beam(1), screen(1), beam(3), mass=40, speed=9)
    table = crossing("temporal-vortex", red, disc((0, 4), 4))
    for fitting in table["RED-1"].systems:
        fitting.hits = fitting.lasting_hits = int(fitting.type in ("pds", "beam", "screen"))
    assert table.turn(1, 1, 1, 1).out("RED-1") == ["pds", "beam1", "screen"]


def test_h19_a_generator_weighs_its_share_of_the_power():
    table = crossing("temporal-vortex", savasku("RED-1", SPICULE, speed=9), disc((0, 4), 4))
    for fitting in table["RED-1"].systems:
        fitting.hits = fitting.lasting_hits = int(fitting.name in ("spicule", "power1"))
    assert table.turn(1, 1, 1, 1).out("RED-1") == ["spicule"]


def sunward(length, zone=1, bearing=(0, 1)):
    blue = ship("BLU-1", at=(length * bearing[0], length * bearing[1]))
    return Field(ship("RED-1", FIRECON, beam(2)), blue).zone(zone)


def test_h8_beyond_12_the_sun_is_a_screen_and_within_6_ones_are_rolled_again():
    assert sunward(13).turn(4).shots() == [0]
    assert sunward(12).turn(4, 1).shots() == [1]
    assert sunward(6).turn(1, 1, 4, 1).shots() == [1]
    assert sunward(13, zone=4).turn(4).shots() == [1]
    assert sunward(13, bearing=(0.72, 0.69)).turn(4).shots() == [1]


def test_h15_h17_a_second_sun_dazzles_too_and_a_white_dwarf_not_at_all():
    assert sunward(13, bearing=(1, 0)).put("binary-star", pointing=(1, 0)).turn(4).shots() == [0]
    assert sunward(13).put("white-dwarf").turn(4).shots() == [1]


def test_h9_x20_one_flare_on_any_6_burns_out_what_rolls_under_4_with_screens():
    red = cruiser("RED-1", FIRECON, fit("adfc"), screen(1), fighters=["standard"])
    table = Field(red).put("solar-flare").put("solar-flare").fly("RED-1A", (0, 0))
    table.turn(1, 5, RED="FLY RED-1A TO 0, 0").turn(1, 6, *(1, 2, 3, 4, 5, 6), 2, 3)
    assert (table.out("RED-1"), table["RED-1A"].strength) == (["firecon"], 3)
    assert (deflection(table.state, table["RED-1"]), table.all("solar-flare")) == (1, [])


def test_h10_a_ship_that_fails_launches_nothing_and_uses_one_fire_control():
    red = ship("RED-1", fit("fire_control", 2), beam(1, arcs=["F"]), beam(1, arcs=["FS"]), RACK)
    blues = ship("BLU-1", at=(0, 5)), ship("BLU-2", at=(6, 3))
    table = Field(red, *blues).put("radiation-burst")
    table.turn(5, 3, *(3, 3), *(2, 3), *(2, 3), RED="CEASE ALL")
    assert "reeling from radiation" in table.refusal("SALVO RED-1 AT BLU-1")
    assert table.turn(4, 4, RED="FIRE ALL AT WILL").shots() == [1]
    assert not table["RED-1"].effects


def test_h20_h10_a_neutron_star_bursts_every_turn_and_a_natural_2_passes():
    table = Field().put("neutron-star").put("radiation-burst").turn(6, *(1, 1), *(1, 2))
    assert [bool(table[each].effects) for each in ("RED-9", "BLU-9")] == [False, True]


def test_h10_last_turns_burst_does_not_weigh_on_a_ship_that_a_shower_sweeps():
    table = Field(cruiser(at=(9, 0))).zone().put("meteor-shower", box(0, 0, 2, 2))
    table.put("neutron-star").turn(*(5, 5, 3), 6, *(1, 1), *(1, 1))
    assert table.turn(*(5, 5, 3), *(3, 4), 1, *(1, 1), *(1, 1)).lost("RED-1") == (0, 0)


def test_h1_a_braced_ships_wave_gun_does_half_rounded_up():
    red, blue = ship("RED-1", fit("wave_gun")), ship("BLU-1", at=(0, 9))
    table = Field(red, blue, wave_gun=True).put("supernova")
    table.turn(6, *(3, 3), 1, 1, RED="USE RED-1 wave CHARGE")
    assert table.turn(6, 6, 6, 1, RED="USE RED-1 wave FIRE").lost("BLU-1") == (0, 10)


def test_h31_the_wave_comes_once_on_a_double_and_halves_fire():
    red = ship("RED-1", FIRECON, beam(3), fighters=["standard"])
    table = Field(red, ship("BLU-1", screen(2), at=(0, 5))).put("supernova")
    table.fly("RED-1A", (0, -9)).turn(1, 2, RED="CEASE ALL; FLY RED-1A TO 0, -9")
    table.turn(3, 3, *(4, 3), *(4, 4))
    assert (table.lost("RED-1"), table.lost("BLU-1"), table["RED-1A"].strength) == (
        (0, 3),
        (0, 0),
        0,
    )
    assert table.turn(4, 4, 4, RED="FIRE ALL AT WILL").lost("BLU-1") == (0, 2)
    assert table.turn(4, 4, 4).lost("BLU-1") == (0, 2)
