"""Deleting an account while the server is at work for it. Each side has a connection of its own."""

import logging
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models.deletion import Collector
from django.utils import timezone

from campaign.models import Campaign
from campaign.services import turns
from campaign.services.clock import GRACE
from mailroom import reminders, writing
from mailroom.letters.writers import Writer
from players import outbox
from players.models import OutboxEntry, User
from tactical.models import Battle
from tactical.services import play
from tests.campaign.table import fight, fresh, give, start
from tests.support.cast import PASSWORD
from tests.support.snapshots import snapshotted
from tests.tactical.arena import meet

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.lengthy]


@pytest.fixture(autouse=True)
def nothing_fails_in_the_background(caplog):
    yield
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
def meanwhile(monkeypatch):
    """`meanwhile(work)` starts it just as the next deletion has listed the rows that must go."""
    delete, waiting, started = Collector.delete, [], []

    def run(work):
        try:
            work()
        finally:
            connection.close()

    def let_it_in_first(collector):
        if waiting and {User, Campaign} & set(collector.data):
            started.append(pool.submit(run, waiting.pop()))
            wait(started, timeout=0.4)  # If it is locked out, it can end only after the deletion.
        return delete(collector)

    def plan(work):
        waiting.append(work)
        return lambda: started[0].result()

    monkeypatch.setattr(Collector, "delete", let_it_in_first)
    with ThreadPoolExecutor(1) as pool:
        yield plan


@pytest.fixture
@snapshotted
def game(moderator, alice, bob):
    return start(moderator, [alice, bob], starting_rp=300)


@pytest.fixture
def admin(moderator, client_for):
    User.objects.filter(pk=moderator.pk).update(is_staff=True, is_superuser=True)
    return client_for(moderator)


def pass_the_deadline():
    past = timezone.now() - GRACE
    Campaign.objects.update(due_at=past, deadline=past)


def leave(client):
    return client.post("/account/delete/", {"password": PASSWORD})


def delete_chosen(admin, path, row):
    form = {"action": "delete_selected", "_selected_action": row.pk, "post": "yes"}
    return admin.post(path, form)


def unwritten_alert(user):
    record = outbox.Alert(subject="News", paragraphs=[])
    entry = outbox.entry(user, record, key="news")
    entry.save()
    return entry


@pytest.mark.parametrize("door", ["page", "admin"])
def test_a_turn_runs_as_its_player_is_deleted(game, alice, client_for, admin, meanwhile, door):
    pass_the_deadline()
    finish = meanwhile(lambda: turns.advance(game.pk))
    if door == "page":
        assert leave(client_for(alice)).status_code == 302
    else:
        assert delete_chosen(admin, "/admin/players/user/", alice).status_code == 302
    finish()
    assert not User.objects.filter(pk=alice.pk).exists()
    assert game.factions.get(tag="AUR").seat.is_computer
    assert fresh(game).turn == 1
    assert not game.paused


def test_a_turn_runs_as_its_campaign_is_deleted(game, admin, meanwhile):
    pass_the_deadline()
    finish = meanwhile(lambda: turns.advance(game.pk))
    assert delete_chosen(admin, "/admin/campaign/campaign/", game).status_code == 302
    finish()
    assert not Campaign.objects.exists()


def test_a_battle_goes_on_as_its_player_is_deleted(alice, bob, client_for, meanwhile):
    battle = Battle.objects.get(slug=meet(alice, bob))
    battle.sides.update(choice="command", ready=True)
    Battle.objects.update(due_at=timezone.now())
    finish = meanwhile(lambda: play.advance(battle.pk))
    assert leave(client_for(alice)).status_code == 302
    finish()
    battle.refresh_from_db()
    assert battle.step > 0
    assert battle.sides.get(tag="RED").choice == "auto"


def test_a_letter_is_written_as_its_reader_is_deleted(alice, client_for, meanwhile):
    entry = unwritten_alert(alice)
    finish = meanwhile(lambda: writing.write(entry.key))
    assert leave(client_for(alice)).status_code == 302
    finish()
    assert not OutboxEntry.objects.exists()


def test_a_reader_is_deleted_between_the_drafting_of_a_letter_and_its_saving(
    game, alice, bob, client_for, monkeypatch
):
    writer = writing._WRITERS["report"]

    def draft_then_leave(reader, record):
        drafted = writer.write(reader, record)
        if reader == alice:
            leave(client_for(alice))
        return drafted

    monkeypatch.setitem(writing._WRITERS, "report", Writer(writer.record, draft_then_leave))
    give(alice, game)
    give(bob, game)
    assert not User.objects.filter(pk=alice.pk).exists()
    assert writing.unwritten() == []


def test_a_reminder_to_a_player_just_deleted_holds_up_no_other(
    game, alice, bob, client_for, monkeypatch
):
    now = timezone.now()
    Campaign.objects.update(
        deadline=now + timedelta(hours=1), deadline_set_at=now - timedelta(days=7)
    )
    monkeypatch.setattr(reminders, "_battle_reminders", lambda: leave(client_for(alice)) and {})
    reminders.post_reminders()
    assert bob.outbox.filter(kind="reminder").exists()


def test_a_double_click_deletes_once(alice, client_for, meanwhile):
    first, second = client_for(alice), client_for(alice)
    finish = meanwhile(lambda: leave(second))
    assert leave(first).status_code == 302
    finish()
    assert not User.objects.exists()


def test_a_campaign_s_battle_does_not_wait_for_a_deleted_player(moderator, alice, bob, client_for):
    battle = fight(start(moderator, [alice, bob], battles="command", starting_rp=300), moderator)
    leave(client_for(alice))
    assert not battle.sides.get(tag="AUR").awaited
