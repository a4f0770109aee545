import pytest

from rulebook.battle.model.events import Fired, Intercepted, ThresholdChecked
from tests.rulebook.battle.races.aliens import (
    SCATTERGUN,
    SHROUD,
    kgun,
    launcher,
    phalon,
    pulser,
    raider,
    target,
)
from tests.rulebook.battle.table import FIRECON, PDS, RACK, TORPEDO, Table, beam, fit, screen, ship

BOLT = "USE RED-1 BOLT AT BLU-1"
STRIKE = "ATTACK BLU-2A TARGET RED-1"


def gunboat(size=4, *systems):
    return phalon("RED-1", FIRECON, launcher(size), *systems)


def test_a13_a_phalon_drive_turns_with_half_its_thrust():
    table = Table(phalon("RED-1", thrust=4, speed=4))
    assert table.refusal("PLOT RED-1 P3") == "P3 needs thrust 6; RED-1 has 4"


@pytest.mark.parametrize(("mode", "reach", "dice"), [("L", 36, 1), ("M", 24, 2), ("C", 12, 6)])
def test_a14_a_pulser_rolls_the_same_dice_at_any_range_in_its_mode(mode, reach, dice):
    for length, rolled in ((1, dice), (reach, dice), (reach + 0.1, 0)):
        table = Table(phalon("RED-1", FIRECON, pulser(mode)), target(length))
        assert table.turn(*[4] * rolled).lost("BLU-1") == (0, rolled)


def test_a14_pulsers_are_tuned_before_the_battle_and_keep_their_mode():
    table = Table(phalon("RED-1", FIRECON, pulser("M"), pulser("M")), target(30, screen(1)))
    assert table.turn(5, RED="TUNE RED-1 TO L ONLY PULSER-B").lost("BLU-1") == (0, 1)
    assert "keep their mode" in table.refusal("TUNE RED-1 TO C")
    assert table.turn(4).lost("BLU-1") == (0, 1)


def test_a14_pulsers_may_be_tuned_while_deploying():
    table = Table(phalon("RED-1", pulser("M"), at=None), ship("BLU-1", at=None), setup_dice=[1])
    assert table.step(RED="TUNE ALL TO C")["RED-1"].fitting("pulser").fields == {"mode": "C"}


def test_a15_a_pulser_used_as_point_defence_does_not_fire_at_ships():
    ships = phalon("RED-1", FIRECON, pulser("L")), target(30), raider()
    table = Table(*ships).fly("BLU-2A", (0, 3)).turn(6, 4, 1, 1, 1, BLU=STRIKE)
    assert table["BLU-2A"].strength == 3
    assert [event.weapon for event in table.told(Fired)] == ["fighters"]


@pytest.mark.parametrize(("arcs", "dice"), [(["F"], []), (["A"], [1])])
def test_a15_the_attacker_must_lie_in_the_pulsers_arcs(arcs, dice):
    table = Table(phalon("RED-1", pulser("M", arcs)), ship("BLU-1", FIRECON, RACK, at=(0, -20)))
    table.turn(*dice, 1, 1, BLU="SALVO BLU-1 AT 0, -3")
    assert len(table.told(Intercepted)) == len(dice)


def test_a15_a_pulser_defends_a_friend_through_an_adfc():
    ships = ship("RED-1"), phalon("RED-2", fit("adfc"), pulser("M", "all"), at=(5, 0)), raider()
    table = Table(*ships).fly("BLU-2A", (0, 3)).turn(5, *[1] * 5, BLU=STRIKE)
    assert table["BLU-2A"].strength == 5


@pytest.mark.parametrize(("level", "damage"), [(0, 14), (1, 8), (2, 3)])
def test_a1_a16_the_worked_example(level, damage):
    table = Table(gunboat(), target(20, PDS, PDS, PDS, screen(level), armour=(20,)))
    assert table.turn(6, 5, 2, 6, 5, 3, RED=BOLT).lost("BLU-1") == (damage, 0)
    phases = [e.phase for e in table.events if "plasma bolt" in e.words(str)]
    assert phases == ["ordnance", "defence", "strikes", "strikes"]


def test_a16_a_bolt_rolls_for_each_ship_within_6_friend_or_foe():
    ships = gunboat(1), target(20), ship("RED-2", at=(6, 20)), ship("BLU-2", at=(6.1, 20))
    table = Table(*ships)
    assert "RED-2 will be caught by the plasma bolt of RED-1" in table.check(BOLT).warnings
    table.turn(2, 5, RED=BOLT)
    assert [table.lost(each)[1] for each in ("RED-2", "BLU-1", "BLU-2")] == [2, 5, 0]


def test_a16_a_launcher_misses_a_turn_and_aims_itself_if_told_nothing():
    table = Table(gunboat(1), target(20)).turn(3, RED="USE RED-1 BOLT AT 0, 25")
    assert table.refusal(BOLT) == "RED-1 has no bolt that is ready for that order"
    assert table.turn().turn(4, RED="USE RED-1 BOLT").lost("BLU-1") == (0, 7)


def test_a16_a_bolt_needs_range_arc_and_a_fire_control():
    table = Table(gunboat(), target(31))
    assert table.refusal(BOLT) == "(0, 31) is 31.0 MU away; plasma bolts reach 30"
    assert "in arc AS, where bolt4 does not bear" in table.refusal("USE RED-1 BOLT AT 9, -5")
    table["RED-1"].fitting("firecon").hits = 1
    assert table.refusal(BOLT) == "RED-1 has no working fire control"


def test_a6_a8_a16_scatterguns_weaken_a_bolt_and_light_guns_cannot():
    human = ship("BLU-2", FIRECON, beam(1), at=(1, 29))
    table = Table(gunboat(2), target(29, FIRECON, kgun(1), SCATTERGUN, race="kravak"), human)
    assert table.turn(6, RED=BOLT, BLU="CEASE ALL").lost("BLU-1") == (0, 0)
    assert [event.label for event in table.told(Intercepted)] == ["1 × scattergun"]


def test_a16_an_adfc_ship_near_a_threatened_one_may_fire():
    table = Table(gunboat(1), target(20), ship("BLU-2", PDS, fit("adfc"), at=(0, 26)))
    assert table.turn(6, RED="USE RED-1 BOLT AT 0, 15").lost("BLU-1") == (0, 0)


def test_a16_fighters_may_fire_at_a_bolt_and_are_killed_by_its_burst():
    table = Table(gunboat(2), raider()).fly("BLU-2A", (0, 20))
    table.turn(6, 5, 1, 1, 1, 1, 4, RED="USE RED-1 BOLT AT 0, 20", BLU="FLY BLU-2A TO 0, 20")
    assert (table["BLU-2A"].strength, table["BLU-2A"].endurance) == (2, 5)


def test_a16_a_bolt_bursts_before_a_salvo_attacks():
    table = Table(gunboat(1), target(20, FIRECON, RACK))
    table.turn(4, 5, 3, RED="USE RED-1 BOLT AT 0, 9", BLU="SALVO BLU-1 AT 0, 5")
    assert table.lost("RED-1") == (0, 3)


def test_a17_a_shroud_is_a_level_2_screen_for_a_turn_and_stops_all_fire():
    ships = phalon("RED-1", FIRECON, pulser("L"), SHROUD), target(10, FIRECON, beam(2)), raider()
    table = Table(*ships).fly("BLU-2A", (0, 3))
    assert table.turn(*[4] * 6, 4, 5, RED="USE RED-1 SHROUD", BLU=STRIKE).lost("RED-1") == (0, 1)
    assert not table["RED-1"].effects


def test_a17_a_shroud_does_nothing_against_torpedoes_and_outlasts_its_gland():
    ships = phalon("RED-1", SHROUD, hull=20), target(6, FIRECON, TORPEDO, mass=99)
    table = Table(*ships, ship("BLU-2", FIRECON, beam(1), at=(0, 9), course=6), core_systems=False)
    assert table.turn(2, 5, 6, 4, 1, RED="USE RED-1 SHROUD").lost("RED-1") == (0, 5)
    assert table.out("RED-1") == ["shroud"]


def test_a17_a_shrouded_ship_launches_nothing():
    table = Table(phalon("RED-1", FIRECON, launcher(1), SHROUD, fighters=["heavy"]), target(20))
    assert "cannot launch fighters" in table.refusal("USE RED-1 SHROUD; LAUNCH RED-1A")
    assert "cannot launch ordnance" in table.refusal(f"USE RED-1 SHROUD; {BOLT}")
    assert "cannot be shrouded" in table.refusal(f"{BOLT}; USE RED-1 SHROUD")


@pytest.mark.parametrize(
    ("weapon", "dice", "shell", "left", "hull"),
    [
        (beam(1), (6, 6, 4), (8, 4, 4), [7, 2, 2], 0),
        (beam(1), (6, 6, 4), (8, 4), [6, 2], 1),
        (beam(2), (5, 5), (8, 1), [7, 0], 0),
        (TORPEDO, (6, 5), (8, 4, 4), [8, 2, 1], 0),
        (TORPEDO, (6, 5), (8, 0), [5, 0], 2),
        (fit("needle_beam", arcs=["F"]), (5,), (8, 4), [8, 4], 1),
    ],
)
def test_a18_where_damage_lands_on_a_layered_shell(weapon, dice, shell, left, hull):
    table = Table(phalon("RED-1", armour=shell), target(6, FIRECON, weapon)).turn(*dice)
    assert (table["RED-1"].armour, table.lost("RED-1")[1]) == (left, hull)
    assert not table.told(ThresholdChecked)
