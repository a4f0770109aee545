"""GUARD and RESERVE, which direct the point defence of every race (B43, B44)."""

import pytest

from computer.battle.commander import expand_orders
from rulebook.battle.model.events import Fired, Intercepted
from tests.rulebook.battle.races.aliens import (
    CORTEX,
    POD,
    SCATTERGUN,
    SPICULE,
    kgun,
    kravak,
    phalon,
    pulser,
    savasku,
    target,
)
from tests.rulebook.battle.table import FIRECON, PDS, RACK, Table, beam, fit, ship

STRIKE = "ATTACK BLU-2A TARGET RED-1"
SALVO = "SALVO BLU-1 AT RED-1"


def raided(*ships, fighters=1):
    carrier = ship("BLU-2", at=(0, 400), fighters=[("standard", fighters)])
    return Table(*ships, carrier).fly("BLU-2A", (0, 3))


def shot_at(table):
    return [event.target for event in table.told(Intercepted)]


@pytest.mark.parametrize(
    ("named", "first"),
    [
        ("", "salvo 1"),
        ("FIGHTERS", "BLU-2A"),
        ("BLU-2A", "BLU-2A"),
        ("BLU-2, MISSILES", "BLU-2A"),
        ("BOLTS, BLU-1, FIGHTERS", "salvo 1"),
    ],
)
def test_b43_point_defence_fires_first_at_what_guard_names(named, first):
    table = raided(ship("RED-1", PDS), target(20, FIRECON, RACK))
    order = f"GUARD RED-1 AGAINST {named}" if named else ""
    table.turn(1, 1, 1, 1, RED=order, BLU=f"{STRIKE}; {SALVO}")
    assert shot_at(table) == [first]


def test_b43_dice_beyond_what_should_destroy_the_first_attacker_go_to_the_next():
    table = raided(ship("RED-1", PDS, PDS, PDS), target(20, FIRECON, RACK))
    table.turn(*[1] * 6, RED="GUARD ALL AGAINST FIGHTERS", BLU=f"{STRIKE}; {SALVO}")
    dice = {event.target: len(event.dice) for event in table.told(Intercepted)}
    assert dice == {"BLU-2A": 2, "salvo 1": 1}


def test_b45_an_adfc_covers_the_friend_whose_attacker_guard_names():
    escort = ship("RED-3", PDS, fit("adfc"), at=(4, 0))
    table = raided(ship("RED-1"), ship("RED-2", at=(8, 0)), escort, target(20, FIRECON, RACK))
    table.turn(1, 1, 1, 1, RED="GUARD RED-3 AGAINST FIGHTERS", BLU=f"{STRIKE}; SALVO BLU-1 AT 8, 0")
    assert shot_at(table) == ["BLU-2A"]


def test_a30_an_interceptor_pod_is_not_spared_against_what_guard_names():
    assert not shot_at(raided(savasku("RED-1", POD)).turn(1, BLU=STRIKE))
    table = raided(savasku("RED-1", POD)).turn(1, RED="GUARD RED-1 AGAINST FIGHTERS", BLU=STRIKE)
    assert table["BLU-2A"].strength == 0


@pytest.mark.parametrize(
    ("own", "word"),
    [
        (ship("RED-1", FIRECON, beam(1)), "BEAMS"),
        (kravak("RED-1", FIRECON, kgun(1)), "KGUN1"),
        (kravak("RED-1", SCATTERGUN), "SCATTERGUNS"),
        (phalon("RED-1", FIRECON, pulser("L")), "PULSERS"),
    ],
)
def test_b44_a_weapon_reserved_for_ships_lets_a_salvo_through_and_then_fires(own, word):
    table = Table(own, target(6, FIRECON, RACK))
    table.turn(1, 1, 1, RED=f"RESERVE RED-1 {word} FOR SHIPS", BLU="SALVO BLU-1 AT 0, 0")
    assert not shot_at(table)
    assert [event.source for event in table.told(Fired)] == ["BLU-1", "RED-1"]


def test_a8_a_scattergun_reserved_for_ships_is_not_kept_for_fighters():
    table = raided(kravak("RED-1", SCATTERGUN), target(6))
    assert table.turn(1, 4, RED="RESERVE ALL SCATTER FOR SHIPS", BLU=STRIKE).lost("BLU-1") == (0, 1)


def test_a28_reserved_spicules_draw_no_power():
    table = raided(savasku("RED-1", CORTEX, SPICULE))
    assert not shot_at(table.turn(1, RED="RESERVE RED-1 SPICULES FOR SHIPS", BLU=STRIKE))


def test_a15_a_pulser_reserved_for_defence_gives_up_a_better_shot():
    def table():
        return raided(phalon("RED-1", FIRECON, pulser("C")), target(6))

    assert not shot_at(table().turn(*[1] * 7, BLU=STRIKE))
    assert shot_at(table().turn(4, RED="RESERVE RED-1 PULSER FOR DEFENSE", BLU=STRIKE))


def test_a8_a_scattergun_reserved_for_defence_waits_until_it_is_named_or_freed():
    table = Table(kravak("RED-1", SCATTERGUN, SCATTERGUN), target(6))
    assert not table.turn(RED="RESERVE RED-1 SCATTER FOR DEFENCE").turn().told(Fired)
    on_auto = expand_orders(table.view(), table.check("AUTO ALL").orders)
    assert "FIRE" not in [order.verb() for order in on_auto]
    assert table.turn(4, RED="FIRE RED-1 AT BLU-1 WITH scatter-a").lost("BLU-1") == (0, 1)
    assert table.turn(4, RED="CANCEL RESERVE RED-1").lost("BLU-1") == (0, 2)


def test_b44_reserving_beams_leaves_the_larger_ones_alone():
    table = Table(ship("RED-1", FIRECON, beam(1), beam(2)), target(6))
    assert table.turn(4, 4, RED="RESERVE RED-1 BEAMS FOR DEFENCE").lost("BLU-1") == (0, 2)


def test_one_reserve_order_may_list_the_weapons_of_a_mixed_fleet():
    table = Table(kravak("RED-1", SCATTERGUN), kravak("RED-2", kgun(1)), kravak("RED-3"))
    table.turn(RED="RESERVE ALL SCATTER, KGUN1 FOR SHIPS")
    assert [order.ships for order in table.view().own.orders] == [("RED-1",), ("RED-2",)]


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("GUARD RED-2 AGAINST FIGHTERS", "has no point defence"),
        ("GUARD RED-1 AGAINST SHIPS", "expected FIGHTERS, MISSILES, BOLTS, LEECHES or an enemy"),
        ("GUARD RED-1 AGAINST RED-2", "not an enemy"),
        ("GUARD RED-1 AGAINST BLU-2B", "no fighter group BLU-2B is in sight"),
        ("RESERVE RED-1 PDS FOR SHIPS", "only one use"),
        ("RESERVE RED-2 BEAMS FOR SHIPS", "class-2 beam of RED-2 has only one use"),
        ("RESERVE RED-1 BEAMS, SCATER FOR SHIPS", "has no scater"),
    ],
)
def test_an_order_that_can_do_nothing_is_refused(order, reason):
    assert reason in raided(ship("RED-1", PDS, beam(1)), ship("RED-2", beam(2))).refusal(order)
