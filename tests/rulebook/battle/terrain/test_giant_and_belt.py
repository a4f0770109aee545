from itertools import combinations

import pytest

from rulebook.battle.engine.terrain import features
from rulebook.battle.machine import start, step
from rulebook.battle.model.features import Ground
from rulebook.battle.model.geometry import distance
from rulebook.battle.model.shapes import disc
from rulebook.battle.views.in_force import in_force
from rulebook.battle.views.view import view
from rulebook.dice import KeyedDice
from tests.rulebook.battle.table import FIRECON, beam, engagement, orders, ship
from tests.rulebook.battle.terrain.ground import Field, gunner, near


def at_giant(*ships, band=3):
    blue = ship("BLU-1", at=(0, 30), thrust=2)
    return Field(*ships, blue, place="giant", ground=Ground(band=band))


def test_p12_ships_slide_by_the_band_and_bases_keep_station():
    table = at_giant(ship("RED-1", at=(0, -30)), ship("RED-2", at=(0, -30), role="base")).turn()
    assert (table["RED-1"].at, table["RED-2"].at) == (near(3, -30), near(0, -30))


def test_p12_the_band_is_rolled_if_nobody_chose_it():
    assert Field(place="giant", setup_dice=(5,)).one("giant").strength == 5


def test_p12_the_edges_are_40_out_or_20_beyond_any_ship_and_the_table_has_no_ends():
    table = at_giant(ship("RED-1", at=(-25, -30)), ship("RED-2", at=(25, -30))).state.table
    assert [table.holds(at) for at in ((45, 900), (45.1, 0), (-45.1, 0))] == [True, False, False]
    assert at_giant(ship("RED-1", at=(0, -30))).state.table.side == 80


def test_p12_a_ship_that_crosses_the_giants_edge_cannot_return():
    diver = ship("RED-1", at=(0, -30), course=3, speed=38, thrust=3)
    table = at_giant(diver, ship("RED-2", at=(0, -30)))
    assert table.turn(RED="PLOT RED-1 HOLD")["RED-1"].status == "disengaged"
    assert "cannot come back" in table.refusal("RETURN RED-1")


@pytest.mark.parametrize("speed", [38, 45], ids=["pulled over", "flying over"])
@pytest.mark.parametrize(
    ("thrust", "drive_hits", "status", "warning"),
    [
        (4, 0, "disengaged", "cannot come back"),
        (3, 0, "destroyed", "be lost"),
        (6, 1, "destroyed", "be lost"),
    ],
)
def test_p12_a_ship_that_crosses_the_edge_with_less_thrust_than_the_band_is_lost(
    speed, thrust, drive_hits, status, warning
):
    diver = ship("RED-1", at=(0, -30), course=3, speed=speed, thrust=thrust)
    table = at_giant(diver, ship("RED-2", at=(0, -30)), band=4)
    drive = table["RED-1"].fitting("drive")
    drive.hits = drive.lasting_hits = drive_hits
    assert any(warning in each for each in table.warnings("PLOT RED-1 HOLD"))
    assert table.turn(RED="PLOT RED-1 HOLD")["RED-1"].status == status


def test_p12_at_the_end_only_ships_with_no_thrust_are_lost():
    fleet = [ship("RED-1", thrust=1), ship("RED-2"), ship("RED-3", role="base")]
    table = at_giant(*fleet, band=6).won_by_red()
    assert [table[s.id].status for s in fleet] == ["active", "destroyed", "active"]


def test_p12_no_ftl():
    table = at_giant(ship("RED-1", ftl=True))
    table["RED-1"].effects["charged"] = 0
    assert table.warnings("JUMP RED-1")[-1].endswith("do not work at a gas giant")
    assert "jumping" not in table.turn(RED="JUMP RED-1")["RED-1"].effects


def in_belt(seed):
    fleets = [ship(f"{tag}-1", at=None, thrust=2) for tag in ("RED", "BLU")]
    dice = KeyedDice.from_seed(seed)
    fleets.append(ship("BLU-2", at=None, role="base"))
    return start(engagement(*fleets, place="belt", defender="BLU"), dice)[0], dice


def rocks(state):
    return [rock.shape.centre for rock in features(state, "asteroid")]


def test_p13_d6_times_d6_asteroids_drift_d6_on_a_d12_bearing():
    table = Field(place="belt", setup_dice=(2, 1, 4, 3, *(100, 100), *(100, 111), *(100, 112)))
    first, second = rocks(table.state)
    assert distance(first, second) == 12
    assert rocks(table.turn().state) == [near(x + 4, y) for x, y in (first, second)]


@pytest.mark.parametrize("seed", range(12))
def test_p13_the_belt_starts_12_apart_keeps_its_count_and_never_hits_a_base(seed):
    state, dice = in_belt(seed)
    count = len(rocks(state))
    assert all(distance(*pair) >= 12 for pair in combinations(rocks(state), 2))
    state, _ = step(state, {}, dice)
    for _ in range(20):
        state.quiet_turns, base = 0, state.ship_by_id["BLU-2"].at
        assert not any(r.shape.sweeps(base, r.drift, 0.5) for r in features(state, "asteroid"))
        state, _ = step(state, {}, dice)
        (belt,) = features(state, "belt")
        offsets = [abs(a - b) for at in rocks(state) for a, b in zip(at, belt.shape.centre)]  # noqa: B905
        assert len(rocks(state)) == count
        assert max(offsets) <= belt.shape.radius + 2


def test_p13_sides_place_asteroids_in_turn_the_defender_first():
    state, dice = in_belt(1)
    count = len(rocks(state))
    wishes = {
        "RED": orders("ASTEROID AT 31, 0;ASTEROID AT -30, 0"),
        "BLU": orders("ASTEROID AT 30, 0"),
    }
    placed = rocks(step(state, wishes, dice)[0])
    assert (placed[:2], len(placed)) == ([(30, 0), (-30, 0)], count)


def test_p13_a_placed_asteroid_is_drawn_for_its_side():
    (entry,) = in_force(view(in_belt(1)[0], "RED"), [(1, *orders("ASTEROID AT 31, 0"))])
    assert (entry.subject, entry.line) == ("", 1)
    assert [(mark.start, mark.end) for mark in entry.marks] == [((31, 0), (31, 0))]


def with_rock(*ships, at=(0, 0), drift=(0, 0), **options):
    return Field(*ships, **options).put("asteroid", disc(at, 0.25), drift=drift)


def test_x9_an_asteroid_blocks_fire():
    assert with_rock(gunner(at=(0, -3)), ship("BLU-1", at=(0, 3))).turn().shots() == []
    assert with_rock(gunner(at=(0, -3)), ship("BLU-1", at=(1, 3))).turn(4).shots() == [1]


@pytest.mark.parametrize(
    ("speed", "dice", "status"),
    [(5, (), "active"), (9, (5,), "active"), (9, (4,), "destroyed"), (11, (), "destroyed")],
)
def test_x11_dodging_needs_speed_less_thrust(speed, dice, status):
    table = with_rock(ship("RED-1", at=(0.6, -3), speed=speed, thrust=4))
    assert table.turn(*dice)["RED-1"].status == status


def test_x10_a_path_more_than_half_an_mu_from_the_rock_is_safe():
    assert with_rock(ship("RED-1", at=(0.7, -3), speed=20)).turn()["RED-1"].active


def test_x8_x11_a_rock_that_strikes_first_is_dodged_at_the_speed_before_orders():
    table = with_rock(ship("RED-1", speed=7, thrust=4), at=(-2, 0), drift=(4, 0))
    assert table.turn(2, RED="PLOT RED-1 -4")["RED-1"].status == "destroyed"


@pytest.mark.parametrize(
    ("face", "course", "speed"), [(1, 12, 12), (2, 1, 14), (3, 2, 16), (4, 4, 20), (5, 5, 22)]
)
def test_z14_a_slingshot_strays_by_the_die_and_gains_speed_for_each_point(face, course, speed):
    table = with_rock(ship("RED-1", at=(2, -3), speed=12, thrust=1), slingshot=True)
    table.turn(face, RED="SLINGSHOT RED-1 TO 3")
    assert (table["RED-1"].facing, table["RED-1"].speed) == (course, speed)


@pytest.mark.parametrize(
    ("order", "thrust", "face", "course", "points"),
    [
        ("9 STARBOARD", 3, 2, 7, 7),
        ("9 STARBOARD", 3, 5, 11, 11),
        ("9 PORT", 1, 3, 8, 4),
        ("5 PORT", 3, 3, 4, 8),
        ("12 PORT", 4, 4, 1, 11),
        ("6", 2, 5, 8, 8),
    ],
)
def test_z14_a_slingshot_may_go_the_long_way_round(order, thrust, face, course, points):
    table = with_rock(ship("RED-1", at=(1.5, -3), speed=5, thrust=thrust), slingshot=True)
    order = f"SLINGSHOT RED-1 TO {order}"
    assert f"needs {thrust} spare thrust" in table.refusal(f"PLOT RED-1 +1; {order}")
    table.turn(face, RED=order)
    assert (table["RED-1"].facing, table["RED-1"].speed) == (course, 5 + points)


def test_z14_it_costs_spare_thrust_and_a_6_crashes():
    table = with_rock(ship("RED-1", at=(2, -3), speed=12, thrust=2), slingshot=True)
    assert "needs 2 spare thrust" in table.refusal("PLOT RED-1 +1; SLINGSHOT RED-1 TO 4")
    assert table.turn(6, RED="SLINGSHOT RED-1 TO 4")["RED-1"].status == "destroyed"


@pytest.mark.parametrize(("speed", "dice"), [(5, ()), (11, (3,)), (12, (3, 5))])
def test_x21_a_swarm_does_d6_for_each_full_6_of_speed(speed, dice):
    table = Field(ship("RED-1", at=(0, -7), speed=speed, armour=(4,)))
    table.put("meteor-swarm", disc((0, 0), 8)).turn(*dice)
    assert table.lost("RED-1") == (min(4, sum(dice)), max(0, sum(dice) - 4))


@pytest.mark.parametrize(("face", "explodes"), [(3, True), (4, False)])
def test_x22_five_damage_on_two_boxes_explodes_on_1_to_3_and_the_cloud_lasts_a_turn(face, explodes):
    victim = ship("BLU-1", at=(0, 2), speed=3, hull=2, ship_class="FF")
    runner = ship("BLU-2", at=(-18, 8), course=3, speed=10)
    table = Field(ship("RED-1", FIRECON, beam(5)), victim, runner, battle_debris=True)
    table.turn(4, 4, 4, 4, 4, face, RED="FIRE RED-1 AT BLU-1")
    assert [(f.shape.radius, f.drift) for f in table.all("battle-debris")] == [
        (1, (0, 3))
    ] * explodes
    table.turn(*[5] * explodes, RED="CEASE ALL")
    assert (table.lost("BLU-2"), table.all("battle-debris")) == ((0, 5 * explodes), [])
