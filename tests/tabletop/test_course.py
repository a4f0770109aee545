from datetime import timedelta

import pytest

from backbone.errors import Conflict, Refused
from backbone.outages import outage_ended
from rulebook.battle.tabletop.results import TableResult
from rulebook.orders.tabletop import ShipResult
from tactical.models import Battle
from tactical.services import results
from tactical.services.status import battle_status
from tactical.terms import Terms
from tests.tactical.arena import meet, say, to_turn_one

RED_WINS = TableResult(("RED",), (ShipResult("BLU-1", "destroyed"),))
BLU_FLED = TableResult(("RED",), (ShipResult("BLU-1", "fled"),))


def stands(slug):
    battle = Battle.objects.get(slug=slug)
    return battle.phase, battle.settled or battle.stage


def test_c26_the_tabletop_needs_all_sides_and_otherwise_means_command(alice, bob):
    slug = meet(alice, bob)
    say(alice, slug, "FIGHT TABLETOP")
    say(bob, slug, "FIGHT AUTO")
    assert (stands(slug), battle_status(alice, slug).choice) == (("fighting", "deploy"), "command")


def test_c26_a_battle_under_way_cannot_go_to_the_tabletop(alice, bob):
    answer = say(alice, to_turn_one(alice, bob), "FIGHT TABLETOP")
    assert "cannot go to the tabletop" in answer.problems[0].message


def test_c26_a_forced_tabletop_cannot_be_declined_by_one_side(alice, bob, later):
    slug = meet(alice, bob, Terms(mode="tabletop", choice_minutes=60, limit_days=28))
    assert "fought on the tabletop" in say(alice, slug, "FIGHT AUTO").problems[0].message
    later(hours=1)
    assert stands(slug) == ("tabletop", "result")


def test_c26_the_tabletop_is_not_forced_against_the_computer(alice):
    slug = meet(alice, None, Terms(mode="tabletop", choice_minutes=60))
    assert (stands(slug), battle_status(alice, slug).choice) == (("choosing", ""), None)


def test_c26_a_battle_leaves_the_tabletop_only_when_every_side_asks(table, alice, bob):
    say(alice, table, "FIGHT COMMAND")
    assert stands(table) == ("tabletop", "result")
    say(bob, table, "FIGHT AUTO")
    assert stands(table) == ("fighting", "deploy")


def test_c26_a_correction_restarts_the_72_hours_and_a_repeat_does_not(table, alice, bob, later):
    results.enter_result(alice, table, RED_WINS)
    later(hours=71)
    results.enter_result(bob, table, BLU_FLED)
    with pytest.raises(Conflict, match="new result"):
        results.confirm(alice, table, 1)
    later(hours=71)
    results.enter_result(bob, table, BLU_FLED)
    assert stands(table) == ("tabletop", "confirm")
    later(hours=1)
    assert stands(table) == ("ended", "unchallenged")
    assert Battle.objects.get().outcome.ships[-1].fate == "retreating"


def test_c26_only_another_side_answers_and_a_dispute_needs_a_reason(table, alice, bob):
    with pytest.raises(Conflict, match="No result"):
        results.confirm(bob, table, 0)
    results.enter_result(alice, table, RED_WINS)
    results.confirm(alice, table, 1)
    with pytest.raises(Conflict, match="has agreed"):
        results.dispute(alice, table, 1, "Oops")
    with pytest.raises(Refused, match="Say why"):
        results.dispute(bob, table, 1, " ")
    assert "has been entered" in say(bob, table, "FIGHT AUTO").problems[0].message
    assert stands(table) == ("tabletop", "confirm")


def test_c26_a_proxy_adds_a_week_and_then_the_computer_fights(table, alice, stranger, later):
    say(alice, table, "PROXY stranger")
    later(days=34)
    assert stands(table) == ("tabletop", "result")
    later(days=1)
    assert stands(table) == ("ended", "")


def test_c26_a_result_entered_in_time_is_heard_past_the_limit(table, alice, bob, stranger, later):
    later(days=27)
    results.enter_result(alice, table, RED_WINS)
    later(days=2)
    with pytest.raises(Conflict, match="time allowed"):
        results.enter_result(bob, table, BLU_FLED)
    say(bob, table, "PROXY stranger")
    results.confirm(stranger, table, 1)
    assert stands(table) == ("ended", "confirmed")


def test_time_lost_to_an_outage_is_made_up(table, alice, later):
    results.enter_result(alice, table, RED_WINS)
    outage_ended.send(None, lost=timedelta(hours=5))
    later(hours=76)
    assert stands(table) == ("tabletop", "confirm")
    later(hours=1)
    assert stands(table) == ("ended", "unchallenged")


def test_a_deleted_account_leaves_its_opponent_in_command(table, bob):
    bob.delete()
    assert stands(table) == ("fighting", "deploy")


def test_an_entered_result_outlives_a_deleted_account(table, alice, bob, later):
    results.enter_result(alice, table, RED_WINS)
    bob.delete()
    later(hours=72)
    assert stands(table) == ("ended", "unchallenged")
