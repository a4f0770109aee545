from math import atan2, degrees

import pytest

from rulebook.battle.machine import step
from rulebook.battle.model.events import Moved, OrderRefused
from rulebook.battle.model.geometry import CLOCK, arc_of
from rulebook.dice import ScriptedDice
from tests.rulebook.battle.table import FIRECON, Table, beam, orders, ship


def near(point):
    return pytest.approx(point, abs=0.0006)


@pytest.mark.parametrize(
    ("at", "thrust", "advanced", "course", "speed", "plot", "legs", "middle", "end", "after"),
    [
        ((0, 0), 6, False, 12, 8, "P2+4", (11, 10), (-3, 5.196), (-8.196, 8.196), (10, 12)),
        ((0, 0), 6, False, 3, 10, "P3", (2, 12), (4.330, 2.5), (4.330, 7.5), (12, 10)),
        ((0, 0), 6, False, 7, 6, "S1+5", (7, 8), (-2.75, -4.763), (-7.513, -7.513), (8, 11)),
        ((10, -5), 4, False, 11, 9, "S2-2", (12, 1), (10, -1.5), (11.75, 1.531), (1, 7)),
        ((0, 0), 6, True, 2, 4, "S4+2", (4, 6), (2.598, -1.5), (2.598, -4.5), (6, 6)),
    ],
)
def test_b16_examples(at, thrust, advanced, course, speed, plot, legs, middle, end, after):
    table = Table(ship("RED-1", at=at, course=course, speed=speed, thrust=thrust))
    table["RED-1"].advanced_drive = advanced
    first, second = table.turn(RED=f"PLOT RED-1 {plot}").told(Moved)[0].legs
    assert (first.facing, second.facing) == legs
    assert (first.end, table["RED-1"].at) == (near(middle), near(end))
    assert (table["RED-1"].facing, table["RED-1"].speed) == after


@pytest.mark.parametrize(
    ("thrust", "plot", "reason"),
    [
        (5, "P3", "P3 needs thrust 6; RED-1 has 5"),
        (4, "P2+3", "P2+3 needs thrust 5; RED-1 has 4"),
        (4, "-4", "-4 would go below speed 0; RED-1 is at speed 3"),
        (4, "ROLL P2", "ROLL P2 needs thrust 6; RED-1 has 4"),
        (3, "P2", "P2 needs thrust 4; RED-1 has 3"),
        (6, "P1 S1", "P1 S1 is not a cinematic move"),
        (6, "MD3", "MD3 is not a cinematic move"),
    ],
)
def test_b16_impossible_plots_are_explained(thrust, plot, reason):
    table = Table(ship("RED-1", speed=3, thrust=thrust), rolling=True)
    assert table.refusal(f"PLOT RED-1 {plot}").startswith(reason)


def test_b11_thrust_1_may_turn_one_point():
    table = Table(ship("RED-1", speed=4, thrust=1)).turn(RED="PLOT RED-1 S1")
    assert table["RED-1"].facing == 1


def test_b13_an_impossible_plot_is_void_not_trimmed():
    table = Table(ship("RED-1", speed=5, thrust=4))
    state, events = step(table.state, {"RED": orders("PLOT RED-1 P2+3")}, ScriptedDice(6, 1))
    assert (state.ships[0].at, state.ships[0].speed) == ((0, 5), 5)
    assert [e.audience for e in events if isinstance(e, OrderRefused)] == [("RED",)]


def test_b14_a_stopped_ship_faces_any_way_but_not_while_pulling_away():
    table = Table(ship("RED-1"), ship("RED-2", thrust=2))
    assert "needs thrust 6" in table.refusal("PLOT RED-2 P3+1")
    assert table.turn(RED="PLOT RED-1 S6")["RED-1"].facing == 6


def test_b15_rolling_swaps_port_and_starboard_arcs():
    gunner = ship("RED-1", FIRECON, beam(1, arcs=["FP"]), thrust=2)
    table = Table(gunner, ship("BLU-1", at=(6, 2)), rolling=True)
    assert table.turn().turn(4, RED="PLOT RED-1 ROLL").lost("BLU-1") == (0, 1)
    assert table.turn(RED="PLOT RED-1 ROLL").lost("BLU-1") == (0, 1)


def test_b1_rolling_is_off_by_default():
    assert "rolling option" in Table(ship("RED-1", thrust=4)).refusal("PLOT RED-1 ROLL")


@pytest.mark.parametrize(
    ("speed", "plots", "end", "facing", "course", "new_speed"),
    [
        (10, ["TP3 MD5"], (-5, 10), 9, 333.435, 11),
        (10, ["TP3 MD5", "HOLD"], (-9.919, 19.839), 9, 333.435, 11),
        (10, ["MD5 TP3"], (0, 15), 9, 0, 15),
        (6, ["PS1"], (1, 6), 12, 9.462, 6),
        (10, ["TS6 MD4 TS6"], (0, 6), 12, 0, 6),
        (10, ["MD6@4"], (5.196, 7), 12, 36.587, 9),
    ],
)
def test_b21_examples(speed, plots, end, facing, course, new_speed):
    table = Table(ship("RED-1", speed=speed, thrust=6), movement="vector")
    table["RED-1"].advanced_drive = "@" in plots[0]
    for plot in plots:
        table.turn(RED=f"PLOT RED-1 {plot}")
    flown = table["RED-1"]
    assert (flown.at, flown.facing, flown.speed) == (near(end), facing, new_speed)
    assert degrees(atan2(*flown.course)) % 360 == near(course)


@pytest.mark.parametrize(
    ("plot", "reason"),
    [
        ("TP3 MD6", "needs thrust 7; RED-1 has 6"),
        ("PP2", "a push is exactly 1 MU"),
        ("PP1 PP1", "once a turn"),
        ("MD2@4", "only an advanced drive"),
        ("P2+1", "not a vector move"),
    ],
)
def test_b18_illegal_vector_lists_are_explained(plot, reason):
    table = Table(ship("RED-1", speed=10, thrust=6), movement="vector")
    assert reason in table.refusal(f"PLOT RED-1 {plot}")


def test_b19_a_ship_that_ends_where_it_began_keeps_its_course():
    table = Table(ship("RED-1", course=3, speed=2, thrust=6), movement="vector")
    stopped = table.turn(RED="PLOT RED-1 TP6 MD2")["RED-1"]
    assert (stopped.speed, stopped.course, stopped.facing) == (0, CLOCK[3], 9)


@pytest.mark.parametrize("facing", range(1, 13))
def test_b22_a_boundary_belongs_to_the_arc_nearer_the_bow(facing):
    arcs = ["F", "F", "FS", "FS", "AS", "AS", "A", "AP", "AP", "FP", "FP", "F"]
    for points, arc in enumerate(arcs):
        x, y = CLOCK[(facing + points - 1) % 12 + 1]
        assert arc_of((3, 4), facing, (3 + 20 * x, 4 + 20 * y)) == arc
    assert arc_of((3, 4), facing, (3, 4)) == "F"
