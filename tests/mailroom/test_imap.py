"""Polling a real Dovecot, and holding deadlines while it cannot be read."""

import shutil
from datetime import timedelta

import pytest
from django.utils import timezone

from backbone.jobs import run_sweepers
from campaign.models import Campaign
from campaign.services import clock, turns
from campaign.services.orders import saved_orders
from mailroom.inbound import imap, polling
from mailroom.models import IncomingMail
from tactical.models import Battle
from tests.campaign.table import fresh, give
from tests.mailroom.dovecot import running_dovecot
from tests.mailroom.post import compose, last_to, letters_to, reply_to, words
from tests.tactical.arena import to_turn_one

EVADE = "TACTICS ALL EVADE"
SEEN = r"(\Seen)"
JUNK = '"Ind&AOk-sirables"'


@pytest.fixture(scope="module")
def server():
    with running_dovecot() as dovecot:
        yield dovecot


@pytest.fixture
def dovecot(server, settings, game):
    shutil.rmtree(server.maildir, ignore_errors=True)
    settings.IMAP_URL = server.url
    return server


@pytest.fixture
def deliver(dovecot, alice):
    report = last_to(alice)

    def into_the_mailbox(orders, **where):
        reply = compose(alice.email, "turns@example.org", report.subject, orders)
        dovecot.deliver(reply.as_bytes(), **where)

    return into_the_mailbox


def saved(player, game):
    return saved_orders(player, game.slug).text


def orders_played(game):
    return game.steps.latest("number").input.orders["AUR"]


def lock_out(settings):
    settings.IMAP_URL = settings.IMAP_URL.replace("s3cret", "hunter2")


def close_in(game, **span):
    moment = timezone.now() + timedelta(**span)
    Campaign.objects.filter(pk=game.pk).update(deadline=moment - clock.GRACE, due_at=moment)


def test_new_mail_is_fetched_once_even_if_a_person_read_it_first(deliver, game, alice, later):
    deliver("SCRAP ALL", flags=SEEN)
    deliver("HOLD ALL")
    later(seconds=1)
    assert saved(alice, game) == "HOLD ALL"

    deliver(EVADE, flags=SEEN)
    later(seconds=30)
    later(seconds=30)
    assert saved(alice, game) == EVADE
    assert IncomingMail.objects.count() == 2


def damage_the_only_mail(dovecot):
    [file] = [*dovecot.maildir.glob("new/*"), *dovecot.maildir.glob("cur/*")]
    file.chmod(0)


@pytest.mark.parametrize("failure", ["no-after", "disconnect-immediately"])
def test_a_refused_fetch_loses_nothing_and_holds_up_no_other_mail(game, alice, settings, failure):
    report = last_to(alice)
    with running_dovecot(f"imap_fetch_failure = {failure}") as dovecot:
        settings.IMAP_URL = dovecot.url
        dovecot.deliver(compose(alice.email, "turns@example.org", report.subject, EVADE).as_bytes())
        damage_the_only_mail(dovecot)
        status = compose(alice.email, "turns@example.org", report.subject, "STATUS")
        dovecot.deliver(status.as_bytes())
        for _ in range(3):
            polling.poll()
        assert "UID 1" in imap.account().fault
        assert saved(alice, game) == ""
        assert "we wait for" in words(last_to(alice))

        for each in dovecot.maildir.glob("*/*"):
            each.chmod(0o600)
        polling.poll()
    assert saved(alice, game) == EVADE
    assert IncomingMail.objects.count() == 2
    assert imap.account().fault == ""


def test_one_damaged_mail_holds_deadlines_for_only_a_day(dovecot, deliver, game, moderator, later):
    deliver("Buy watches")
    damage_the_only_mail(dovecot)
    close_in(game, minutes=1)
    for hours in (0, 1, 22):
        later(hours=hours, seconds=30)
    assert fresh(game).turn == 1
    for hours in (2, 1):
        later(hours=hours)
    assert fresh(game).turn == 2
    assert "still cannot be read" in words(last_to(moderator, "can be read again"))


@pytest.mark.parametrize("folder", [JUNK, "Spam"])
def test_the_junk_folder_is_read_too(deliver, game, alice, folder):
    polling.poll()
    deliver(EVADE, folder=folder, flags=SEEN)
    deliver("SCRAP ALL", folder="Trash")
    polling.poll()
    assert saved(alice, game) == EVADE
    assert IncomingMail.objects.count() == 1


def test_a_mailbox_that_is_numbered_afresh_loses_and_repeats_nothing(dovecot, deliver, game, alice):
    deliver('TELL BOR "hello"')
    polling.poll()
    before = imap.account().validity
    deliver(EVADE, flags=SEEN)
    for index in dovecot.maildir.glob("dovecot*"):
        if "uidvalidity" not in index.name:
            index.unlink()
    polling.poll()
    assert imap.account().validity != before
    assert saved(alice, game) == EVADE
    assert game.messages.count() == 1


def test_the_mailbox_is_read_once_more_before_a_deadline_closes_the_turn(deliver, game, later):
    close_in(game, seconds=5)
    later(seconds=1)
    deliver(EVADE)
    later(seconds=5)
    assert fresh(game).turn == 2
    assert orders_played(game) == EVADE


def test_the_mailbox_is_read_before_a_turn_for_which_all_are_ready(deliver, game, alice, bob):
    give(alice, game)
    deliver(f"{EVADE}\nREADY")
    give(bob, game)
    assert fresh(game).turn == 2
    assert orders_played(game) == EVADE


def test_deadlines_are_held_while_the_mailbox_cannot_be_read(
    dovecot, deliver, settings, game, bob, moderator, stranger, later, caplog, client_for
):
    stranger.is_staff = True
    stranger.save()
    deliver(EVADE)
    lock_out(settings)
    close_in(game, minutes=1)
    deadline = fresh(game).deadline
    for minutes in (0, 2, 2, 60, 1):
        later(minutes=minutes, seconds=30)
    assert fresh(game).turn == 1
    assert "deadlines are held" in client_for(moderator).get(f"/campaigns/{game.slug}/mail/").text
    [to_moderator], [to_host] = letters_to(moderator), letters_to(stranger)
    assert "Every deadline is held" in words(to_moderator)
    assert "password" not in words(to_moderator)
    assert "Mail cannot be read" in client_for(moderator).get("/").text
    assert "refused the user name or the password" in words(to_host)
    assert "deadlines are held" not in last_to(bob).subject
    assert "hunter2" not in caplog.text + to_host.body

    settings.IMAP_URL = dovecot.url
    later(seconds=30)
    assert fresh(game).deadline - deadline == timedelta(minutes=67, seconds=30)
    assert last_to(moderator).subject == "Mail can be read again"
    assert bob.local_time(game.deadline) in words(last_to(bob))
    later(minutes=1)
    assert orders_played(game) == EVADE


@pytest.mark.parametrize("first", [run_sweepers, polling.poll])
def test_time_is_made_up_once_if_the_server_was_down_too(
    dovecot, settings, game, later, monkeypatch, first
):
    deadline = game.deadline
    lock_out(settings)
    later(seconds=1)
    then = timezone.now() + timedelta(hours=5)
    monkeypatch.setattr(timezone, "now", lambda: then)
    settings.IMAP_URL = dovecot.url
    first()
    run_sweepers()
    assert fresh(game).deadline - deadline == timedelta(hours=5)


def test_no_time_is_made_up_for_a_mailbox_that_was_not_in_use(dovecot, settings, game, later):
    deadline = game.deadline
    lock_out(settings)
    later(seconds=1)
    settings.IMAP_URL = ""
    later(days=5)
    settings.IMAP_URL = dovecot.url
    later(seconds=30)
    assert fresh(game).deadline == deadline


def test_a_turn_for_which_all_are_ready_waits_out_a_blip_but_not_an_outage(
    dovecot, settings, game, alice, bob, later
):
    lock_out(settings)
    later(seconds=1)
    give(alice, game)
    give(bob, game)
    assert fresh(game).turn == 1
    later(minutes=3)
    assert fresh(game).turn == 2


def test_a_turn_waits_for_mail_that_is_stored_and_not_yet_read(game, alice, monkeypatch, later):
    with monkeypatch.context() as busy:
        busy.setattr("mailroom.inbound.receiving.enqueue", lambda *job: None)
        reply_to(last_to(alice), EVADE)
    close_in(game, seconds=0)
    assert not turns.advance(game.pk)
    later(seconds=10)
    later(seconds=10)
    assert orders_played(game) == EVADE


def test_a_battle_s_clock_is_held_too(dovecot, settings, alice, bob, later):
    slug = to_turn_one(alice, bob)
    battle = Battle.objects.filter(slug=slug)
    step, soon = battle.get().step, timezone.now() + timedelta(seconds=30)
    battle.update(deadline=soon, due_at=soon)
    lock_out(settings)
    later(minutes=1)
    assert battle.get().step == step
    settings.IMAP_URL = dovecot.url
    later(seconds=30)
    later(seconds=10)
    assert battle.get().step > step


def test_a_fault_of_ours_in_polling_counts_as_an_outage(db, settings):
    settings.IMAP_URL = "imap://club:hunter2@127.0.0.1:port/INBOX"
    polling.poll()
    assert "a fault in Admiralty" in imap.account().fault
