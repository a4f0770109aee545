import pytest

from rulebook.battle.model.events import Fired, InitiativeRolled
from tests.rulebook.battle.table import FIRECON, TORPEDO, Table, beam, fit, screen, ship

NEEDLE = fit("needle_beam", arcs=["F"])
PACK = fit("submunition", arcs=["F"])


def duel(*weapons, distance=6, target=(), **design):
    return Table(ship("RED-1", *weapons), ship("BLU-1", *target, at=(0, distance), **design))


def shots(table):
    return [(event.system, event.target) for event in table.told(Fired)]


@pytest.mark.parametrize(
    ("distance", "dice"), [(0, 3), (12, 3), (12.001, 2), (24, 2), (36, 1), (36.001, 0)]
)
def test_b26_a_class_3_beam_loses_a_die_in_each_band(distance, dice):
    assert duel(FIRECON, beam(3), distance=distance).turn(*[4] * dice).lost("BLU-1") == (0, dice)


@pytest.mark.parametrize(("level", "damage"), [(0, 4), (1, 3), (2, 2), (3, 2)])
def test_b27_screens_blunt_beam_dice(level, damage):
    table = duel(FIRECON, beam(4), target=[screen(level)])
    assert table.turn(3, 4, 5, 6, 1).lost("BLU-1") == (0, damage)


def test_b28_rerolls_ignore_screens_and_armour():
    table = duel(FIRECON, beam(1), target=[screen(2)], armour=(9,))
    assert table.turn(6, 6, 4).lost("BLU-1") == (1, 3)


@pytest.mark.parametrize(("distance", "needed"), [(6, 2), (12, 3), (18, 4), (24, 5), (30, 6)])
def test_b29_a_torpedo_hits_by_range_and_puts_half_on_armour(distance, needed):
    table = duel(FIRECON, TORPEDO, distance=distance, target=[screen(2)], armour=(9,))
    assert table.turn(needed - 1).lost("BLU-1") == (0, 0)
    assert table.turn(needed, 5).lost("BLU-1") == (3, 2)


def test_b30_a_submunition_pack_ignores_screens_and_fires_once():
    table = duel(FIRECON, PACK, target=[screen(2)])
    assert table.turn(4, 4, 6, 4).turn().lost("BLU-1") == (0, 5)


def test_b30_gunners_fire_a_pack_at_18_mu_if_the_range_is_not_closing():
    assert duel(FIRECON, PACK, distance=18).turn(5).lost("BLU-1") == (0, 1)


def test_b30_gunners_save_a_pack_beyond_12_mu_while_closing_unless_ordered():
    table = Table(ship("RED-1", FIRECON, PACK, speed=1), ship("BLU-1", at=(0, 19))).turn()
    assert table.turn(5, RED="FIRE RED-1 AT BLU-1").lost("BLU-1") == (0, 1)


def test_b31_a_needle_knocks_out_the_named_system_for_good():
    table = duel(FIRECON, NEEDLE, target=[screen(1), fit("pds")], armour=(4,))
    order = "USE RED-1 needle AT BLU-1 pds"
    assert (table.turn(5, RED=order).lost("BLU-1"), table.out("BLU-1")) == ((0, 1), [])
    assert (table.turn(6, RED=order).lost("BLU-1"), table.out("BLU-1")) == ((0, 2), ["pds"])
    assert "past repair" in table.refusal("REPAIR BLU-1 pds", "BLU")


def test_b31_a_needle_gives_a_drive_one_hit_and_cannot_name_the_core():
    table = Table(
        ship("RED-1", FIRECON, NEEDLE), ship("BLU-1", at=(0, 6), thrust=5), core_systems=True
    )
    assert "too deep" in table.refusal("USE RED-1 needle AT BLU-1 bridge")
    assert table.turn(6, RED="USE RED-1 needle AT BLU-1 drive")["BLU-1"].thrust == 2


def test_b23_the_aft_arc_is_open_only_to_a_ship_that_kept_its_speed():
    table = Table(ship("RED-1", FIRECON, beam(1), thrust=2), ship("BLU-1", at=(0, -5)))
    assert shots(table.turn(RED="PLOT RED-1 +1")) == []
    assert shots(table.turn(1)) == [("beam1", "BLU-1")]


@pytest.mark.parametrize(("plot", "fires"), [("P1", True), ("P1-1", False), ("P1+1", False)])
def test_b23_a_change_of_course_alone_does_not_bar_aft_fire(plot, fires):
    table = Table(ship("RED-1", FIRECON, beam(1), thrust=4, speed=2), ship("BLU-1", at=(2, -6)))
    assert bool(shots(table.turn(*[1] * fires, RED=f"PLOT RED-1 {plot}"))) == fires


def test_b23_in_vector_movement_only_the_main_drive_closes_the_aft_arc():
    gunner = ship("RED-1", FIRECON, beam(1), thrust=2)
    table = Table(gunner, ship("BLU-1", at=(0, -5)), movement="vector")
    assert shots(table.turn(1, RED="PLOT RED-1 PP1"))
    assert not shots(table.turn(RED="PLOT RED-1 MD1"))


def test_x28_a_base_fires_aft_even_as_it_turns():
    table = Table(ship("RED-1", FIRECON, beam(1), role="base"), ship("BLU-1", at=(0, 5)))
    assert shots(table.turn(1, RED="PLOT RED-1 S6"))


def test_b24_no_fire_control_no_fire():
    assert shots(duel(beam(3)).turn()) == []


def test_b24_each_fire_control_takes_one_target():
    guns = beam(1, arcs=["F"]), beam(1, arcs=["FS"])
    targets = ship("BLU-1", at=(0, 5)), ship("BLU-2", at=(5, 1))
    order = "FIRE RED-1 AT BLU-2, BLU-1"
    one = Table(ship("RED-1", FIRECON, *guns), *targets).turn(1, RED=order)
    two = Table(ship("RED-1", FIRECON, FIRECON, *guns), *targets).turn(1, 1, RED=order)
    assert shots(one) == [("beam1-b", "BLU-2")]
    assert shots(two) == [("beam1-b", "BLU-2"), ("beam1-a", "BLU-1")]


def test_b24_torpedoes_and_needles_need_their_own_fire_control_but_packs_share():
    weapons = beam(1), PACK, TORPEDO, NEEDLE
    for controls, fired in ((1, 2), (2, 3), (3, 4)):
        table = duel(fit("fire_control", controls), *weapons)
        assert len(shots(table.turn(*[1] * (fired + 2)))) == fired


def test_fire_with_sends_each_family_at_its_own_target():
    gunner = ship("RED-1", fit("fire_control", 2), beam(1), TORPEDO)
    table = Table(gunner, ship("BLU-1", at=(0, 5)), ship("BLU-2", at=(0, 11)))
    table.turn(1, 1, RED="FIRE RED-1 AT BLU-2 WITH TORPEDOES; FIRE RED-1 AT BLU-1 WITH BEAMS")
    assert shots(table) == [("torpedo", "BLU-2"), ("beam1", "BLU-1")]


def test_fire_orders_stand_until_changed():
    table = Table(
        ship("RED-1", FIRECON, beam(2)), ship("BLU-1", at=(0, 5)), ship("BLU-2", at=(0, 20))
    )
    assert shots(table.turn(1, RED="FIRE RED-1 AT BLU-2").turn(1)) == [("beam2", "BLU-2")]
    assert shots(table.turn(RED="CEASE ALL").turn()) == []
    assert shots(table.turn(1, 1, RED="FIRE ALL AT WILL")) == [("beam2", "BLU-1")]


def test_fire_once_comes_before_a_standing_order_and_leaves_it_standing():
    table = Table(
        ship("RED-1", FIRECON, beam(2)), ship("BLU-1", at=(0, 5)), ship("BLU-2", at=(0, 20))
    ).turn(1, RED="FIRE RED-1 AT BLU-2")
    once = "fire red-1 at blu-1 with beams once"
    assert shots(table.turn(1, 1, RED=once)) == [("beam2", "BLU-1")]
    assert shots(table.turn(1)) == [("beam2", "BLU-2")]


@pytest.mark.parametrize("later", ["AT BLU-1", "AT BLU-1 ONCE", "AT WILL"])
def test_a_fire_order_after_movement_replaces_a_fire_once_before_it(later):
    targets = ship("BLU-1", at=(0, 5)), ship("BLU-2", at=(0, 20))
    table = Table(ship("RED-1", FIRECON, beam(2)), *targets, pace="two-step")
    table.turn(RED="FIRE RED-1 AT BLU-2 ONCE")
    assert shots(table.step(1, 1, RED=f"FIRE RED-1 {later}")) == [("beam2", "BLU-1")]


def test_b3_the_dice_choose_between_equal_targets():
    targets = ship("BLU-1", at=(-1, 5)), ship("BLU-2", at=(1, 5))
    assert shots(Table(ship("RED-1", FIRECON, beam(1)), *targets).turn(2, 1))[0][1] == "BLU-2"


def test_b7_sides_alternate_winner_first_and_ships_fire_as_listed():
    reds = [ship(f"RED-{n}", FIRECON, beam(1), at=(0, -n)) for n in (1, 2)]
    table = Table(*reds, ship("BLU-1", FIRECON, beam(1), at=(0, 5), course=6))
    table.turn(1, 1, 1, RED="FIRE RED-2, RED-1 AT WILL")
    assert [event.source for event in table.told(Fired)] == ["RED-2", "BLU-1", "RED-1"]


def test_b7_a_ship_destroyed_before_its_turn_does_not_fire():
    table = duel(FIRECON, beam(1), target=[FIRECON, beam(1)], hull=1).turn(4)
    assert (table["BLU-1"].status, len(shots(table))) == ("destroyed", 1)


def test_b6_tied_initiative_is_rerolled_among_the_tied():
    table = Table(ship("GRN-1")).step(4, 2, 4, 3, 3, 1, 5)
    assert table.told(InitiativeRolled)[0].order == ("GRN", "RED", "BLU")


def test_c25_allies_never_fire_on_each_other():
    table = Table(
        ship("RED-1", FIRECON, beam(1)), ship("GRN-1", at=(0, 3)), allies={"GRN": ("RED",)}
    )
    assert table.refusal("FIRE RED-1 AT GRN-1") == "GRN-1 is not an enemy"
    assert shots(table.turn()) == []
