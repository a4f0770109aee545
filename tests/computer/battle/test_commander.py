from statistics import fmean

import pytest
from msgspec.structs import replace

from computer.battle import computer_orders, expand_orders, fight
from computer.battle.fighting import play_on
from rulebook.battle.machine import start
from rulebook.battle.model.engagement import Engagement, Tactics
from rulebook.battle.model.events import Fired, GroupLanded, Left, OrderRefused
from rulebook.battle.model.geometry import distance
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.scenario import combatant, force_of
from rulebook.battle.systems.core import HULK
from rulebook.dice import KeyedDice
from rulebook.ships.stock import navies, stock_task_force
from tests.rulebook.battle.table import FIRECON, Table, beam, engagement, fit, orders, ship

GUNS = FIRECON, beam(2)


def fleets(points=2500, mirror=False, **options):
    first, second = list(navies())[:2]
    sides = (("RED", first), ("BLU", first if mirror else second))
    forces = tuple(force_of(tag, stock_task_force("human", points, navy)) for tag, navy in sides)
    return Engagement(forces, options=BattleOptions(**options))


def told(record, event_type):
    return [event for event in record.events if isinstance(event, event_type)]


def steer(table, turns, text):
    """RED gives the orders once, and then leaves them standing. BLU coasts."""

    def player(view):
        return (
            expand_orders(view, orders(text) if view.turn == 1 else []) if view.tag == "RED" else []
        )

    return play_on(table.state, KeyedDice.from_seed(0), player, turns)


@pytest.mark.parametrize(
    "options", [{}, {"movement": "vector"}, {"table": "fixed", "sensors": True}]
)
def test_stock_fleets_close_and_decide_the_fight_with_every_arm(options):
    battle = fleets(**options)
    designs = [design for navy in navies().values() for design in navy.designs]
    carrier = combatant("RED-99", max(designs, key=lambda design: len(design.fighters)))
    red = replace(battle.forces[0], ships=(carrier, *battle.forces[0].ships[1:]))
    record = fight(replace(battle, forces=(red, battle.forces[1])), KeyedDice.from_seed(2))
    assert not told(record, OrderRefused)
    assert {"beam", "salvo", "fighters"} <= {event.weapon for event in told(record, Fired)}
    assert sum(each.fate in ("destroyed", "surrendered") for each in record.outcome.ships) >= 8


@pytest.mark.lengthy
def test_the_admiral_beats_the_cadet():
    wins = 0
    for seed in range(20):
        dice = KeyedDice.from_seed(seed)
        state, _ = start(fleets(1000, mirror=True), dice)
        played = play_on(
            state, dice, lambda v: computer_orders(v, "cadet" if v.tag == "BLU" else "admiral")
        )
        wins += played.state.result.holders == ("RED",)
    assert wins >= 15


def test_a_cautious_ship_keeps_further_off_than_an_aggressive_one():
    def mean_range(stance):
        hunter = ship("RED-1", FIRECON, beam(3), thrust=4, extra={"tactics": Tactics(stance)})
        table = Table(hunter, ship("BLU-1", *GUNS, at=(0, 50)))
        return fmean(e.distance for e in told(steer(table, 15, "AUTO ALL"), Fired))

    assert mean_range("aggressive") < 15 < 24 < mean_range("cautious")


@pytest.mark.parametrize(
    ("systems", "design", "tactics"),
    [
        (GUNS, {"hull": 400}, Tactics("evade")),
        (GUNS, {"hull": 9}, Tactics()),
        ((), {"role": "merchant"}, Tactics("aggressive")),
    ],
)
def test_evaders_hopeless_ships_and_civilians_get_away(systems, design, tactics):
    runner = ship("RED-1", *systems, thrust=6, ftl=True, extra={"tactics": tactics}, **design)
    hunter = ship("BLU-1", *GUNS, at=(0, 70), course=6, thrust=2)
    record = fight(engagement(runner, hunter), KeyedDice.from_seed(2))
    assert (record.outcome.holders, record.outcome.ships[0].fate) == (("BLU",), "retreating")
    assert told(record, Left)


@pytest.mark.parametrize(("hull", "flees"), [(201, False), (200, True)])
def test_a_ship_flees_at_the_damage_that_its_tactics_name(hull, flees):
    tactics = {"tactics": Tactics("aggressive", 50)}
    table = Table(ship("RED-1", *GUNS, thrust=4, ftl=True, extra=tactics))
    table["RED-1"].hull = hull
    assert ("FLEE RED-1" in map(str, computer_orders(table.view()))) == flees


def test_pursue_settles_at_the_range_ordered():
    table = Table(ship("RED-1", *GUNS, thrust=6), ship("BLU-1", at=(30, 40), course=3, speed=6))
    red, blue = steer(table, 12, "PURSUE RED-1 TARGET BLU-1 RANGE 20").state.ships
    assert distance(red.at, blue.at) == pytest.approx(20, abs=4)


def test_a_hulk_can_be_pursued():
    table = Table(
        ship("RED-1", *GUNS, thrust=4), ship("BLU-1", at=(0, 40)), ship("BLU-2", at=(0, -300))
    )
    table["BLU-1"].effects[HULK] = 0
    hunter, hulk, _ = steer(table, 4, "PURSUE RED-1 TARGET BLU-1").state.ships
    assert distance(hunter.at, hulk.at) <= 12


def test_form_keeps_a_ship_with_its_leader():
    table = Table(ship("RED-1", speed=6), ship("RED-2", at=(20, 0), thrust=6))
    leader, follower, _ = steer(table, 10, "FORM RED-2 ON RED-1").state.ships
    assert distance(leader.at, follower.at) < 7
    assert (follower.facing, follower.speed) == (12, pytest.approx(6, abs=1))


def test_expansion_leaves_other_ships_and_the_players_own_plots_alone():
    table = Table(*(ship(f"RED-{n}", *GUNS, thrust=4) for n in (1, 2, 3)))
    given = orders("AUTO RED-1, RED-2; PLOT RED-2 +1")
    assert list(map(str, expand_orders(table.view(), given)[2:])) == ["PLOT RED-1 +4 ONCE"]


def test_spent_fighters_land_and_strike_again():
    table = Table(ship("RED-1", fighters=["torpedo"] * 2, thrust=4), ship("BLU-1", at=(0, 30)))
    played = steer(table, 12, "AUTO ALL")
    assert told(played, GroupLanded)
    assert len(told(played, Fired)) > 2


@pytest.mark.parametrize(
    ("system", "option"),
    [
        (fit("nova_cannon"), "nova_cannon"),
        (fit("wave_gun"), "wave_gun"),
        (fit("mt_missile"), "heavy_missiles"),
        (fit("needle_beam", arcs=["F"]), "rolling"),
    ],
)
def test_the_computer_uses_special_weapons(system, option):
    attacker = ship("RED-1", FIRECON, system, thrust=4, extra={"tactics": Tactics("aggressive")})
    battle = engagement(attacker, ship("BLU-1", at=(9, 40)), **{option: True})
    record = fight(replace(battle, defender="BLU"), KeyedDice.from_seed(3))
    assert system.type in {event.weapon for event in told(record, Fired)}


def test_the_computer_does_not_cloak_a_ship_that_its_player_has_told_to_ram():
    rammer = ship("RED-1", FIRECON, beam(1), fit("cloak"), speed=4, thrust=4)
    table = Table(rammer, ship("BLU-1", at=(0, 40)), cloaks=True, ramming=True)
    assert "USE RED-1 CLOAK 2" in map(str, computer_orders(table.view()))
    made = computer_orders(table.view(), given=orders("RAM RED-1 TARGET BLU-1"))
    assert not table.check(";".join(map(str, made))).problems


def test_a_carrier_turns_from_the_edge_rather_than_hold_its_course_to_launch():
    carrier = ship("RED-1", fighters=["standard"], speed=12, thrust=6)
    table = Table(carrier, ship("BLU-1", at=(0, -40)), table="fixed")
    assert {order.verb() for order in computer_orders(table.view())} == {"RETURN", "PLOT"}
