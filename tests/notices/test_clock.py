"""What people are told of a campaign's clock, and that it is true (C7)."""

from datetime import timedelta

import pytest
from django.utils import timezone

from backbone import outages
from backbone.errors import Refused
from backbone.models import Heartbeat
from campaign.moderation import rollback, timekeeping
from campaign.services.seats import take_leave
from tests.campaign.table import fresh, give, start, url
from tests.mailroom.post import last_to, letters_to, reply_to, words
from tests.notices.reading import flagged


def reminders_to(player):
    return [letter for letter in letters_to(player) if "is waiting for you" in letter.subject]


def receipt(player, body):
    reply_to(last_to(player, "report"), body)
    return words(last_to(player))


def test_a_receipt_during_a_pause_gives_no_date_and_promises_no_turn(
    game, moderator, alice, bob, carol, later
):
    timekeeping.pause(moderator, game.slug)
    later(days=10)
    assert "due by" not in receipt(alice, "READY")
    give(bob, game)
    said = receipt(carol, "STATUS\nREADY")
    assert "No turn runs until the moderator resumes it" in said
    assert "Everyone is ready" not in said


def test_a_receipt_after_the_deadline_says_when_the_turn_will_run(game, alice, later):
    later(days=8)
    last_moment = alice.local_time(game.deadline + timedelta(hours=72))
    assert f"We wait for BOR and CAS, until {last_moment}" in receipt(alice, "READY")


def test_the_idle_pause_is_told_and_so_is_its_end(game, moderator, alice, bob, later):
    for _ in range(3):
        later(days=10, minutes=1)
    assert fresh(game).paused == "idle"
    assert "as soon as a player sends orders" in words(last_to(moderator))
    assert "Orders are due" not in words(last_to(alice, "turn 4 report"))
    later(days=30)
    give(alice, game, ready=False)
    assert "The campaign is paused." not in flagged(alice)
    assert "running again" in last_to(moderator).subject


def test_a_pause_that_outlasts_a_rollback_stays_flagged(game, moderator, alice):
    timekeeping.pause(moderator, game.slug)
    rollback.roll_back(moderator, game.slug, 0)
    assert "The campaign is paused." in flagged(alice)


def test_a_moved_deadline_is_told_in_each_reader_s_time(game, moderator, alice):
    alice.time_zone = "Asia/Tokyo"
    alice.save()
    timekeeping.extend(moderator, game.slug, 48)
    assert flagged(alice) == [f"Turn 1 is now due by {alice.local_time(fresh(game).deadline)}."]
    assert "JST" in words(last_to(alice))
    assert flagged(moderator) == []


def test_an_extension_has_a_reminder_of_its_own(game, moderator, alice, later):
    later(days=6, hours=1)
    assert len(reminders_to(alice)) == 1
    timekeeping.extend(moderator, game.slug, 7 * 24)
    later(days=6)
    assert len(reminders_to(alice)) == 1
    later(days=1)
    assert len(reminders_to(alice)) == 2
    assert alice.local_time(fresh(game).deadline) in words(reminders_to(alice)[-1])


def test_a_weekly_deadline_that_is_near_has_its_reminder_in_the_last_quarter(
    game, moderator, alice, later
):
    soon = timezone.now() + timedelta(hours=16)
    timekeeping.set_schedule(moderator, game.slug, f"{soon:%a %H:%M}", "UTC")
    timekeeping.run_now(moderator, game.slug, 1)
    later(hours=11)
    assert not reminders_to(alice)
    later(hours=2)
    assert len(reminders_to(alice)) == 1


def test_the_last_player_is_reminded_though_another_is_on_leave(game, alice, bob, carol, later):
    take_leave(carol, game.slug, timezone.now() + timedelta(days=20))
    give(bob, game)
    for _ in range(2):
        later(minutes=6)
    assert "Everyone else is ready" in words(reminders_to(alice)[0])


def test_a_deadline_comes_back_as_far_as_it_first_stood(game, moderator, alice, api_for):
    first = game.deadline
    with pytest.raises(Refused, match="first stood"):
        timekeeping.extend(moderator, game.slug, -1)
    timekeeping.extend(moderator, game.slug, 240)
    answer = api_for(moderator).post(url(game, "desk/"), {"action": "extend", "hours": -241})
    assert moderator.local_time(first) in answer.json()["message"]
    timekeeping.extend(moderator, game.slug, -240)
    assert fresh(game).deadline == first
    assert "brought the deadline back" in words(last_to(alice))


def test_a_deadline_is_not_brought_back_on_those_who_counted_on_it(game, moderator, later):
    timekeeping.extend(moderator, game.slug, 240)
    later(days=10)  # A week is left.
    with pytest.raises(Refused, match="fair warning"):
        timekeeping.extend(moderator, game.slug, -7 * 24 + 11)
    timekeeping.extend(moderator, game.slug, -1)
    with pytest.raises(Refused, match="fair warning"):
        timekeeping.extend(moderator, game.slug, -7 * 24 + 12)
    timekeeping.extend(moderator, game.slug, -7 * 24 + 14)
    assert fresh(game).turn == 1


def test_with_every_player_on_leave_turns_keep_their_schedule(
    game, alice, bob, carol, later, client_for
):
    for player in (alice, bob, carol):
        take_leave(player, game.slug, timezone.now() + timedelta(days=60))
    later(days=6)
    assert fresh(game).turn == 1
    assert "Every player is away" in client_for(alice).get(game.get_absolute_url()).text
    later(days=1, minutes=1)
    assert fresh(game).turn == 2


def test_a_player_is_told_when_the_caretaker_steps_in(game, moderator, alice, bob):
    for turn in (1, 2):
        give(bob, game)
        timekeeping.run_now(moderator, game.slug, turn)
    assert flagged(alice) == ["The computer now plays your turns."]
    assert flagged(bob) == []
    give(alice, game, ready=False)
    assert flagged(alice) == []


def test_a_moderator_is_told_once_that_an_overdue_turn_waits_for_them(moderator, alice, bob, later):
    start(moderator, [alice, bob], late="wait", starting_rp=300)
    later(days=6)
    assert not letters_to(moderator)
    for _ in range(2):
        later(days=2)
    [letter] = letters_to(moderator)
    assert "is overdue" in letter.subject


@pytest.mark.parametrize(("minutes", "told"), [(10, 0), (300, 1)])
def test_a_long_outage_s_new_deadline_is_told(game, alice, minutes, told):
    outages.beat()
    Heartbeat.objects.update(at=timezone.now() - timedelta(minutes=minutes))
    outages.beat()
    assert len(flagged(alice)) == told
