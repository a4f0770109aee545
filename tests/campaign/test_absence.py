from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from backbone.errors import Conflict, NotFound, Refused
from backbone.jobs import run_sweepers
from backbone.models import Heartbeat
from campaign.moderation import set_up, timekeeping
from campaign.schedule import next_deadline, read_schedule, written
from campaign.services import lobby, reports, seats
from campaign.services.messages import send_message
from computer.campaign.admiral import campaign_orders
from rulebook.errors import BadInput
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.view import view
from tactical.services.status import battle_status
from tests.campaign.table import fresh, give, start, url
from tests.support.cast import PASSWORD
from tests.tactical.arena import say, to_turn_one


def awaited(player, game):
    return reports.campaign_status(player, game.slug).waiting_for


def test_c7_after_two_missed_turns_the_computer_plays_until_the_player_returns(
    game, alice, bob, later
):
    for _ in range(2):
        give(alice, game)
        later(days=11)
    assert (fresh(game).turn, game.steps.last().input.orders["BOR"]) == (3, "")
    assert awaited(alice, game) == ["AUR"]
    give(alice, game)
    assert "BUILD" in game.steps.last().input.orders["BOR"]
    give(bob, game, "HOLD ALL", ready=False)
    assert awaited(alice, game) == ["AUR", "BOR"]


def test_c7_the_caretaker_keeps_a_resigned_faction_whose_account_goes(moderator, alice, bob):
    game = start(moderator, [alice, bob], computers=1)
    give(alice, game)
    give(bob, game)
    give(bob, game, 'RESIGN "Test"')
    bob.delete()
    known = view(game.steps.last().state, "BOR")
    give(alice, game)
    given = game.steps.last().input.orders["BOR"]
    assert given == campaign_orders(known, "caretaker") != campaign_orders(known)


def test_c7_wait_leaves_a_late_turn_to_the_moderator(moderator, alice, bob, later):
    campaign = start(moderator, [alice, bob], late="wait")
    later(days=60)
    assert fresh(campaign).turn == 0


def test_a_stand_in_has_the_seat_until_the_leave_ends(game, alice, bob, stranger, later):
    until = timezone.now() + timedelta(days=3)
    with pytest.raises(Refused, match="another side's secrets"):
        seats.take_leave(alice, game.slug, until, "bob")
    seats.take_leave(alice, game.slug, until, "Stranger")
    assert "stand-in cannot resign" in give(stranger, game, 'RESIGN "Test"').problems[0].message
    with pytest.raises(Conflict, match="stand-in speaks"):
        send_message(alice, game.slug, "ALL", "Still here")
    give(stranger, game)
    later(days=3, minutes=1)
    assert reports.faction_view(alice, game.slug).faction.tag == "AUR"
    with pytest.raises(NotFound):
        reports.faction_view(stranger, game.slug)


def test_on_leave_with_no_stand_in_nobody_waits(game, alice, bob):
    seats.take_leave(alice, game.slug, timezone.now() + timedelta(days=3))
    give(bob, game)
    assert "BUILD" in game.steps.last().input.orders["AUR"]
    seats.end_leave(alice, game.slug)
    assert awaited(bob, game) == ["AUR", "BOR"]


def test_deadlines_move_by_the_time_that_the_server_was_down(game, alice, bob, monkeypatch):
    slug = to_turn_one(alice, bob)
    before = game.deadline, battle_status(alice, slug).deadline
    now, lost = timezone.now(), timedelta(days=20)
    Heartbeat.objects.create(pk=1, at=now)
    monkeypatch.setattr(timezone, "now", lambda: now + lost)
    run_sweepers()
    assert (fresh(game).deadline, battle_status(alice, slug).deadline) == tuple(
        t + lost for t in before
    )
    assert (game.turn, battle_status(alice, slug).turn) == (1, 1)


@pytest.mark.parametrize(
    ("now", "due"),
    [
        # London's clocks go forward on 28 March 2027.
        ("2027-03-24 12:00", "2027-03-25 18:00"),
        ("2027-03-25 10:00", "2027-03-29 17:00"),
    ],
)
def test_a_weekly_deadline_keeps_its_local_hour_and_gives_half_a_day_s_notice(now, due):
    now, due = (datetime.fromisoformat(moment).replace(tzinfo=UTC) for moment in (now, due))
    assert next_deadline("Mon 18:00, Thu 18:00", "Europe/London", now) == due


def test_weekly_hours_are_read_as_people_write_them():
    assert (
        written(read_schedule("Thursdays at 6 pm and tues 09.30; SUN 12am"))
        == "Tue 09:30, Thu 18:00, Sun 00:00"
    )
    with pytest.raises(BadInput, match='"mon 25:00" is not a day and a time'):
        read_schedule("Mon 25:00")


def test_the_schedule_sets_the_next_turn_s_deadline(game, moderator, alice, bob):
    timekeeping.set_schedule(moderator, game.slug, "Fri 18:00", "UTC")
    give(alice, game)
    give(bob, game)
    assert f"{fresh(game).deadline:%a %H:%M}" == "Fri 18:00"


def test_an_unmoderated_campaign_has_no_moderator_once_it_starts(alice, bob):
    slug = lobby.create_campaign(alice, "Anarchy", CampaignOptions()).slug
    with pytest.raises(NotFound):
        set_up.join(bob, slug)
    set_up.set_terms(alice, slug, is_open=True, moderated=False)
    set_up.join(bob, slug)
    campaign = lobby.start_campaign(alice, slug)
    give(alice, campaign)
    give(bob, campaign)
    status = reports.campaign_status(alice, slug)
    assert (status.moderator, status.turn) == (None, 1)


def test_deleting_an_account_leaves_its_campaigns_and_battles_going(
    game, alice, bob, moderator, client_for
):
    slug = to_turn_one(alice, bob)
    timekeeping.pause(moderator, game.slug)
    assert client_for(bob).post("/account/delete/", {"password": "guess"}).status_code == 200
    for leaver in (bob, moderator):
        client_for(leaver).post("/account/delete/", {"password": PASSWORD})
    give(alice, game)
    say(alice, slug)
    assert (fresh(game).turn, battle_status(alice, slug).turn) == (2, 2)


@pytest.mark.parametrize(("holder", "level"), [("cadet", "cadet"), ("computer", "admiral")])
def test_a_computer_seat_is_played_at_its_level(moderator, alice, client, holder, level):
    campaign = lobby.create_campaign(moderator, "Test", CampaignOptions(), play=False)
    lobby.add_seat(moderator, campaign.slug, player=alice)
    client.force_login(moderator)
    client.post(url(campaign, "seats/"), {"holder": holder}, content_type="application/json")
    lobby.start_campaign(moderator, campaign.slug)
    known = view(campaign.steps.last().state, "BOR")
    give(alice, campaign)
    assert campaign.steps.last().input.orders["BOR"] == campaign_orders(known, level)
    assert reports.campaign_status(alice, campaign.slug).seats[1].cadet == (level == "cadet")
