"""The fleet's plan, and the cheap tricks that it answers."""

import pytest

from computer.battle import computer_orders
from computer.battle.appraisal import Appraisal
from computer.battle.fighting import play_on
from computer.battle.plans import plan_for
from computer.battle.races.splaarg.wariness import clouds_and_novas
from rulebook.battle.engine.flight import MODES
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.engagement import Tactics
from rulebook.battle.model.events import Fired, Moved
from rulebook.battle.model.geometry import distance
from rulebook.dice import KeyedDice
from rulebook.orders.battle import Attack, Flee
from tests.rulebook.battle.splaarg.saucers import saucer
from tests.rulebook.battle.table import FIRECON, Table, beam, fit, orders, ship

GUNS = FIRECON, beam(2, 3)


def aim(table, stance="balanced"):
    return plan_for(Appraisal(table.view(), OrderBook()), stance).aim


def played(table, turns, enemy=""):
    """The admiral against a side that gives the same orders every turn."""

    def player(view):
        return computer_orders(view) if view.tag == "RED" else orders(enemy) if enemy else []

    return play_on(table.state, KeyedDice.from_seed(0), player, turns)


def line(tag, *systems, y, count=3, **design):
    course = 12 if tag == "RED" else 6
    return [
        ship(f"{tag}-{n}", *systems, at=(3 * n, y), course=course, **design)
        for n in range(1, count + 1)
    ]


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
def test_a_slow_ship_arrives_slowly_enough_to_stop_with_its_enemy_before_it(movement):
    dreadnought = ship("RED-1", FIRECON, beam(1, 8), thrust=3, speed=3)
    table = Table(dreadnought, ship("BLU-1", FIRECON, beam(1), at=(0, 100)), movement=movement)
    moves = [e for e in played(table, 20).events if isinstance(e, Moved) and e.ship == "RED-1"]
    assert max(move.speed for move in moves) <= 13
    assert max(move.legs[-1].end[1] for move in moves) < 106
    assert distance(moves[-1].legs[-1].end, (0, 100)) <= 12


def test_escorts_come_under_fire_no_sooner_than_the_flagship():
    flagship = ship("RED-4", FIRECON, beam(2, 8), thrust=3, speed=3, mass=160, hull=60)
    table = Table(
        flagship,
        *line("RED", FIRECON, beam(2), y=0, thrust=8, speed=3, hull=8),
        *line("BLU", *GUNS, y=80, hull=20),
    )
    arrivals = {}
    for move in (e for e in played(table, 12).events if isinstance(e, Moved)):
        if any(distance(move.legs[-1].end, (3 * n, 80)) <= 24 for n in (1, 2, 3)):
            arrivals.setdefault(move.ship, move.turn)
    assert arrivals["RED-4"] == min(arrivals[f"RED-{n}"] for n in (1, 2, 3, 4))


def test_b26_a_fleet_that_sits_in_line_is_taken_in_the_flank_at_the_edge_of_a_range_band():
    table = Table(
        *line("RED", *GUNS, y=0, count=5, thrust=4, speed=4, hull=20),
        *line("BLU", *GUNS, y=70, count=5, thrust=4, hull=20),
    ).turn()
    assert aim(table.turn()) == "flank"
    shots = [e for e in played(table, 14).events if isinstance(e, Fired)]
    given, taken = (sum(e.source.startswith(tag) for e in shots) for tag in ("RED", "BLU"))
    assert given > 2 * taken


def test_short_guns_cross_the_ground_that_long_ones_sweep():
    table = Table(
        *line("RED", FIRECON, beam(1, 12), y=0, thrust=4, speed=8, hull=40),
        *line("BLU", FIRECON, beam(3, 2), y=50, hull=20),
    )
    flagship = played(table, 6).state.ship_by_id["RED-2"]
    assert distance(flagship.at, (6, 50)) <= 14


def test_c30_a_fleet_with_the_points_does_not_attack_guns_that_cannot_come_to_it():
    table = Table(
        *line("RED", *GUNS, y=0, count=5, thrust=4, hull=20, mass=120),
        *line("BLU", FIRECON, beam(3, 6), y=70, hull=25),
    )
    ended = played(table, None)
    assert ended.state.result.holders == ("RED",)
    assert not any(isinstance(event, Fired) for event in ended.events)


def test_a_faster_ship_with_longer_guns_holds_the_range():
    table = Table(
        ship("RED-1", FIRECON, beam(3, 3), thrust=8, hull=8),
        ship("BLU-1", FIRECON, beam(2, 5), at=(0, 50), course=6, speed=4, thrust=2, hull=25),
    ).turn()
    assert aim(table.turn()) == "hold the range"


def test_a_carrier_stands_off_and_sends_its_fighters_ahead():
    carrier = ship("RED-1", FIRECON, beam(1), fighters=["standard"] * 3, thrust=4, hull=20)
    table = Table(carrier, ship("BLU-1", FIRECON, beam(2, 6), at=(0, 50), hull=40)).turn()
    for group in "ABC":
        table.fly(f"RED-1{group}", (0, 0))
    assert aim(table) == "stand off"
    assert sum(isinstance(order, Attack) for order in computer_orders(table.view())) == 3


@pytest.mark.parametrize("stance", ["balanced", "cautious"])
def test_a_fleet_does_not_chase_stern_guns_that_it_cannot_catch(stance):
    stern_guns = FIRECON, beam(4, 3, arcs=["A"])
    table = Table(
        ship("RED-1", *GUNS, thrust=3, speed=3, hull=40, ftl=True),
        ship("BLU-1", *stern_guns, at=(0, 45), speed=3, thrust=8, hull=12),
    )
    for _ in range(3):
        table.turn(RED="PLOT RED-1 +3", BLU="PLOT BLU-1 +3; CEASE BLU-1")
    assert aim(table, stance) in ("stop", "refuse battle")


@pytest.mark.parametrize(("enemy_guns", "refuses"), [(1, False), (3, True)])
def test_a_cautious_fleet_fights_only_what_it_should_clearly_win(enemy_guns, refuses):
    table = Table(
        *line("RED", *GUNS, y=0, thrust=4, hull=20, ftl=True),
        *line("BLU", FIRECON, beam(2, enemy_guns), y=70, thrust=4, speed=4, hull=20),
    )
    assert (aim(table, "cautious") == "refuse battle") == refuses
    assert aim(table, "balanced") != "refuse battle"


def test_a_plan_does_not_count_on_ships_that_are_leaving():
    table = Table(
        *line("RED", *GUNS, y=0, count=2, thrust=4, hull=20, ftl=True),
        *line("BLU", *GUNS, y=70, count=1, thrust=4, speed=4, hull=25),
    )
    assert aim(table, "cautious") != "refuse battle"
    table.state.sides["RED"].tactics = {"RED-2": Tactics("evade")}
    assert aim(table, "cautious") == "refuse battle"


def test_a_fleet_stands_to_receive_an_equal_one_that_charges():
    table = Table(
        *line("RED", *GUNS, y=0, thrust=4, speed=4, hull=20),
        *line("BLU", *GUNS, y=110, thrust=4, speed=4, hull=20),
    )
    for _ in range(2):
        table.turn(BLU="PLOT ALL +4")
    assert aim(table) == "stop"


def test_c35_a_cornered_fleet_does_not_refuse_battle():
    table = Table(
        *line("RED", *GUNS, y=0, thrust=8, hull=20, ftl=True),
        *line("BLU", FIRECON, beam(2, 22), y=70, thrust=4, speed=4, hull=20),
    )
    assert any(isinstance(order, Flee) for order in computer_orders(table.view()))
    table.state.sides["RED"].cornered = True
    assert aim(table) != "refuse battle"


def test_a_weak_squadron_waits_under_the_guns_of_its_base():
    base = ship("RED-9", FIRECON, beam(2, 10), hull=60, role="base")
    table = Table(
        base,
        ship("RED-1", *GUNS, at=(3, 0), thrust=4, hull=15),
        *line("BLU", *GUNS, y=80, thrust=4, speed=4, hull=20),
    )
    assert aim(table) == "stop"


def test_z8_no_ship_flies_into_a_standing_nova_disc():
    sitter = saucer("BLU-1", FIRECON, beam(1), fit("nova_disc", 2), at=(0, 30), hull=5)
    table = Table(*line("RED", FIRECON, beam(1, 2), y=0, count=5, thrust=4, speed=8), sitter)
    table.turn(RED="CEASE ALL")
    events = played(table, 10, "USE BLU-1 disc-a").events
    assert not any(isinstance(e, Fired) and e.weapon == "nova_disc" for e in events)


def test_z8_a_disc_is_feared_most_on_a_ship_that_holds_its_course():
    def danger_after(plot):
        sitter = saucer("BLU-1", fit("nova_disc"), at=(0, 16), thrust=4)
        table = Table(ship("RED-1", *GUNS, speed=8, thrust=4, hull=60), sitter)
        red = table.turn(RED="CEASE ALL", BLU=f"PLOT BLU-1 {plot}")["RED-1"]
        danger = clouds_and_novas(Appraisal(table.view(), OrderBook()), red)
        return danger(MODES["cinematic"].fly(red, "+2"))

    assert danger_after("HOLD") > 2 * danger_after("+1") > 0
