from datetime import timedelta

from django.utils import timezone

from campaign.services import reports
from tests.campaign.table import fresh, give, start


def test_c7_a_late_turn_runs_72_hours_after_the_deadline_on_saved_orders(game, alice, later):
    give(alice, game, 'NAME "First Fleet" "Saved"', ready=False)
    later(days=7, hours=71)
    assert fresh(game).turn == 1
    later(hours=2)
    assert fresh(game).turn == 2
    assert reports.faction_view(alice, game.slug).fleets[0].name == "Saved"


def test_c7_auto_runs_the_turn_at_the_deadline(moderator, alice, bob, later):
    campaign = start(moderator, [alice, bob], late="auto", order_time=24)
    later(hours=23)
    assert fresh(campaign).turn == 0
    later(hours=2)
    assert fresh(campaign).turn == 1


def test_c7_more_than_half_of_the_ready_players_can_press_on(
    moderator, alice, bob, stranger, later
):
    campaign = start(moderator, [alice, bob, stranger])
    give(alice, campaign)
    give(bob, campaign)
    early = give(bob, campaign, "PRESS ON", ready=None)
    assert "only after the deadline" in early.notes[0]
    later(days=7, minutes=1)
    give(alice, campaign, "PRESS ON", ready=None)
    assert fresh(campaign).turn == 0
    give(bob, campaign, "PRESS ON", ready=None)
    assert fresh(campaign).turn == 1


def test_c7_three_turns_without_a_human_pause_it_until_one_acts(game, alice, later):
    for _ in range(5):
        later(days=11)
    assert (fresh(game).turn, game.paused) == (4, "idle")
    give(alice, game, ready=False)
    assert (fresh(game).turn, game.paused) == (4, "")
    assert game.deadline == timezone.now() + timedelta(days=7)
