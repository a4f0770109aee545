"""What the admiral does that the cadet does not."""

from collections import Counter

import pytest

from computer.battle import computer_orders, expand_orders
from computer.battle.fighting import play_on
from rulebook.battle.engine.flight import fly
from rulebook.battle.model.engagement import Tactics
from rulebook.battle.model.events import Fired
from rulebook.battle.model.geometry import distance
from rulebook.dice import KeyedDice
from rulebook.orders.battle import HOLD, Attack, Escort, Fire, Flee, Fly, Plot, Salvo, Use
from tests.rulebook.battle.races.aliens import launcher, phalon
from tests.rulebook.battle.table import FIRECON, PDS, RACK, Table, beam, fit, orders, ship

GUNS = FIRECON, beam(2)
BOW_GUNS = FIRECON, beam(2, 4, arcs=["FP", "F", "FS"])


def made(table, order_type, level="admiral", tag="RED"):
    return [o for o in computer_orders(table.view(tag), level) if isinstance(o, order_type)]


def flown(table, ship_id, level="admiral"):
    plots = {order.ships[0]: order.move for order in made(table, Plot, level, ship_id[:3])}
    return fly(table[ship_id], plots.get(ship_id, HOLD), table.state.options)


def against_the_cadet(table, turns, level="admiral"):
    def player(view):
        return computer_orders(view, level if view.tag == "RED" else "cadet")

    return play_on(table.state, KeyedDice.from_seed(0), player, turns)


def stance(name, flee_at=None):
    return {"tactics": Tactics(name, flee_at)}


def test_a_nimble_ship_works_round_behind_bow_guns():
    def volleys(level):
        fired = Counter()
        for aside, speed in ((0, 6), (5, 6), (0, 2), (10, 8), (3, 4)):
            nimble = ship("RED-1", *BOW_GUNS, thrust=6, speed=speed)
            slow = ship("BLU-1", *BOW_GUNS, at=(aside, 30), course=6, speed=4, thrust=2)
            events = against_the_cadet(Table(nimble, slow), 8, level).events
            turns = {(e.source, e.turn) for e in events if isinstance(e, Fired)}
            fired.update(source for source, _ in turns)
        return fired["RED-1"], fired["BLU-1"]

    given, taken = volleys("admiral")
    assert given >= 1.5 * taken
    assert taken < volleys("cadet")[1]


def test_fast_ships_wait_for_the_slow_as_a_cadets_do_not():
    def spread(level):
        fleet = ship("RED-1", *GUNS, mass=90, thrust=2), ship("RED-2", *GUNS, at=(3, 0), thrust=8)
        table = Table(*fleet, ship("BLU-1", *GUNS, at=(0, 150)))
        slow, fast, _ = against_the_cadet(table, 4, level).state.ships
        return distance(slow.at, fast.at)

    assert spread("admiral") < 12 < 30 < spread("cadet")


@pytest.mark.parametrize("pace", ["one-step", "two-step"])
def test_a_scout_gets_only_the_guns_that_will_end_it(pace):
    table = Table(
        ship("RED-1", FIRECON, FIRECON, beam(2, 6)),
        ship("BLU-1", *GUNS, at=(0, 10), hull=2),
        ship("BLU-2", *GUNS, at=(3, 10), hull=40),
        pace=pace,
    )
    if pace == "two-step":
        assert not made(table, Fire)
        table.turn()
    first, second = made(table, Fire)
    assert (first.targets, len(first.weapons), second.targets) == (("BLU-1",), 2, ("BLU-2",))
    assert not made(table, Fire, "cadet")


def test_a_fleet_fires_on_the_ship_with_most_guns_to_the_box():
    table = Table(
        *(ship(f"RED-{n}", *GUNS, at=(n, 0)) for n in (1, 2, 3)),
        ship("BLU-1", *GUNS, at=(0, 8), hull=30),
        ship("BLU-2", FIRECON, beam(2, 4), at=(3, 10), hull=30),
    )
    assert [order.targets[0] for order in made(table, Fire)] == ["BLU-2"] * 3


@pytest.mark.parametrize("standing", ["FIRE RED-1 AT BLU-1", "FIRE RED-1 AT WILL", "CEASE RED-1"])
def test_a_players_standing_fire_order_is_left_alone(standing):
    table = Table(ship("RED-1", *GUNS), ship("BLU-1", at=(0, 10)))
    assert "FIRE RED-1 AT BLU-1 ONCE" in map(str, expand_orders(table.view(), orders("AUTO ALL")))
    table.state.sides["RED"].orders = orders(standing)
    assert not made(table, Fire)


def salvo_duel():
    """Each could just reach where the other would coast to."""
    return Table(
        ship("RED-1", *GUNS, RACK, speed=10, thrust=8, hull=20),
        ship("BLU-1", *GUNS, RACK, at=(0, 30), course=6, speed=10, thrust=4, hull=20),
    )


def test_b48_a_ship_ends_its_move_clear_of_where_a_salvo_would_be_aimed():
    table = salvo_duel()
    aimed = table["RED-1"].coasted()
    assert distance(flown(table, "RED-1").end, aimed) > 6


def test_b48_a_salvo_leads_a_ship_that_is_about_to_charge():
    table = Table(
        ship("RED-1", *GUNS, RACK), ship("BLU-1", *GUNS, at=(0, 30), course=6, speed=2, thrust=8)
    )
    (salvo,) = made(table, Salvo)
    charged = flown(table, "BLU-1", "cadet").end
    assert distance(salvo.point, charged) <= 6 < distance(table["BLU-1"].coasted(), charged)


def test_a16_a_squadron_turns_away_from_the_bolt_that_is_aimed_at_its_likely_move():
    squadron = [
        ship(f"BLU-{n}", *BOW_GUNS, at=(2 * n - 5, 34), course=6, speed=8, thrust=4, hull=12)
        for n in (1, 2, 3, 4)
    ]
    table = Table(phalon("RED-1", FIRECON, launcher(6)), *squadron)
    (bolt,) = made(table, Use)

    def caught(level):
        return sum(distance(flown(table, s.id, level).end, bolt.point) <= 6 for s in squadron)

    assert (caught("cadet"), caught("admiral")) == (4, 0)


def carrier_and(*others):
    table = Table(ship("RED-1", fighters=["standard"] * 2), *others)
    return table.fly("RED-1A", (0, 0)).fly("RED-1B", (0, 0))


@pytest.mark.parametrize(("gap", "mission"), [(38, Escort), (30, Attack)])
def test_b61_fighters_wait_until_they_can_strike_without_a_secondary_move(gap, mission):
    assert len(made(carrier_and(ship("BLU-1", at=(0, gap))), mission)) == 2


def test_fighters_strike_together_at_the_ship_with_least_point_defence():
    bristling = ship("BLU-1", *GUNS, *[PDS] * 6, at=(0, 20), hull=20)
    table = carrier_and(bristling, ship("BLU-2", *GUNS, at=(9, 20), hull=20))
    assert [order.target for order in made(table, Attack)] == ["BLU-2"] * 2


def test_fighters_patrol_over_an_auxiliary_that_raiders_threaten():
    merchant = ship("RED-2", at=(15, 0), role="merchant")
    raider = ship("BLU-1", at=(0, 60), fighters=["attack"])
    table = Table(ship("RED-1", *GUNS, fighters=["standard"]), merchant, raider)
    table.fly("RED-1A", (0, 0)).fly("BLU-1A", (8, 25))
    assert [order.point for order in made(table, Fly)] == [(15, 0)]


def test_an_area_defence_ship_keeps_with_the_carrier():
    def consort(*systems):
        table = Table(
            ship("RED-1", FIRECON, beam(3, 6), at=(25, 0), mass=200),
            ship("RED-2", at=(-25, 0), mass=100, fighters=["heavy"] * 2),
            ship("RED-3", *GUNS, PDS, *systems, thrust=6),
            ship("BLU-1", *GUNS, at=(0, 200)),
        )
        *heavies, escort, _ = against_the_cadet(table, 6).state.ships
        return min(heavies, key=lambda heavy: distance(heavy.at, escort.at)).id

    assert (consort(), consort(fit("adfc"))) == ("RED-1", "RED-2")


@pytest.mark.parametrize(("role", "systems", "side"), [("warship", GUNS, -1), ("merchant", (), 1)])
def test_a_warship_goes_for_the_enemy_that_menaces_an_auxiliary(role, systems, side):
    table = Table(
        ship("RED-1", *GUNS, thrust=4, mass=90),
        ship("RED-2", *systems, at=(40, 0), role=role, hull=2),
        ship("BLU-1", *GUNS, at=(-32, 0), hull=20),
        ship("BLU-2", *GUNS, at=(65, 0), hull=20),
    )
    assert side * against_the_cadet(table, 3).state.ships[0].at[0] > 0


def test_an_aggressive_ship_closes_to_end_it_where_others_fire_from_out_of_reach():
    def settled(name):
        hunter = ship("RED-1", FIRECON, beam(3, 4), thrust=4, hull=60, extra=stance(name))
        table = Table(hunter, ship("BLU-1", FIRECON, beam(2, 2), beam(1), at=(0, 40), hull=60))
        return distance(*(each.at for each in against_the_cadet(table, 5).state.ships))

    assert settled("aggressive") <= 12
    assert 24 < settled("cautious") <= 36


@pytest.mark.parametrize(
    ("enemy_guns", "fleeing"),
    [(1, {"evade"}), (4, {"evade", "cautious"}), (16, {"evade", "cautious", "balanced"})],
)
def test_each_stance_gives_up_at_its_own_odds(enemy_guns, fleeing):
    """Strength goes as the root of firepower, so these are odds of 1, 1/2 and 1/4."""

    def flees(name):
        own = ship("RED-1", *GUNS, thrust=4, ftl=True, extra=stance(name))
        return made(Table(own, ship("BLU-1", FIRECON, beam(2, enemy_guns), at=(0, 60))), Flee)

    assert set(filter(flees, ("aggressive", "balanced", "cautious", "evade"))) == fleeing
