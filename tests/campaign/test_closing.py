"""Once a turn's orders have closed, no player can void it or hold it off."""

from datetime import timedelta

import pytest
from django.utils import timezone

from backbone.api import patience
from backbone.children import ChildLost
from backbone.errors import Conflict
from backbone.leases import LEASE
from campaign import resolution
from campaign.models import Campaign
from campaign.moderation import rulings, timekeeping
from campaign.services import messages, orders, reports, seats, turns
from players.deletion import delete_account
from tests.campaign.table import fight, fresh, give, url

RENAMING = 'NAME "First Fleet" "Second Thoughts"'


@pytest.fixture
def meanwhile(monkeypatch):
    """`meanwhile(action)` has it happen as the next step is worked out, and keeps any refusal."""
    step, refusals = resolution.step, []

    def arrange(action):
        def step_as_it_happens(*args):
            monkeypatch.setattr(resolution, "step", step)
            try:
                action()
            except Conflict as refusal:
                refusals.append(refusal.message)
            return step(*args)

        monkeypatch.setattr(resolution, "step", step_as_it_happens)
        return refusals

    return arrange


@pytest.mark.parametrize("text", ["", RENAMING, "TRUCE BOR", "VOTE END", "RESIGN"])
def test_orders_sent_as_the_turn_is_played_are_refused_and_it_runs(
    text, game, alice, bob, meanwhile
):
    refusals = meanwhile(lambda: give(alice, game, text))
    give(alice, game)
    give(bob, game)
    assert [words.split(",")[0] for words in refusals] == ["Orders for turn 1 have closed"]
    assert (fresh(game).turn, game.phase, game.steps.count()) == (2, "orders", 3)
    assert reports.faction_view(alice, game.slug).fleets[0].name == "First Fleet"


def test_the_api_answers_409_to_a_change_that_has_waited_in_vain(game, alice, api_for, monkeypatch):
    monkeypatch.setattr(patience.time, "sleep", (waits := []).append)
    Campaign.objects.update(leased_until=timezone.now() + LEASE)
    answer = api_for(alice).put(url(game, "orders/"), {"turn": 1, "text": RENAMING})
    assert (answer.status_code, tuple(waits)) == (409, patience.WAITS)
    assert answer.json()["message"].startswith("Orders for turn 1 have closed")


def test_a_change_by_the_api_waits_for_the_step_and_then_acts_once(
    game, alice, api_for, monkeypatch
):
    def end_the_lease(_):
        Campaign.objects.update(leased_until=None)

    monkeypatch.setattr(patience.time, "sleep", end_the_lease)
    Campaign.objects.update(leased_until=timezone.now() + LEASE)
    answer = api_for(alice).put(url(game, "orders/"), {"turn": 1, "text": 'TELL BOR "Hello"'})
    assert (answer.status_code, game.messages.count()) == (200, 1)


def test_going_on_leave_cannot_void_the_turn_either(game, alice, bob, meanwhile):
    until = timezone.now() + timedelta(days=3)
    refusals = meanwhile(lambda: seats.take_leave(alice, game.slug, until))
    give(alice, game)
    give(bob, game)
    assert len(refusals) == 1
    assert fresh(game).turn == 2
    assert not game.factions.filter(absentee=alice).exists()


def test_a_message_goes_through_meanwhile(game, alice, bob, meanwhile):
    refusals = meanwhile(lambda: messages.send_message(alice, game.slug, "BOR", "Good luck."))
    give(alice, game)
    give(bob, game)
    assert (refusals, fresh(game).turn, game.messages.count()) == ([], 2, 1)


def test_a_save_just_before_orders_close_is_played_and_does_not_delay_the_turn(
    game, alice, bob, monkeypatch
):
    def save_first(campaign):
        monkeypatch.setattr(turns, "_awaits_mail", lambda _: True)  # for any other task
        give(alice, game, RENAMING)
        return False

    give(alice, game)
    monkeypatch.setattr(turns, "_awaits_mail", save_first)
    give(bob, game)
    assert fresh(game).turn == 2
    assert reports.faction_view(alice, game.slug).fleets[0].name == "Second Thoughts"


def test_a_draft_is_saved_while_the_battles_are_collected(game, alice, moderator, meanwhile):
    battle = fight(game, moderator)
    refusals = meanwhile(lambda: give(alice, game, "HOLD ALL", ready=False))
    rulings.finish_battle(moderator, game.slug, battle.slug)
    assert (refusals, fresh(game).phase) == ([], "orders")
    assert orders.saved_orders(alice, game.slug).text == "HOLD ALL"


def test_the_moderator_can_still_pause_and_that_opens_the_orders_again(
    game, alice, bob, moderator, meanwhile
):
    meanwhile(lambda: timekeeping.pause(moderator, game.slug))
    give(alice, game)
    give(bob, game)
    assert (fresh(game).turn, game.paused) == (1, Campaign.Pause.MODERATOR)
    assert give(alice, game, RENAMING).problems == []


def test_an_account_can_be_deleted_meanwhile(game, alice, bob, meanwhile):
    refusals = meanwhile(lambda: delete_account(alice))
    give(alice, game)
    give(bob, game)
    assert (refusals, fresh(game).turn) == ([], 2)


def test_no_second_worker_takes_a_turn_that_is_leased(game, alice, bob, later, meanwhile):
    taken = []
    meanwhile(lambda: (later(seconds=1), taken.append((turns.advance(game.pk), fresh(game).turn))))
    give(alice, game)
    give(bob, game)
    assert (taken, fresh(game).turn) == ([(False, 1)], 2)


def test_orders_stay_closed_when_a_worker_dies_and_the_turn_runs_once_its_lease_ends(
    game, alice, later
):
    game.factions.update(ready=True)
    now = timezone.now()
    Campaign.objects.filter(pk=game.pk).update(due_at=now, leased_until=now + LEASE)
    later(seconds=0)
    with pytest.raises(Conflict, match="have closed"):
        give(alice, game, RENAMING)
    later(seconds=LEASE.seconds)
    assert fresh(game).turn == 2


def test_a_child_that_is_killed_pauses_nothing(game, alice, bob, later, meanwhile):
    def lose_the_child():
        raise ChildLost

    meanwhile(lose_the_child)
    give(alice, game)
    with pytest.raises(ChildLost):
        give(bob, game)
    later(seconds=1)
    assert (fresh(game).turn, game.paused) == (2, "")
