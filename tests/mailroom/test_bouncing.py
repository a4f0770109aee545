"""A mailbox that is gone, and reports by mail of letters that did not arrive."""

from datetime import timedelta
from email.utils import make_msgid

import pytest
from django.utils import timezone

from campaign.services.messages import send_message
from mailroom import bouncing, retries, sending
from mailroom.inbound.bounces import take_bounce
from mailroom.inbound.receiving import receive
from mailroom.models import Letter
from players.models import OutboxEntry
from tests.campaign.table import give
from tests.mailroom.relay import is_marked, tell

GONE = "550 5.1.1 User unknown"

STANDARD = """Content-Type: multipart/report; report-type=delivery-status; boundary=B

--B

Your message could not be delivered to one or more recipients.

--B
Content-Type: message/delivery-status

Reporting-MTA: dns; relay.example.org

Final-Recipient: rfc822; somebody.else@example.net
Action: failed
Status: 5.1.1

Final-Recipient: rfc822; {to}
Action: failed
Status: 5.0.0
Diagnostic-Code: smtp;
    {reply}

--B
Content-Type: message/rfc822

{letter}
--B--
"""
EXIM = """X-Failed-Recipients: {to}

A message that you sent could not be delivered to one or more of its
recipients. This is a permanent error. The following address(es) failed:

  {to}
    host mx.example.net [192.0.2.7]
    SMTP error from remote mail server after RCPT TO:<{to}>:
    {reply}

------ This is a copy of the message, including all the headers. ------

{letter}"""
QMAIL = """
Hi. This is the qmail-send program at relay.example.org.
I'm afraid I wasn't able to deliver your message to the following addresses.
This is a permanent error; I've given up. Sorry it didn't work out.

<{to}>:
192.0.2.7 does not like recipient.
Remote host said: {reply}
Giving up on 192.0.2.7.

--- Below this line is a copy of the message.

{letter}"""
FORMS = pytest.mark.parametrize("form", [STANDARD, EXIM, QMAIL], ids=["standard", "exim", "qmail"])


def report(form, letter, reply, to=None):
    head = f"From: MAILER-DAEMON@example.org\nMessage-ID: {make_msgid(domain='example.org')}\n"
    body = form.format(to=to or letter["To"], reply=reply, letter=letter.as_string())
    return (head + body).encode()


@FORMS
def test_a_report_marks_only_a_bad_mailbox_of_that_recipient(relay, alice, bob, later, form):
    tell((alice, "For Alice alone"), (bob, "For Bob alone"))
    to_alice, to_bob = relay.letters
    receive(report(form, to_alice, GONE, to="forwarded@example.net"))
    receive(report(form, to_alice, "550 5.7.23 SPF check failed"))
    receive(report(form, to_bob, GONE))
    assert not is_marked(alice)
    assert is_marked(bob)
    assert "550 5.7.23" in sending.trouble()
    later(minutes=61)
    assert relay.subjects(alice.email) == ["For Alice alone"] * 2
    assert relay.letters[-1].get_body(["html"])


def test_a_letter_that_keeps_coming_back_is_sent_five_times_in_all(relay, alice, later):
    tell((alice, "For Alice alone"))
    for _ in range(7):
        for _twice in range(2):
            receive(report(STANDARD, relay.letters[-1], "552 5.2.2 Mailbox full"))
        later(days=3, minutes=1)
    assert len(relay.letters) == 5
    assert Letter.objects.get().state == "failed"
    assert not is_marked(alice)


def test_a_warning_of_delay_changes_nothing(relay, alice):
    tell((alice, "For Alice alone"))
    warnings = [
        STANDARD.replace("failed", "delayed"),
        "\nA message that you sent has not yet been delivered to one or more of its\nrecipients.\n"
        "\nThe address to which the message has not yet been delivered is:\n\n  {to}\n    {reply}\n"
        "\nNo action is required on your part.\n\n{letter}",
    ]
    for form in warnings:
        assert not take_bounce(report(form, relay.letters[0], GONE))
    assert Letter.objects.get().state == "sent"


@pytest.mark.lengthy
def test_a_rivals_words_in_a_returned_letter_are_no_report(game, relay, alice, bob):
    forged = f"Final-Recipient: rfc822; {bob.email}\nAction: failed\nStatus: 5.1.1 User unknown"
    send_message(alice, game.slug, "BOR", forged)
    receive(report(EXIM, relay.letters[-1], "552 Mailbox full"))
    assert not is_marked(bob)
    assert Letter.objects.latest("pk").returns == 1


def test_threads_and_reports_match_though_the_relay_replaces_message_ids(game, relay, alice, bob):
    relay.replaces_ids = True
    give(alice, game)
    give(bob, game)
    send_message(alice, game.slug, "BOR", "hello")
    first, second = [letter for letter in relay.letters if letter["To"] == bob.email]
    assert second["In-Reply-To"].strip() == first["Message-ID"].strip()
    assert first["References"].split()[0] in second["References"]
    del second[sending.KEY_HEADER]
    receive(report(STANDARD, second, GONE))
    assert is_marked(bob)
    assert Letter.objects.get(entry__kind="message", entry__recipient=bob).state != "sent"


def test_held_letters_go_out_whole_with_their_pictures_when_the_mark_lapses(
    game, relay, alice, bob, later
):
    relay.refusing[alice.email] = GONE
    give(alice, game)
    give(bob, game)
    send_message(bob, game.slug, "AUR", "hello")
    assert is_marked(alice)
    assert relay.tried.count(alice.email) == 1
    relay.refusing.clear()
    later(days=2)
    assert relay.subjects(alice.email) == []
    later(days=1, minutes=1)
    turn, message = [letter for letter in relay.letters if letter["To"] == alice.email]
    assert "turn 2 report" in turn["Subject"]
    assert "a message from BOR" in message["Subject"]
    assert {"text/html", "image/png"} <= {part.get_content_type() for part in turn.walk()}


def test_clearing_the_mark_sends_what_was_held(relay, alice):
    bouncing.mark_bouncing(alice.email)
    tell((alice, "The first letter"), (alice, "The second letter"))
    assert relay.connections == 0
    bouncing.clear_bouncing(alice.addresses.get())
    assert relay.subjects(alice.email) == ["The first letter", "The second letter"]


def test_letters_go_to_another_address_once_it_is_confirmed(relay, alice, later):
    relay.refusing[alice.email] = GONE
    tell((alice, "For Alice alone"))
    alice.addresses.create(address="alice@example.net", verified=True)
    later(seconds=10)
    assert relay.subjects("alice@example.net") == ["For Alice alone"]


def test_the_proof_of_an_address_goes_to_no_other(relay, alice, later):
    relay.refusing["typo@example.net"] = GONE
    alice.addresses.create(address="typo@example.net")
    later(days=4)
    assert relay.tried == ["typo@example.net"]


@pytest.mark.lengthy
def test_a_mailbox_that_is_dead_for_months_causes_one_alert_and_no_flood(relay, alice, later):
    tell((alice, "The first letter"))
    sent = []
    for _ in range(20):
        sent.append(len(relay.letters))
        while relay.letters:
            receive(report(STANDARD, relay.letters.pop(), GONE))
        tell((alice, "Another letter"), (alice, "And one more"))
        later(days=3, minutes=1)
    assert set(sent[2:]) == {1}
    assert OutboxEntry.objects.filter(kind="bounce").count() == 1
    later(minutes=31)
    assert 10 < len(relay.letters) <= bouncing.MAX_RELEASED


def test_a_mark_that_an_older_version_made_lapses(alice, later):
    alice.addresses.update(bounced_at=timezone.now() - timedelta(days=90))
    later(seconds=10)
    assert not is_marked(alice)


def test_a_sent_letter_is_kept_whole_only_while_it_may_come_back(relay, alice, later):
    tell((alice, "For Alice alone"))
    later(days=retries.KEPT_WHOLE_FOR.days + 1)
    assert Letter.objects.get().html == ""
    assert "Words." in Letter.objects.get().text


@pytest.mark.lengthy
def test_a_damaged_report_is_no_bounce(db):
    nested = b"".join(
        b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(2000)
    )
    for raw in (b"", b"\xff\x00" * 999, b"Content-Type: message/delivery-status\n\n\xff", nested):
        assert not take_bounce(raw)
