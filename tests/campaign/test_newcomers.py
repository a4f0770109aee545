"""Whoever takes over a seat starts clean, and every open vote is counted again."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.models import Faction
from campaign.moderation import rollback, rulings, seats, timekeeping
from campaign.services import orders, reports
from campaign.services.seats import end_leave, take_leave
from players.deletion import delete_account
from players.seats import claim_seat
from rulebook.strategy.rulings import Grant
from tactical.services import orders as battle_orders
from tactical.services.status import battle_status
from tests.campaign.table import fight, fresh, give, headlines, start
from tests.support.snapshots import snapshotted
from tests.tactical.arena import say

RESIGN = 'RESIGN "Test"'


@pytest.fixture
@snapshotted
def trio(moderator, alice, bob):
    """Alice (AUR), Bob (BOR) and the computer (CAS), at turn 1."""
    campaign = start(moderator, [alice, bob], computers=1, starting_rp=600)
    for player in (alice, bob):
        give(player, campaign)
    return fresh(campaign)


def by_name(moderator, campaign, newcomer):
    seats.replace_player(moderator, campaign.slug, "BOR", newcomer.username)


def by_link(moderator, campaign, newcomer):
    claim_seat(seats.replace_player(moderator, campaign.slug, "BOR").seat.token, newcomer)


either_way = pytest.mark.parametrize("replace", [by_name, by_link])


def has_resigned(campaign):
    return campaign.steps.last().state.factions["BOR"].resigned


def in_three_days():
    return timezone.now() + timedelta(days=3)


@either_way
def test_c11_a_resigned_player_s_successor_can_win(replace, trio, moderator, bob, stranger):
    give(bob, trio, RESIGN)
    replace(moderator, trio, stranger)
    rulings.adjust(moderator, trio.slug, Grant("BOR", 5000))
    rulings.end_campaign(moderator, trio.slug)
    assert reports.campaign_status(stranger, trio.slug).result.winner == "BOR"


def test_c11_a_successor_seated_under_the_old_rules_is_reinstated(trio, alice, bob, stranger):
    give(bob, trio, RESIGN)
    seat = trio.factions.get(tag="BOR").seat
    seat.user, seat.computer = stranger, ""
    seat.save()
    give(alice, trio)
    give(stranger, trio)
    assert fresh(trio).turn == 2
    assert not has_resigned(trio)


@either_way
def test_a_newcomer_starts_clean(replace, trio, moderator, alice, bob, stranger, later):
    give(bob, trio, "SCRAP ALL")
    later(days=6)
    replace(moderator, trio, stranger)
    assert orders.saved_orders(stranger, trio.slug).text == ""
    assert not orders.order_versions(stranger, trio.slug, 1)[0].exists()
    assert reports.campaign_status(stranger, trio.slug).waiting_for == ["AUR", "BOR"]
    assert fresh(trio).deadline > timezone.now() + timedelta(days=6, hours=23)
    assert stranger.outbox.filter(kind="report").count() == 1
    assert "stranger now plays BOR." in headlines(alice)
    assert any("is now due by" in headline for headline in headlines(alice))
    assert headlines(bob) == ["You no longer play BOR."]


def test_an_open_seat_does_not_play_its_last_player_s_orders(trio, moderator, bob):
    give(bob, trio, "SCRAP ALL")
    seats.replace_player(moderator, trio.slug, "BOR")
    timekeeping.run_now(moderator, trio.slug, 1)
    assert "SCRAP" not in trio.steps.last().input.orders["BOR"]


def test_a_rollback_brings_back_neither_old_orders_nor_a_resignation(
    trio, moderator, alice, bob, stranger
):
    give(bob, trio, "SCRAP ALL", ready=False)
    give(bob, trio, RESIGN)
    give(alice, trio, "HOLD ALL")
    by_name(moderator, trio, stranger)
    rollback.roll_back(moderator, trio.slug, 1)
    assert orders.saved_orders(stranger, trio.slug).text == ""
    assert orders.saved_orders(alice, trio.slug).text == "HOLD ALL"
    assert not has_resigned(trio)


def test_a_newcomer_starts_clean_in_an_open_battle(game, moderator, alice, bob, stranger, later):
    slug = fight(game, moderator).slug
    for player in (alice, bob):
        say(player, slug, "FIGHT COMMAND")
    say(bob, slug, "CEASE ALL")
    later(hours=20)
    by_link(moderator, game, stranger)
    status = battle_status(stranger, slug)
    assert battle_orders.saved_orders(stranger, slug).text == ""
    assert status.your_turn
    assert status.deadline > timezone.now() + timedelta(hours=23)
    assert {"provisional report", "battle"} <= {entry.kind for entry in stranger.outbox.all()}


def test_leave_keeps_the_saved_orders_and_the_deadline_but_not_a_vote(
    trio, moderator, alice, bob, stranger, later
):
    deadline = trio.deadline
    give(bob, trio, "HOLD ALL\nVOTE END")
    later(days=1)
    give(bob, trio, "AWAY FOR 3 DAYS WITH stranger", ready=None)
    assert orders.saved_orders(stranger, trio.slug).text == "HOLD ALL"
    assert not trio.factions.filter(voting_to_end=True).exists()
    assert not trio.factions.filter(ready=True).exists()
    assert headlines(alice) == ["bob is on leave, and stranger plays BOR."]
    end_leave(bob, trio.slug)
    assert fresh(trio).deadline == deadline
    for reader in (alice, moderator, stranger):
        assert headlines(reader) == ["bob is back from leave, and plays BOR again."]


def test_c11_the_last_player_wins_at_once_even_in_mid_battle(game, moderator, alice, bob):
    battle = fight(game, moderator)
    give(bob, game, RESIGN, ready=None)
    assert reports.campaign_status(alice, game.slug).result.winner == "AUR"
    assert not battle_status(alice, battle.slug).your_turn
    assert "BOR has resigned." in headlines(moderator)


def test_c11_the_computer_is_still_a_rival(trio, alice, bob):
    give(bob, trio, RESIGN)
    assert fresh(trio).phase == "orders"
    assert headlines(alice) == ["BOR has resigned."]


def test_no_battle_waits_for_a_player_who_has_resigned(moderator, alice, bob):
    campaign = start(moderator, [alice, bob], computers=1, starting_rp=600)
    slug = fight(campaign, moderator).slug
    give(bob, campaign, RESIGN, ready=None)
    assert battle_status(alice, slug).waiting_for == ["AUR"]


@pytest.mark.parametrize(
    "change",
    [
        lambda moderator, campaign, bob: seats.seat_computer(moderator, campaign.slug, "BOR"),
        lambda moderator, campaign, bob: give(bob, campaign, RESIGN),
        lambda moderator, campaign, bob: delete_account(bob),
    ],
    ids=["computer", "resignation", "deleted account"],
)
def test_c11_the_vote_to_end_is_counted_again_when_a_seat_changes(
    change, trio, moderator, alice, bob
):
    give(alice, trio, "VOTE END", ready=False)
    assert headlines(bob) == ["AUR votes to end the campaign."]
    change(moderator, trio, bob)
    assert fresh(trio).phase == "ended"
    assert "The vote is carried, so the campaign has ended." in headlines(alice)
    assert "The campaign has ended." in headlines(moderator)


def test_c11_the_vote_to_end_does_not_wait_for_a_vanished_player(trio, alice):
    Faction.objects.filter(tag="BOR").update(missed_turns=2)
    give(alice, trio, "VOTE END", ready=False)
    assert fresh(trio).phase == "ended"


def test_c11_the_vote_to_end_waits_for_a_player_on_leave_and_lapses(trio, alice, bob):
    take_leave(bob, trio.slug, in_three_days())
    give(alice, trio, "VOTE END")
    assert (fresh(trio).phase, trio.turn) == ("orders", 2)
    assert headlines(bob) == ["The vote to end the campaign has lapsed."]


def test_c7_the_vote_to_press_on_does_not_count_a_player_on_leave(
    moderator, alice, bob, stranger, later
):
    campaign = start(moderator, [alice, bob, stranger], starting_rp=600)
    give(alice, campaign)
    give(bob, campaign)
    later(days=7, hours=1)
    give(alice, campaign, "PRESS ON")
    assert fresh(campaign).turn == 0
    take_leave(bob, campaign.slug, in_three_days())
    assert fresh(campaign).turn == 1


def test_the_players_are_told_when_the_moderator_s_account_is_deleted(trio, moderator, alice):
    delete_account(moderator)
    assert headlines(alice) == ["The moderator's account has been deleted."]


def test_a_stand_in_is_told_when_the_seat_becomes_theirs(trio, bob, stranger):
    take_leave(bob, trio.slug, in_three_days(), "stranger")
    delete_account(bob)
    assert headlines(stranger) == ["Welcome. You now play BOR."]
    assert trio.factions.get(tag="BOR").away_until is None


def test_a_paused_turn_gets_its_time_again_when_the_moderator_s_account_goes(
    trio, moderator, alice, later
):
    timekeeping.pause(moderator, trio.slug)
    later(days=30)
    delete_account(moderator)
    assert fresh(trio).turn == 1
    assert "The campaign is running again." in headlines(alice)


def test_a_campaign_that_ends_during_a_pause_is_no_longer_paused(game, moderator, alice, bob):
    timekeeping.pause(moderator, game.slug)
    give(bob, game, RESIGN)
    status = reports.campaign_status(alice, game.slug)
    assert status.phase == "ended"
    assert status.paused is None
