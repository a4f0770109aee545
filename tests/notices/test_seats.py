"""What becomes of orders, time and flags when a seat changes hands."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from backbone.errors import Refused
from campaign.archive.exporting import export_campaign
from campaign.archive.importing import import_campaign
from campaign.moderation import rollback, rulings, seats, timekeeping
from campaign.services import orders
from campaign.services.seats import take_leave
from players.seats import claim_seat
from tests.campaign.table import fight, fresh, give
from tests.notices.reading import flagged
from tests.proof.test_archive import remove
from tests.support.forms import form_in
from tests.tactical.arena import say


def test_a_player_who_follows_a_campaign_to_another_server_keeps_their_orders(game, bob):
    give(bob, game, "HOLD ALL")
    file = export_campaign(game)
    remove(game)
    bob.addresses.update(verified=False)
    moved = import_campaign(file)
    claim_seat(moved.factions.get(tag="BOR").seat.token, bob)
    assert orders.saved_orders(bob, moved.slug).text.strip() == "HOLD ALL"


def test_a_rollback_gives_an_open_seat_none_of_its_last_player_s_orders(game, moderator, bob):
    give(bob, game, "SCRAP ALL")
    timekeeping.run_now(moderator, game.slug, 1)
    seats.replace_player(moderator, game.slug, "BOR")
    rollback.roll_back(moderator, game.slug, 1)
    timekeeping.run_now(moderator, game.slug, 1)
    assert "SCRAP" not in game.steps.last().input.orders["BOR"]


@pytest.mark.parametrize(("hours_left", "weeks_added"), [(13, 1), (100, 0)])
def test_a_newcomer_has_half_a_week_at_least_under_weekly_deadlines(
    game, moderator, stranger, later, hours_left, weeks_added
):
    timekeeping.set_schedule(moderator, game.slug, f"{timezone.now():%a %H:%M}", "UTC")
    timekeeping.run_now(moderator, game.slug, 1)
    first = fresh(game).deadline
    later(hours=168 - hours_left)
    seats.replace_player(moderator, game.slug, "BOR", stranger.username)
    assert fresh(game).deadline == first + timedelta(weeks=weeks_added)


def test_nobody_loses_a_seat_for_an_invitation_to_a_rival(game, moderator, alice, bob):
    with pytest.raises(Refused, match="in this campaign already"):
        seats.replace_player(moderator, game.slug, "BOR", address=alice.email.upper())
    assert game.factions.get(tag="BOR").seat.user == bob


def test_a_player_with_a_stand_in_is_told_of_the_end(game, moderator, bob, stranger):
    take_leave(bob, game.slug, timezone.now() + timedelta(days=30), stranger.username)
    rulings.end_campaign(moderator, game.slug)
    assert flagged(bob) == ["The campaign has ended."]


def test_a_proxy_is_told_when_their_player_loses_the_seat(game, moderator, bob, stranger):
    battle = fight(game, moderator)
    say(bob, battle.slug, "PROXY stranger")
    seats.seat_computer(moderator, game.slug, "BOR")
    assert flagged(stranger) == [f"You are no longer a proxy in the {battle.title}."]


def test_a_claim_locks_the_campaign_before_the_seat_as_the_moderator_does(
    game, moderator, stranger
):
    """The other order deadlocks on PostgreSQL."""
    token = seats.replace_player(moderator, game.slug, "BOR").seat.token
    with CaptureQueriesContext(connection) as made:
        claim_seat(token, stranger)
    steps = [
        q["sql"] for q in made if q["sql"].startswith(("UPDATE", 'SELECT "campaign_campaign"'))
    ]
    assert steps[0].startswith("SELECT")


def test_a_newcomer_is_welcomed_and_a_minute_s_delay_is_no_news(game, moderator, alice, stranger):
    seats.replace_player(moderator, game.slug, "BOR", stranger.username)
    assert flagged(stranger) == ["Welcome. You now play BOR."]
    assert flagged(alice) == ["stranger now plays BOR."]


def test_an_open_desk_can_replace_a_player_who_has_since_resigned(game, moderator, bob, client_for):
    client = client_for(moderator)
    form = form_in(client.get(f"{game.get_absolute_url()}desk/"), do="replace")
    give(bob, game, "RESIGN Test", ready=False)
    assert client.post(form.action, form.filled({"faction": "BOR"})).status_code == 302
