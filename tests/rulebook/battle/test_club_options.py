"""Simultaneous fire, Fleet Book 1's vector thrust, and pivoting by half thrust (B7, B14, B18)."""

import pytest

from computer.battle import computer_orders
from rulebook.battle.engine.flight import MODES, fly
from rulebook.battle.model.events import Fired, ThresholdChecked
from rulebook.battle.views.queries import legal_moves
from tests.rulebook.battle.races.aliens import kravak, savasku
from tests.rulebook.battle.splaarg.saucers import saucer
from tests.rulebook.battle.table import FIRECON, Table, beam, fit, screen, ship

TOGETHER = {"simultaneous_fire": True}
BOOK_1 = {"movement": "vector", "vector_thrust": "fleet-book-1"}
HALF = {"pivoting": "half-thrust"}


def gunboat(ship_id, *systems, **design):
    place = {"at": (0, 6), "course": 6} if ship_id.startswith("BLU") else {}
    return ship(ship_id, FIRECON, beam(1), *systems, **(place | design))


def test_b7_with_simultaneous_fire_a_ship_that_is_destroyed_still_fires():
    ships = gunboat("RED-1"), gunboat("BLU-1", hull=1)
    assert Table(*ships).turn(4).lost("RED-1") == (0, 0)
    table = Table(*ships, **TOGETHER).turn(4, 5)
    assert (table["BLU-1"].status, table.lost("RED-1")) == ("destroyed", (0, 1))


def test_b7_two_last_ships_may_destroy_each_other():
    table = Table(gunboat("RED-1", hull=1), gunboat("BLU-1", hull=1), **TOGETHER).turn(4, 4)
    assert [each.status for each in table.state.ships] == ["destroyed", "destroyed"]
    assert table.state.result.holders == ()


def test_b7_screens_hold_until_all_have_fired_and_then_there_is_one_threshold_check():
    victim = ship("BLU-1", screen(1), at=(0, 6), hull=4)
    table = Table(gunboat("RED-1"), gunboat("RED-2"), gunboat("RED-3"), victim, **TOGETHER)
    table.turn(5, 5, 4, 4, 1)
    assert [event.needed for event in table.told(ThresholdChecked)] == [4]
    assert (table.lost("BLU-1"), table.out("BLU-1")) == ((0, 2), ["screen"])


def test_b7_a_ship_that_a_nova_round_destroys_still_fires():
    ships = ship("RED-1", fit("nova_cannon")), gunboat("BLU-1", at=(0, 10), hull=6)
    table = Table(*ships, nova_cannon=True, **TOGETHER).turn(*[1] * 6, 4, RED="USE RED-1 NOVA")
    assert (table["BLU-1"].status, table.lost("RED-1")) == ("destroyed", (0, 1))


@pytest.mark.parametrize(("dice", "second"), [(4, "BLU-1"), (5, "BLU-2")])
def test_b7_gunners_pass_on_once_a_target_has_enough_coming_whatever_the_dice_do(dice, second):
    """One box needs mean damage of 3.5, and a beam die's is 0.8."""
    foes = ship("BLU-1", at=(0, 6), hull=1), ship("BLU-2", at=(0, 7))
    table = Table(ship("RED-1", FIRECON, beam(dice)), gunboat("RED-2"), *foes, **TOGETHER)
    table.turn(*[1] * (dice + 1), RED="FIRE ALL AT BLU-1, BLU-2")
    assert [event.target for event in table.told(Fired)] == ["BLU-1", second]


def test_b7_a_ship_with_no_other_target_fires_at_one_that_has_enough_coming():
    foe = ship("BLU-1", at=(0, 6), hull=1)
    table = Table(ship("RED-1", FIRECON, beam(5)), gunboat("RED-2"), foe, **TOGETHER)
    assert table.turn(*[1] * 5, 4)["BLU-1"].status == "destroyed"


@pytest.mark.parametrize(
    ("speed", "plot", "end", "facing", "after"),
    [(10, "TP3 MD6", (-6, 10), 9, 12), (6, "PS2", (2, 6), 12, 6), (0, "MD6 TS3 PP2", (0, 8), 3, 8)],
)
def test_b18_fleet_book_1s_thrusters_are_on_top_of_the_main_drive(speed, plot, end, facing, after):
    own, order = ship("RED-1", speed=speed, thrust=6), f"PLOT RED-1 {plot}"
    assert Table(own, movement="vector").refusal(order)
    moved = Table(own, **BOOK_1).turn(RED=order)["RED-1"]
    assert (moved.at, moved.facing, moved.speed) == (pytest.approx(end), facing, after)


@pytest.mark.parametrize(
    ("thrust", "plot", "reason"),
    [
        (6, "MD7", "needs thrust 7"),
        (5, "TP1 PS2", "needs thrusters of 3; RED-1 has 2"),
        (6, "TS6 MD4 TS6", "one rotation and one push"),
        (6, "PP1 PR1", "one rotation and one push"),
        (2, "ROLL TP1", "needs thrusters of 2; RED-1 has 1"),
        (0, "TP1", "needs thrusters of 1; RED-1 has 0"),
    ],
)
def test_b18_fleet_book_1s_limits(thrust, plot, reason):
    table = Table(ship("RED-1", thrust=thrust), rolling=True, **BOOK_1)
    assert reason in table.refusal(f"PLOT RED-1 {plot}")


def test_b18_a22_a_living_ship_buys_the_least_thrust_that_makes_the_move():
    """Thrust 6 costs 10 at mass 80."""
    table = Table(savasku("RED-1"), **BOOK_1)
    assert not table.check("POWER RED-1 M10; PLOT RED-1 TP3 MD6").problems
    assert "takes M10" in table.refusal("POWER RED-1 M9; PLOT RED-1 PS3")


@pytest.mark.parametrize(
    ("own", "most"),
    [
        (ship("RED-1", thrust=5), 2),
        (ship("RED-1", thrust=1), 1),
        (ship("RED-1", thrust=0), 0),
        (kravak("RED-1", thrust=3), 3),
        (saucer("RED-1", thrust=2), 4),
    ],
)
def test_b14_by_option_a_stopped_ship_turns_only_as_a_moving_one(own, most):
    assert not Table(own).check(f"PLOT RED-1 S{most + 1}").problems
    table = Table(own, **HALF)
    assert "needs thrust" in table.refusal(f"PLOT RED-1 S{most + 1}")
    assert table.turn(RED=f"PLOT RED-1 S{most}")["RED-1"].facing == (most or 12)


def test_b14_x28_a_base_still_faces_any_way():
    assert Table(ship("RED-1", role="base"), **HALF).turn(RED="PLOT RED-1 S6")["RED-1"].facing == 6


def test_the_helm_offers_what_each_option_allows():
    def offered(**options):
        table = Table(ship("RED-1", thrust=4), **options)
        return {move.plot for move in legal_moves(table.view(), "RED-1")}

    assert offered() - offered(**HALF) == {f"{side}{n}" for side in "PS" for n in range(3, 7)}
    assert {"TP3 MD4", "MD4 TP3", "PS2"} <= offered(**BOOK_1) - offered(movement="vector")
    assert "TP3 MD1 TS3" in offered(movement="vector") - offered(**BOOK_1)


@pytest.mark.parametrize("options", [HALF, BOOK_1])
@pytest.mark.parametrize("build", [ship, kravak, saucer])
def test_every_plot_that_is_listed_for_the_helm_or_the_computer_is_legal(options, build):
    for thrust in range(5):
        table = Table(build("RED-1", thrust=thrust), **options)
        own = table["RED-1"]
        for plot in MODES[own.movement].plots(own) + MODES[own.movement].shortlist(own):
            assert fly(own, plot, table.state.options).thrust <= thrust


def test_the_computer_rotates_and_then_burns_all_its_thrust_under_fleet_book_1():
    table = Table(gunboat("RED-1", thrust=4), ship("BLU-1", at=(-90, 0)), **BOOK_1)
    assert "PLOT RED-1 TP3 MD4" in map(str, computer_orders(table.view()))
