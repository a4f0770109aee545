"""The admiral learns how each enemy moves from the track that all can see."""

import pytest

from computer.battle import habits
from computer.battle.appraisal import Appraisal
from computer.battle.motion import Handling, Motion, hour_of, steered
from rulebook.battle.engine.flight import MODES
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.geometry import CLOCK, along, distance, nearest_clock, rotated
from tests.rulebook.battle.table import FIRECON, Table, beam, fit, ship

GUNS = FIRECON, beam(2, 2)


def facing_off(gap=60, speed=0, course=6, consorts=(), **options):
    return Table(
        ship("RED-1", *GUNS, thrust=4),
        ship("BLU-1", *GUNS, at=(0, gap), course=course, speed=speed, thrust=4),
        *consorts,
        **options,
    )


def thrice(table, plot):
    for _ in range(3):
        table.turn(BLU=f"PLOT BLU-1 {plot}")
    return table


def forecast(table):
    return Appraisal(table.view(), OrderBook()).forecasts["BLU-1"]


@pytest.mark.parametrize(
    ("gap", "speed", "course", "plot", "habit", "next_at"),
    [
        (60, 0, 6, "HOLD", habits.stop, 60),
        (60, 4, 6, "HOLD", habits.advance, 44),
        (200, 12, 6, "+4", habits.charge, 112),
        (60, 4, 12, "+4", habits.run, 116),
    ],
)
def test_three_moves_show_a_habit(gap, speed, course, plot, habit, next_at):
    expected = forecast(thrice(facing_off(gap, speed, course), plot))
    assert expected.habit is habit
    assert expected.at == pytest.approx((0, next_at), abs=0.2)
    assert len(expected.poses) == 1


def test_a_ship_that_has_not_yet_moved_may_do_anything():
    assert len(forecast(facing_off(speed=4)).poses) == 3


def test_a_ship_that_breaks_its_habit_is_no_longer_taken_for_granted():
    table = thrice(facing_off(), "HOLD").turn(BLU="PLOT BLU-1 +4")
    assert len(forecast(table).poses) == 3


def test_what_a_fleet_has_done_says_something_of_each_of_its_ships():
    def habit_of_a_newcomer(plot):
        consorts = [
            ship(f"BLU-{n}", *GUNS, at=(3 * n, 90), course=6, speed=0, thrust=4) for n in (2, 3, 4)
        ]
        table = facing_off(gap=90, consorts=[*consorts, ship("RED-2", *GUNS, hull=60)])
        for _ in range(2):
            table.turn(BLU=f"PLOT BLU-2, BLU-3, BLU-4 {plot}")
        table["BLU-1"].track = ()
        return forecast(table).habit

    assert habit_of_a_newcomer("HOLD") is habits.stop
    assert habit_of_a_newcomer("+4") is habits.charge


def test_x33_a_track_holds_no_move_that_was_made_under_a_cloak():
    sneak = ship("BLU-1", *GUNS, fit("cloak"), at=(0, 60), course=6, speed=4, thrust=4)
    table = Table(ship("RED-1", *GUNS), sneak, ship("BLU-2", at=(9, 60)), cloaks=True).turn()
    assert len(table.view().ship_by_id["BLU-1"].track) == 1
    table.turn(BLU="USE BLU-1 cloak 1; PLOT BLU-1 P2")
    assert table.view().ship_by_id["BLU-1"].track == ()


def test_x33_a_side_is_shown_no_move_that_was_made_while_it_was_blind():
    sneak = ship("BLU-1", *GUNS, fit("cloak"), at=(0, 60), course=6, speed=4, thrust=4)
    table = Table(ship("RED-1", *GUNS, speed=4, thrust=4), sneak, cloaks=True)
    table.turn(BLU="USE BLU-1 cloak 2", RED="PLOT RED-1 S2").turn(RED="PLOT RED-1 P2")
    assert table.view("BLU").ship_by_id["RED-1"].track == ()


def test_x33_one_sides_blindness_takes_nothing_from_anothers_memory():
    sneak = ship("GRN-1", *GUNS, fit("cloak"), at=(90, 60))
    table = facing_off(consorts=[sneak], cloaks=True).turn().turn(GRN="USE GRN-1 cloak 3")
    assert len(table.view().ship_by_id["BLU-1"].track) == 2


def test_the_quick_hour_is_the_nearest_hour():
    for degrees in range(1, 360, 2):
        way = rotated(CLOCK[12], (degrees + 0.5) / 360)
        assert hour_of(*way) == nearest_clock(way)


@pytest.mark.parametrize("thrust", [1, 3, 6])
@pytest.mark.parametrize("speed", [0, 2, 9])
def test_b10_a_forecast_move_is_one_that_the_ship_could_plot(thrust, speed):
    mover = Table(ship("RED-1", thrust=thrust, speed=speed))["RED-1"]
    mode, foe = MODES["cinematic"], Motion(20, -20, 0, 0, 12)
    flights = [mode.fly(mover, plot) for plot in mode.plots(mover)]
    for hour in CLOCK:
        for pace in (0, 5, 20):
            wanted = along((0, 0), CLOCK[hour], pace)
            move = steered(Handling.of(mover, thrust, 24, 0), Motion.of(mover.fix()), *wanted, foe)
            same = (f for f in flights if f.facing == move.facing)
            assert any(distance(f.end, (move.x, move.y)) < 1e-6 for f in same), (hour, pace)
