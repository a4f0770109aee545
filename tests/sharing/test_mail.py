import smtplib
import socket
import tracemalloc
from unittest.mock import Mock

import pytest
from django.utils import timezone

from backbone.leases import LEASE
from campaign.models import Campaign
from mailroom.inbound import receiving, smtp
from mailroom.inbound.queue import in_turn
from mailroom.models import IncomingMail
from mailroom.reading.mime import MAX_MAIL
from tests.campaign.table import fresh, give, start
from tests.mailroom.post import last_to, reply_to


@pytest.fixture
def sender(monkeypatch, transactional_db):
    """A connection to our listener, and what the listener would store."""
    monkeypatch.setattr(smtp, "receive", stored := Mock())
    listener = socket.create_server(("127.0.0.1", 0))
    with smtp.taking_mail(listener), smtplib.SMTP(*listener.getsockname(), "here") as client:
        client.ehlo()
        yield client, stored


def begin(client):
    client.mail("alice@example.org")
    client.rcpt("turns@example.org")
    assert client.docmd("DATA")[0] == 354


def test_smtp_stores_a_mail_byte_for_byte(sender):
    client, stored = sender
    dots = b".\r\n..\r\n.a.\r\n\r\nEnd.\r\n.\r\n"
    long_lines = [b"x" * (64 * 1024 + more) + b".\r\n.\r\n" for more in range(-4, 5)]
    for mail in (dots, *long_lines, b"x" * (MAX_MAIL - 2) + b"\r\n"):
        client.sendmail("alice@example.org", ["turns@example.org"], mail)
        assert stored.call_args.args == (mail, ["turns@example.org"])
    for sent, mail in ((b".\r\n", b""), (b"a\n.\r\nb\r\n.\r\n", b"a\n.\r\nb\r\n")):
        begin(client)
        client.send(sent)
        assert client.getreply()[0] == 250
        assert stored.call_args.args[0] == mail


def test_smtp_holds_little_of_a_mail_in_memory_and_refuses_one_byte_too_many(sender):
    client, stored = sender
    short_lines = b"\r\n" * (MAX_MAIL // 200)
    begin(client)
    tracemalloc.start()
    try:
        for _ in range(100):
            client.send(short_lines)
        client.send(b"x" * (MAX_MAIL % 200 - 1) + b"\r\n.\r\n")
        status, words = client.getreply()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (status, stored.called) == (552, False)
    assert b"at most 10 MB" in words
    assert peak < MAX_MAIL / 4


def test_players_mail_is_handled_in_turns_and_each_one_s_in_order(
    monkeypatch, moderator, alice, bob
):
    start(moderator, [alice, bob])
    monkeypatch.setattr(receiving, "queue_handling", lambda: None)

    def mail(player):
        reply_to(last_to(player, "report"), "STATUS")
        return IncomingMail.objects.latest("pk").pk

    hers, queue = [mail(alice) for _ in range(4)], in_turn()
    assert next(queue) == hers[0]
    his = [mail(bob) for _ in range(2)]
    assert list(queue) == [his[0], hers[1], his[1], hers[2], hers[3]]


def test_mail_that_waits_holds_up_its_own_game_and_no_other(alice, bob, moderator, monkeypatch):
    monkeypatch.setattr(receiving, "enqueue", lambda *_: None)
    other, own = start(moderator, [bob], computers=1), start(moderator, [alice, bob])
    reply_to(last_to(alice), "HOLD ALL")
    for player, game in ((alice, own), (bob, own), (bob, other)):
        give(player, game)
    assert (fresh(own).turn, fresh(other).turn) == (0, 1)


def test_mail_that_comes_as_the_turn_is_played_waits_for_it_in_order(alice, bob, moderator, later):
    game = start(moderator, [alice, bob])
    report, now = last_to(alice), timezone.now()
    game.factions.update(ready=True)
    Campaign.objects.update(due_at=now, leased_until=now + LEASE)
    for text in ('TELL BOR "Good luck."', "HOLD ALL"):
        reply_to(report, text)
    fates = IncomingMail.objects.order_by("pk").values_list("fate", flat=True)
    assert list(fates.all()) == ["waiting", "waiting"]
    later(seconds=LEASE.seconds)
    later(seconds=10)
    assert (fresh(game).turn, list(fates.all())) == (1, ["accepted", "late"])
    assert game.messages.get().text == "Good luck."
