import pytest

from rulebook.battle.aftermath import condition
from rulebook.battle.engine.damage import crew_left
from rulebook.battle.model.events import Fired, Intercepted, ThresholdChecked
from rulebook.battle.views.display import display
from rulebook.battle.views.queries import fire_forecasts, legal_moves
from rulebook.ships.condition import Condition, Damage
from tests.rulebook.battle.races.aliens import (
    CORTEX,
    POD,
    SPICULE,
    STINGER,
    gunner,
    raider,
    savasku,
    target,
)
from tests.rulebook.battle.table import FIRECON, Table, beam, fit, orders, screen, ship

STRIKE = "ATTACK BLU-2A TARGET RED-1"
NODES = fit("screen_node", 3)  # of mass 4 each


def pools(table, text=""):
    """The forecast split, as M, A, D and R."""
    checked = table.check(text)
    assert not checked.problems
    found = checked.forecast[0].allotted
    return [found.get(f"{pool} pool", 0) for pool in ("movement", "attack", "defence", "repair")]


def generators(piece):
    return [each.number("power") for each in piece.working("generator")]


def test_a19_a_living_ship_has_no_crew_and_no_core_systems():
    piece = Table(savasku("RED-1"), core_systems=True)["RED-1"]
    assert (piece.crewed, crew_left(piece), piece.fitting("bridge")) == (False, 0, None)


def test_a20_power_is_shared_among_the_rows_and_lost_with_them_without_a_roll():
    assert generators(Table(savasku("RED-1", hull=2, power=3))["RED-1"]) == [1, 2]
    table = Table(savasku("RED-1", hull=12), gunner(6, 3))
    assert generators(table["RED-1"]) == [5, 5, 6, 6]
    table.turn(2, 4, 1)
    assert table.told(ThresholdChecked)[0].systems == ("drive",)
    assert generators(table["RED-1"]) == [5, 6, 6]


def test_a20_a_ship_that_comes_damaged_lacks_the_generators_of_its_lost_rows():
    hurt = {"condition": Condition(Damage(hull=6, consumed=3))}
    piece = Table(savasku("RED-1", hull=12, extra=hurt))["RED-1"]
    assert (generators(piece), piece.hull) == ([6, 6], 3)


@pytest.mark.parametrize(
    ("text", "split"),
    [
        ("", [0, 14, 8, 0]),
        ("PLOT RED-1 +6", [10, 4, 8, 0]),
        ("PLOT RED-1 +10", [16, 2, 4, 0]),
        ("PLOT RED-1 +6; POWER RED-1 D0", [10, 12, 0, 0]),
        ("POWER RED-1 M3 A7 D4 R2", [3, 7, 4, 2]),
        ("power all attack 10, defence=4", [0, 10, 4, 8]),
    ],
)
def test_a21_pools_left_out_go_to_the_move_then_two_screens_then_attack(text, split):
    assert pools(Table(savasku("RED-1", NODES)), text) == split


def test_a21_an_impossible_split_is_refused_with_the_figures():
    table = Table(savasku("RED-1"))
    assert (
        table.refusal("POWER RED-1 M10 A13") == "that is 23 power, and RED-1 makes 22: take off 1"
    )


def test_a21_a_pool_outlasts_its_generator_but_not_the_turn_and_is_secret():
    ships = savasku("RED-1", CORTEX, STINGER, hull=12, power=4), gunner(6, 3)
    table = Table(*ships, pace="two-step").step(1, 6)
    assert table["RED-1"].effects == {"attack pool": 4}
    assert not table.view("BLU").ship_by_id["RED-1"].effects
    assert table.step(2, 4, 1, 1, 1, 4, 4, 4, 4).lost("BLU-1") == (0, 4)
    assert not table["RED-1"].effects


def test_a2_a22_thrust_costs_2_percent_of_mass_or_4_when_damaged():
    table = Table(savasku("RED-1", speed=5))
    assert pools(table, "PLOT RED-1 P6")[0] == 10
    assert (table["RED-1"].thrust, table["RED-1"].top_thrust) == (7, 14)
    table["RED-1"].fitting("drive").hits = 1
    assert pools(table, "PLOT RED-1 P4+2")[0] == 19


def test_a22_a_move_that_the_pool_cannot_pay_for_is_refused_and_not_offered():
    table = Table(savasku("RED-1", speed=5))
    assert table.refusal("PLOT RED-1 +6; POWER RED-1 M9") == (
        "+6 needs thrust 6, which takes M10; the POWER order of RED-1 leaves M9"
    )
    moves = legal_moves(table.view(), "RED-1", orders("POWER RED-1 M9"))
    assert max(move.thrust for move in moves) == 5


def test_a22_the_first_failed_check_damages_the_drive_node_and_the_second_disables_it():
    table = Table(savasku("RED-1", hull=12), gunner(6, 3)).turn(2, 4, 6)
    assert table["RED-1"].top_thrust == 5  # 17 power, at 3.2 a point
    assert table.turn(2, 4, 6)["RED-1"].top_thrust == 0


def test_a23_powering_up_to_jump_takes_the_ftl_nodes_mass():
    table = Table(savasku("RED-1", ftl=True)).turn(6, RED="JUMP RED-1")
    assert pools(table) == [8, 14, 0, 0]
    assert table.refusal("POWER RED-1 M7") == "powering up to jump takes M8, and that leaves M7"
    assert table.turn().turn()["RED-1"].status == "jumped"


def test_a23_a_ship_with_too_little_power_cannot_jump():
    table = Table(savasku("RED-1", ftl=True, power=7)).turn(6, RED="JUMP RED-1")
    assert table.turn().turn()["RED-1"].active


def test_a24_consumed_biomass_comes_off_the_end_with_no_check_and_counts_towards_death():
    table = Table(savasku("RED-1", CORTEX, POD, hull=4), gunner(6, 2))
    table.turn(1, BLU="CEASE ALL").turn(1)
    assert generators(table["RED-1"]) == [5, 5, 6, 6]
    boxes = [box.consumed for row in display(table.view(), "RED-1").hull for box in row]
    assert boxes == [False, False, True, True]
    assert condition(table.state, table["RED-1"]).damage == Damage(consumed=2)
    assert table.turn(2, 6, RED="CEASE ALL", BLU="FIRE ALL AT WILL")["RED-1"].status == "destroyed"


def test_a24_a_ship_cannot_consume_its_last_box():
    table = Table(savasku("RED-1", CORTEX, POD, hull=1), target(6))
    assert "cannot consume its last" in table.refusal("USE RED-1 POD AT BLU-1")
    assert not table.turn().told(Fired)


def test_a25_carapace_is_ordinary_armour():
    table = Table(savasku("RED-1", armour=(3,)), target(6, FIRECON, beam(1)))
    assert table.turn(6, 4).lost("RED-1") == (2, 1)


def test_a26_a_stinger_needs_a_cortex():
    assert not Table(savasku("RED-1", STINGER), target(6)).turn().told(Fired)


@pytest.mark.parametrize(
    ("length", "dice"), [(12, 32), (24, 16), (36, 8), (48, 4), (60, 2), (72, 1), (73, 0)]
)
def test_a27_a_stinger_die_costs_twice_as_much_in_each_band(length, dice):
    table = Table(savasku("RED-1", CORTEX, STINGER, power=32), target(length))
    assert fire_forecasts(table.view(), "RED-1")[0].expected == pytest.approx(0.8 * dice)
    assert table.turn(*[4] * dice).lost("BLU-1") == (0, dice)


def test_a27_power_may_be_shared_between_nodes_and_screens_apply():
    own = savasku("RED-1", CORTEX, CORTEX, STINGER, STINGER, power=7)
    table = Table(own, target(6, screen(1)), ship("BLU-2", at=(0, 20)))
    assert table.refusal("USE RED-1 STINGER AT BLU-2 8") == "that is 8 power, and RED-1 has 7"
    table.turn(4, 4, 4, 4, 5, RED="USE RED-1 STINGER AT BLU-2 4")
    assert (table.lost("BLU-2"), table.lost("BLU-1")) == ((0, 2), (0, 1))


def test_a28_each_spicule_takes_a_point_from_the_attack_pool():
    own = savasku("RED-1", SPICULE, SPICULE, SPICULE)
    table = Table(own, raider()).fly("BLU-2A", (0, 3))
    assert table.turn(4, 5, 1, 1, 1, 1, RED="POWER RED-1 A2", BLU=STRIKE)["BLU-2A"].strength == 4


@pytest.mark.parametrize(("power", "damage"), [(3, 4), (4, 3), (7, 3), (8, 2), (12, 2)])
def test_a29_a_screen_node_needs_its_whole_mass_and_two_count(power, damage):
    table = Table(savasku("RED-1", NODES), target(6, FIRECON, beam(3)))
    assert table.turn(4, 5, 6, 1, RED=f"POWER RED-1 D{power}").lost("RED-1") == (0, damage)


@pytest.mark.parametrize(("length", "needed"), [(6, 3), (12, 4), (18, 5), (24, 6)])
def test_a30_a_lance_pierces_and_costs_3_power_and_a_biomass_hit_or_miss(length, needed):
    own, order = savasku("RED-1", CORTEX, POD, STINGER, power=3), "USE RED-1 POD AT BLU-1 LANCE"
    table = Table(own, target(length, screen(2), armour=(4,))).turn(needed - 1, RED=order)
    assert table.turn(needed, 6, RED=order).lost("BLU-1") == (1, 5)
    assert table["RED-1"].consumed == 2


def test_a30_an_interceptor_is_a_scatter_die_at_anything_within_12():
    table = Table(savasku("RED-1", POD), raider()).fly("BLU-2A", (0, -12))
    table.turn(4, BLU="FLY BLU-2A TO 0, -12")
    assert (table["BLU-2A"].strength, table["RED-1"].consumed) == (2, 1)
    assert not table.turn(BLU="FLY BLU-2A TO 0, -13").told(Intercepted)


@pytest.mark.parametrize(("mass", "needed"), [(20, 6), (40, 5), (60, 4), (100, 4)])
def test_a30_a31_a_leech_bites_every_turn_until_damage_control_kills_it(mass, needed):
    table = Table(savasku("RED-1", CORTEX, POD), target(6, screen(2), armour=(3,), mass=mass))
    assert table.turn(3, needed - 1, RED="USE RED-1 POD AT BLU-1 LEECH").lost("BLU-1") == (2, 0)
    assert table.turn(needed, RED="CEASE ALL").lost("BLU-1") == (3, 1)
    assert table.turn().lost("BLU-1") == (3, 1)


def test_a1_a31_a_living_ship_kills_leeches_with_power_after_they_have_fed():
    ships = savasku("RED-1", CORTEX, POD), savasku("BLU-1", at=(0, 6))
    table = Table(*ships).turn(3, RED="USE RED-1 POD AT BLU-1 LEECH")
    assert table.turn(4, RED="CEASE ALL", BLU="POWER BLU-1 R2").state.markers
    assert not table.turn(4, BLU="REPAIR BLU-1 LEECH").state.markers
    assert (table.lost("BLU-1"), table["BLU-1"].consumed) == ((0, 6), 0)


def test_a32_a_repair_costs_the_systems_mass_and_if_it_works_a_biomass():
    table = Table(savasku("RED-1", POD))
    table["RED-1"].fitting("pod").hits = 1
    assert table.turn(RED="POWER RED-1 R2").out("RED-1") == ["pod"]
    assert table.turn(3, RED="POWER RED-1 R3")["RED-1"].consumed == 0
    assert pools(table, "REPAIR RED-1 POD") == [0, 19, 0, 3]
    assert (table.turn(4, RED="REPAIR RED-1 POD").out("RED-1"), table["RED-1"].consumed) == ([], 1)


def test_a32_a_regrown_generator_is_lost_again_with_the_next_row():
    table = Table(savasku("RED-1", hull=12), gunner(6, 3))
    assert generators(table.turn(2, 4, 1, 4, RED="POWER RED-1 R5")["RED-1"]) == [5, 5, 6, 6]
    assert generators(table.turn(2, 4, 1)["RED-1"]) == [6, 6]


def test_a27_an_order_for_a_stinger_goes_to_one_that_bears():
    own = savasku("RED-1", CORTEX, fit("stinger", arcs=["AS", "A", "AP"]), STINGER, power=7)
    table = Table(own, target(6)).turn(4, 4, RED="USE RED-1 STINGER AT BLU-1 2")
    assert [event.system for event in table.told(Fired)] == ["stinger-b"]
