import pytest

from rulebook.battle.aftermath import outcome
from rulebook.battle.model.events import Fired
from tests.rulebook.battle.table import FIRECON, RACK, Table, beam, fit, screen, ship

STAYER = ship("RED-8", at=(0, -300))


def charged(*others, systems=(), **design):
    runner = ship("RED-1", *systems, **({"speed": 5, "thrust": 4, "ftl": True} | design))
    table = Table(runner, STAYER, *others, table="fixed")
    table["RED-1"].effects["charged"] = 0
    return table


def fates(table):
    return {ship.id: ship.fate for ship in outcome(table.state).ships}


def test_c29_a_fleeing_ship_charges_on_a_6_powers_up_then_jumps_after_half_a_move():
    table = Table(ship("RED-1", speed=5, ftl=True)).turn(5, RED="JUMP RED-1").turn(6).turn()
    assert table["RED-1"].active
    assert (table.turn()["RED-1"].status, table["RED-1"].at) == ("jumped", (0, 17.5))
    assert fates(table) == {"RED-1": "retreating", "BLU-9": "holding"}


def test_c29_a_charged_ship_waits_for_the_order_to_jump():
    assert charged().turn(RED="FLEE RED-1").turn().turn()["RED-1"].active


def test_x2_a_ship_powering_up_neither_thrusts_nor_fires_nor_launches():
    table = charged(ship("BLU-1", at=(9, 9)), systems=[FIRECON, beam(2), RACK], fighters=["fast"])
    for order in ("PLOT RED-1 +1", "LAUNCH RED-1A", "SALVO RED-1 AT 0, 9"):
        assert "powering up" in table.refusal(f"{order}; JUMP RED-1")
    assert not table.turn(RED="JUMP RED-1").told(Fired)


def test_x2_a_power_up_cannot_be_cancelled():
    assert charged().turn(RED="JUMP RED-1").turn(RED="RETURN RED-1")["RED-1"].status == "jumped"


def test_x2_with_its_ftl_drive_out_a_ship_flies_its_whole_move_and_stays_charged():
    table = charged().turn(RED="JUMP RED-1")
    table["RED-1"].fitting("ftl").hits = 1
    assert table.turn(6)["RED-1"].at == (0, 10)
    assert table.turn().turn()["RED-1"].status == "jumped"


@pytest.mark.parametrize(
    ("dice", "status", "own", "bystander"),
    [((1,), "active", 0, 0), ((4, 3), "jumped", 3, 0), ((5, 2, 6), "destroyed", 400, 8)],
)
def test_x3_jumping_within_6_mu_of_a_ship_and_x5_its_damage_passes_armour(
    dice, status, own, bystander
):
    table = charged(ship("RED-2", screen(2), at=(6, 7.5), armour=(9,)), armour=(9,))
    table.turn(RED="JUMP RED-1").turn(*dice)
    assert (table["RED-1"].status, table.lost("RED-1")) == (status, (0, own))
    assert table.lost("RED-2") == (0, bystander)


def test_x3_the_lightest_jumps_first_and_is_then_no_longer_near():
    table = charged(ship("RED-2", speed=5, ftl=True, mass=10))
    table["RED-2"].effects["charged"] = 0
    table.turn(RED="JUMP RED-1, RED-2").turn(2, 3)
    assert (table.lost("RED-1"), table.lost("RED-2")) == ((0, 0), (0, 3))


@pytest.mark.parametrize(("ftl_hits", "fate"), [(0, "retreating"), (1, "destroyed")])
def test_c29_a_charged_ship_must_leave_even_a_field_that_its_side_holds(ftl_hits, fate):
    table = charged(ship("BLU-1", at=(0, 30), speed=900))
    table["RED-1"].fitting("ftl").hits = ftl_hits
    table.turn(*[1] * ftl_hits)
    assert (fates(table)["RED-1"], fates(table)["RED-8"]) == (fate, "holding")


def arriving(*others, **options):
    return Table(ship("RED-1", speed=4, ftl=True, extra={"arrives": 2}), *others, **options)


@pytest.mark.parametrize(("dice", "at"), [((4, 3), (4, 0)), ((6, 2, 6), (0, -12))])
def test_x4_an_arrival_scatters_and_is_its_whole_move(dice, at):
    table = arriving().turn()
    assert "RED-1" not in table.view("BLU").ship_by_id
    assert table.turn(*dice)["RED-1"].at == at


def test_x4_arriving_near_a_ship_harms_both():
    table = arriving(ship("BLU-1", at=(0, 7))).turn().turn(1, 12, *(6, 2), *(3, 4))
    assert (table.lost("RED-1"), table.lost("BLU-1")) == ((0, 12), (0, 7))


def test_x4_a_ship_that_scatters_off_a_fixed_table_misses_the_battle():
    table = arriving(ship("BLU-1", at=(0, 7)), table="fixed").turn().turn(6, 6, 3)
    assert table["RED-1"].status == "disengaged"


def test_x29_a_ship_docks_on_its_hosts_course_and_speed_then_moves_with_it():
    table = Table(ship("RED-1", speed=4, thrust=4), ship("RED-2", at=(3, 0), speed=3, thrust=2))
    assert table.turn(RED="DOCK RED-2 WITH RED-1")["RED-2"].host is None
    table["RED-2"].at = (3, 4)
    table.turn(RED="PLOT RED-2 +1; DOCK RED-2 WITH RED-1").turn(RED="PLOT RED-1 +4")
    assert table["RED-2"].at == table["RED-1"].at == (0, 16)
    assert "is docked" in table.refusal("UNDOCK RED-2; PLOT RED-2 +1")
    assert not table.turn(RED="UNDOCK RED-2").check("PLOT RED-2 +1").problems


def test_x29_a_ship_docked_at_a_base_has_its_screens():
    ships = ship("RED-1", screen(1), role="base"), ship("RED-2", at=(2, 0))
    table = Table(*ships, ship("BLU-1", FIRECON, beam(1), at=(0, -9)))
    table.turn(4, RED="DOCK RED-2 WITH RED-1", BLU="FIRE BLU-1 AT RED-2")
    assert table.lost("RED-2") == (0, 0)


def test_x6_a_tug_takes_a_docked_ship_with_it_and_needs_no_roll():
    table = charged(ship("RED-2", at=(1, 0), speed=5), systems=[fit("tug", tow=20)])
    table.turn(RED="DOCK RED-2 WITH RED-1").turn(RED="JUMP RED-1").turn()
    assert table["RED-2"].status == "jumped"


def tender(*others, **design):
    boats = [ship(f"RED-{n}", at=None, extra={"aboard": "RED-1"}) for n in (2, 3)]
    bay = fit("tender_bay", capacity=40)
    return Table(ship("RED-1", bay, speed=4, thrust=2, **design), *boats, *others)


def test_x6_a_tender_launches_or_recovers_one_ship_a_turn_without_thrust():
    table = tender()
    assert "one ship a turn" in table.refusal("UNDOCK RED-2; UNDOCK RED-3")
    assert "changing course" in table.refusal("UNDOCK RED-2; PLOT RED-1 +1")
    boat = table.turn(RED="UNDOCK RED-2")["RED-2"]
    assert (boat.status, boat.at, boat.speed) == ("active", (0, 4), 4)
    assert table.turn(RED="DOCK RED-2 WITH RED-1")["RED-2"].status == "stowed"


def test_x6_ships_in_a_bay_die_with_the_tender():
    table = tender(ship("BLU-1", FIRECON, beam(1), at=(5, 4)), hull=1).turn(4)
    assert [fates(table)[f"RED-{n}"] for n in (1, 2, 3)] == ["destroyed"] * 3
