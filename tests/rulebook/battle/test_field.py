"""Deployment, the table's edges, and how a battle ends."""

from itertools import combinations

import pytest

from rulebook.battle.aftermath import outcome
from rulebook.battle.model.geometry import distance
from rulebook.ships.condition import Condition, Damage, FighterGroup
from tests.rulebook.battle.table import FIRECON, PDS, RACK, Table, beam, ship

GUNS = FIRECON, beam(1)


def deploying(*tags, count=2, face=2, **options):
    ships = [ship(f"{tag}-{n}", at=None, thrust=4) for tag in tags for n in range(1, count + 1)]
    return Table(*ships, setup_dice=[face], **options)


@pytest.mark.parametrize("face", [1, 6])
def test_c27_two_sides_face_each_other_40_plus_10_d6_apart(face):
    table = deploying("RED", "BLU", face=face).step()
    assert distance(table["RED-1"].at, table["BLU-1"].at) == 40 + 10 * face
    assert (table["RED-1"].facing, table["BLU-1"].facing) == (12, 6)


def test_c27_three_sides_are_evenly_spaced_and_face_the_centre():
    table = deploying("RED", "BLU", "GRN", count=1).step()
    assert [distance(each.at, (0, 0)) for each in table.state.ships] == pytest.approx([30] * 3)
    assert [each.facing for each in table.state.ships] == [12, 4, 8]


@pytest.mark.parametrize(("count", "order"), [(20, ""), (100, ""), (12, "DEPLOY RED-1 AT 19, -33")])
def test_c27_ships_with_no_order_start_within_20_mu_of_all_their_side(count, order):
    ships = deploying("RED", "BLU", count=count).step(RED=order).state.ships_of("RED")
    assert max(distance(a.at, b.at) for a, b in combinations(ships, 2)) <= 20


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("DEPLOY RED-1 AT 0, -30 SPEED 5", "speed 5 needs thrust 5; RED-1 has 4"),
        ("DEPLOY RED-1 AT 0, -28", "(0, -28) is 2.0 MU ahead of your starting line"),
        ("DEPLOY RED-1 AT 21, -30", "21.0 MU from your starting point"),
        (
            "DEPLOY RED-1 AT 11, -30; DEPLOY RED-2 AT -10, -30",
            "21.0 MU from RED-1; the limit is 20",
        ),
        ("PLOT RED-1 P1", "PLOT cannot be ordered while ships are deploying"),
    ],
)
def test_c27_illegal_deployments_are_explained(text, reason):
    assert reason in deploying("RED", "BLU").refusal(text)


def test_c27_a_ship_deploys_as_ordered():
    placed = deploying("RED", "BLU").step(RED="DEPLOY RED-1 AT 5, -35 SPEED 0")["RED-1"]
    assert (placed.at, placed.speed) == ((5, -35), 0)


def test_c28_a_fixed_table_is_the_starting_distance_plus_40():
    assert deploying("RED", "BLU", table="fixed").state.table.side == 100


def near_edge():
    """The table runs from -20 to 60 in y."""
    ships = ship("RED-1", course=6, speed=21, thrust=3), ship("RED-2"), ship("BLU-1", at=(0, 40))
    return Table(*ships, table="fixed")


def test_x26_a_ship_that_crosses_the_edge_has_disengaged():
    table = near_edge()
    assert table.check("").warnings == ["RED-1 will leave the table, and disengage"]
    assert table.turn()["RED-1"].status == "disengaged"


def test_c28_a_ship_ordered_back_returns_at_its_edge_after_the_turns_rolled():
    table = near_edge()
    assert "up to 6" in table.refusal("RETURN RED-1 SPEED 7")
    assert (
        table.turn(3, RED="RETURN RED-1 FACING 1 SPEED 6").turn().turn()["RED-1"].status
        == "returning"
    )
    back = table.turn()["RED-1"]
    assert (back.status, back.at, back.facing, back.speed) == ("active", (0, -20), 1, 6)


def test_c28_on_1_or_2_it_never_returns():
    assert "cannot come back" in near_edge().turn().turn(2, RED="RETURN RED-1").refusal(
        "RETURN RED-1"
    )


@pytest.mark.parametrize(
    ("gap", "thrust", "dice", "status"),
    [
        (31, 4, (), "active"),
        (32, 4, (3, 3), "disengaged"),
        (32, 4, (3, 4), "active"),
        (32, 5, (2, 4), "disengaged"),
        (32, 3, (4, 3), "active"),
    ],
)
def test_x27_breaking_off_beyond_36_mu_favours_the_higher_thrust(gap, thrust, dice, status):
    table = Table(ship("RED-1", speed=5, thrust=thrust), ship("BLU-1", at=(0, -gap), thrust=4))
    assert table.turn(*dice, RED="FLEE ALL")["RED-1"].status == status


def ending(table):
    return table.state.result.ending, table.state.result.holders


def test_c30_the_last_side_left_holds_the_field_with_its_allies():
    ships = ship("RED-1", *GUNS), ship("BLU-1", at=(0, 5), hull=1), ship("GRN-1", at=(50, 0))
    assert ending(Table(*ships, allies={"RED": ("GRN",)}).turn(4)) == ("victory", ("RED", "GRN"))
    assert Table(*ships).turn(4).state.waiting.sides == ("RED", "GRN")


def test_c30_five_turns_with_no_damage_and_no_closing_is_a_stalemate():
    table = Table(ship("RED-1", speed=1, thrust=1), ship("BLU-1", *GUNS, at=(0, 99)))
    table.turn().turn(RED="PLOT RED-1 -1").turn().turn().turn()
    assert table.state.result is None
    assert ending(table.turn()) == ("stalemate", ("BLU",))


def test_c30_a_ceasefire_needs_every_side_within_a_turn_of_each_other():
    table = Table(defender="BLU").turn(RED="OFFER CEASEFIRE").turn().turn(BLU="OFFER CEASEFIRE")
    assert table.view("RED").offers == {"BLU": 3}
    assert ending(table.step(RED="OFFER CEASEFIRE")) == ("ceasefire", ("BLU",))


def test_c30_at_the_turn_limit_only_ships_able_to_fire_count_and_the_beaten_retreat():
    ships = ship("RED-1", *GUNS), ship("BLU-1", beam(3), at=(0, 99), mass=200, ftl=True)
    table = Table(*ships, ship("BLU-2", at=(9, 99)), battle_turns=1, defender="BLU").turn()
    assert ending(table) == ("turn limit", ("RED",))
    assert [s.fate for s in outcome(table.state).ships] == ["holding", "retreating", "stranded"]


def test_x7_civilians_cannot_hold_the_field_against_a_warship():
    ships = ship("RED-1"), ship("BLU-1", *GUNS, at=(0, 99), role="merchant", mass=300)
    assert ending(Table(*ships, battle_turns=1, defender="BLU").turn())[1] == ("RED",)


def test_a_ships_condition_comes_in_and_goes_back_out():
    damage = Damage(hull=3, armour=2, drive_hits=1, ftl_out=True, knocked_out=("pds-b",))
    condition = Condition(damage, {"rack-a": 1}, (FighterGroup("heavy", 2),))
    extra = {"condition": condition}
    design = {"armour": (5,), "thrust": 6, "ftl": True, "fighters": ["heavy"]}
    veteran = ship("RED-1", FIRECON, PDS, PDS, RACK, RACK, extra=extra, **design)
    table = Table(veteran, battle_turns=1, defender="RED")
    assert (table["RED-1"].thrust, table.lost("RED-1")) == (3, (2, 3))
    after = outcome(table.turn(1, RED="SALVO RED-1 AT 0, 9").state).ships[0].condition
    assert after == Condition(damage, {"rack-a": 1, "rack-b": 1}, condition.fighters)


def test_c28_the_starting_distance_of_placed_ships_is_a_straight_line():
    table = Table(ship("RED-1"), ship("BLU-1", at=(30, 40)), table="fixed").state.table
    assert (table.centre, table.side) == ((15, 20), 50 + 40)


def test_x27_a_hulk_neither_holds_its_friends_back_nor_gives_chase():
    table = Table(
        ship("RED-1", speed=5, thrust=4),
        ship("RED-2", at=(0, -45), thrust=4),
        ship("BLU-1", at=(0, -50), thrust=2),
        ship("BLU-2", at=(0, -50), thrust=8),
    )
    table["RED-2"].effects["hulk"] = table["BLU-2"].effects["hulk"] = 0
    table.turn(1, 3, RED="FLEE ALL")
    assert (table["RED-1"].status, table["RED-2"].status) == ("disengaged", "active")


def test_x27_a_docked_ship_breaks_off_with_its_host():
    fleet = ship("RED-1", speed=5, thrust=4), ship("RED-2", speed=5)
    table = Table(*fleet, ship("BLU-1", at=(0, -50))).turn(RED="DOCK RED-2 WITH RED-1")
    assert table.turn(6, 1, RED="FLEE RED-1")["RED-2"].status == "disengaged"
