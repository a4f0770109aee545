import re
from datetime import timedelta
from email.utils import format_datetime

import pytest
from django.core import mail
from django.utils import timezone

from campaign.services.messages import messages_for
from campaign.services.orders import saved_orders
from mailroom.inbound import handling
from mailroom.inbound.receiving import receive
from mailroom.models import IncomingMail
from players.replies import revoke_reply_tokens
from tests.campaign.table import fresh, give, url
from tests.mailroom.post import compose, last_to, letters_to, reply_to, template_in, words

EVADE = "TACTICS ALL EVADE"


@pytest.fixture
def report(game, alice):
    return last_to(alice, "turn 1 report")


def saved(player, game):
    return saved_orders(player, game.slug).text


def fate():
    return IncomingMail.objects.latest("pk").fate


def ago(**span):
    return format_datetime(timezone.now() - timedelta(**span))


def test_the_template_is_a_legal_set_of_orders(game, alice, bob, report):
    reply_to(report, template_in(report.body))
    assert "You are ready." in words(last_to(alice))
    assert "We wait for BOR." in words(last_to(alice))
    reply_to(last_to(bob, "turn 1 report"), "Ready")
    assert fresh(game).turn == 2


def test_a_receipt_gives_what_was_dropped_understood_and_wrong(game, alice, report):
    reply_to(report, EVADE)
    sent = reply_to(report, 'Hello!\nhold all\nHOLD "Frist Fleet"\nREADY')
    receipt = last_to(alice)
    text = words(receipt)
    assert text.index("Dropped, since this mail replaces your earlier orders") < text.index(EVADE)
    assert 'line 3: no fleet "Frist Fleet". Did you mean "First Fleet"?' in text
    assert "HOLD ALL" in text
    assert "NOT ready" in text
    assert receipt.extra_headers["In-Reply-To"].encode() in sent
    assert receipt.extra_headers["Auto-Submitted"] == "auto-replied"


@pytest.mark.parametrize("opening", ["STATUS", "ALSO"])
def test_a_receipt_quotes_each_problem_from_its_own_text(game, alice, report, opening):
    reply_to(report, f"{EVADE}\nHOLD ALL\nHOLD Frist")
    reply_to(report, f'{opening}\nTELL XYZ "hello"')
    text = words(last_to(alice))
    assert re.search(r'\* line 2: [^*]*XYZ[^*]* \(you wrote: TELL XYZ "hello"\)', text)
    assert re.search(r"\* in your saved orders, line 3: [^*]* \(you wrote: HOLD Frist\)", text)
    assert "HOLD ALL" in text  # It is line 2 of the saved orders, and sound.


def test_the_api_s_reply_address_is_the_report_s(game, alice, report, api_for):
    assert [api_for(alice).get(url(game, "view/")).json()["reply_address"]] == report.reply_to


def test_the_subject_serves_where_the_plus_address_is_lost(game, alice, report):
    receive(compose(alice.email.upper(), "turns@example.org", report.subject, EVADE).as_bytes())
    assert saved(alice, game) == EVADE


def test_a_mail_is_acted_on_once_however_it_comes(game, alice, bob, report):
    raw = reply_to(report, 'TELL BOR "hello"')
    answered = len(letters_to(alice))
    receive(b"Received: by another route\n" + raw, ["turns@example.org"])
    assert (len(messages_for(bob, game.slug)), len(letters_to(alice))) == (1, answered)


def test_a_delayed_mail_does_not_overwrite_a_newer_one(game, alice, report):
    reply_to(report, EVADE, Date=ago(minutes=10))
    reply_to(report, "HOLD ALL", Date=ago(minutes=11))
    assert (saved(alice, game), fate()) == (EVADE, "overtaken")
    reply_to(report, "HOLD ALL", Date=ago(minutes=9))
    assert saved(alice, game) == "HOLD ALL"


def test_a_delayed_mail_does_not_overwrite_orders_from_the_site(game, alice, report):
    give(alice, game, EVADE, ready=False)
    reply_to(report, "HOLD ALL", Date=ago(minutes=5))
    assert saved(alice, game) == EVADE
    assert "written before the orders" in words(last_to(alice))


def test_late_orders_are_refused_but_a_late_message_is_sent(game, alice, bob, report):
    give(alice, game)
    give(bob, game)
    reply_to(report, EVADE)
    assert (saved(alice, game), fate()) == ("", "late")
    assert "for turn 1, and it is now turn 2" in words(last_to(alice))
    reply_to(report, 'TELL BOR "still here"')
    assert "| still here" in last_to(bob).body


@pytest.mark.parametrize(
    ("body", "cause"),
    [("Thanks!", "no orders in your mail"), ("x" * 70 + "\n" * 1 + "y\n" * 5_300_000, "10 MB")],
    ids=["chat", "oversized"],
)
def test_a_mail_that_cannot_be_used_is_refused_and_changes_nothing(
    game, alice, report, body, cause
):
    give(alice, game, EVADE)
    head = compose(alice.email, report.reply_to[0], "turn 1", "").as_bytes().split(b"\n\n")[0]
    receive(head + b"\n\n" + body.encode())
    assert cause in words(last_to(alice))
    assert (saved(alice, game), saved_orders(alice, game.slug).ready) == (EVADE, True)


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"From": "mallory@example.net", "To": "turns@example.org", "Subject": "Hi"}, "stranger"),
        ({"From": "alice@example.org, mallory@example.net"}, "stranger"),
        ({"Auto_Submitted": "auto-replied"}, "automatic"),
    ],
)
def test_strangers_and_machines_are_neither_obeyed_nor_answered(
    game, alice, report, headers, expected
):
    mail.outbox.clear()
    reply_to(report, EVADE, **headers)
    assert (saved(alice, game), fate(), mail.outbox) == ("", expected, [])
    assert bytes(IncomingMail.objects.get().raw) == b""


def test_an_unconfirmed_address_gives_no_orders_until_it_is_confirmed(game, alice, report):
    alice.addresses.create(address="work@example.net")
    verification = mail.outbox[-1]
    reply_to(report, EVADE, From="work@example.net")
    assert saved(alice, game) == ""
    reply_to(verification, "Yes, that is me")
    assert saved(alice, game) == EVADE


def test_a_revoked_token_is_refused_and_earns_only_a_few_answers(game, alice, report):
    revoke_reply_tokens(alice)
    mail.outbox.clear()
    for _ in range(5):
        reply_to(report, EVADE)
    assert (saved(alice, game), fate(), len(mail.outbox)) == ("", "no token", 3)


def test_each_sender_s_rate_is_limited(game, alice, bob, report, monkeypatch, later):
    monkeypatch.setattr(handling, "MAX_PER_HOUR", 3)
    for _ in range(4):
        reply_to(report, "STATUS")
    assert fate() == "too many"
    reply_to(last_to(bob, "turn 1 report"), "STATUS")
    assert fate() == "accepted"
    later(minutes=61)
    reply_to(report, "STATUS")
    assert fate() == "accepted"


def test_a_mail_that_has_been_obeyed_is_not_stored_any_longer(game, alice, report):
    reply_to(report, EVADE)
    assert saved(alice, game) == EVADE
    assert bytes(IncomingMail.objects.get().raw) == b""


def test_a_stored_mail_whose_task_was_lost_is_found_by_the_sweeper(
    game, alice, report, monkeypatch, later
):
    monkeypatch.setattr("mailroom.inbound.receiving.enqueue", lambda *args: None)
    reply_to(report, EVADE)
    assert fate() == "waiting"
    later(seconds=10)
    assert saved(alice, game) == EVADE


def test_a_bounce_marks_the_address_and_tells_the_moderator(game, alice, bob, moderator, report):
    notice = "From: MAILER-DAEMON@example.org\nMessage-ID: <{}@x>\n\nAction: {}\n"
    notice += f"Final-Recipient: rfc822; {alice.email}\nStatus: 5.1.1\n\n"
    quoted = report.message().as_bytes()
    receive(notice.format(1, "delayed").encode() + quoted)
    receive(notice.format(2, "failed").encode() + b"Message-ID: <" + b"0" * 32 + b"@example.org>")
    assert alice.addresses.get().bounced_at is None
    receive(notice.format(3, "failed").encode() + quoted)
    assert "Mail to alice is bouncing" in last_to(moderator).subject
    assert alice.outbox.get(kind="bounce").letter.state == "kept"

    before = len(letters_to(alice))
    give(alice, game)
    give(bob, game)
    assert len(letters_to(alice)) == before


def test_the_moderator_sees_each_mail_s_fate_and_not_its_content(
    game, alice, moderator, report, client_for, api_for
):
    reply_to(report, 'NAME "First Fleet" "Top Secret"')
    page = client_for(moderator).get(f"/campaigns/{game.slug}/mail/").content.decode()
    assert "Accepted" in page
    assert "Top Secret" not in page
    assert client_for(alice).get(f"/campaigns/{game.slug}/mail/").status_code == 403
    [entry] = api_for(moderator).get(url(game, "mail/")).json()
    assert entry == {"player": "alice", "fate": "accepted", "received_at": entry["received_at"]}


def test_a_receipt_names_orders_that_were_left_outside_the_block(game, alice, report):
    reply_to(report, f"{EVADE}\nORDERS\nHOLD ALL\nEND\nThanks")
    assert saved(alice, game) == "HOLD ALL"
    assert f"* {EVADE} Your orders" in words(last_to(alice))


def test_mail_is_handled_in_the_order_of_its_arrival(game, alice, report, monkeypatch):
    with monkeypatch.context() as held:
        held.setattr("mailroom.inbound.receiving.enqueue", lambda *job: None)
        reply_to(report, EVADE)
        reply_to(report, "ALSO\nHOLD ALL")
    handling.handle_waiting()
    assert saved(alice, game) == f"{EVADE}\nHOLD ALL"


def test_a_fault_of_the_servers_is_owned_up_to(game, alice, report, monkeypatch):
    monkeypatch.setattr("mailroom.inbound.handling.answer", lambda reply: 1 / 0)
    reply_to(report, EVADE)
    assert fate() == IncomingMail.Fate.FAULT
    assert "nothing has changed. The fault is the server's" in words(last_to(alice))


def test_nul_bytes_and_long_or_broken_headers_do_no_harm(game, alice, report):
    head = f"From: {alice.email}\nMessage-ID: <{'a' * 900}@x>\nDate: 1 Jan 99999 1:1\nSubject: "
    subject = b"a\0 =?utf-8?q?=0D=0ABcc:_z@example.org?= \xff" + b"b" * 5000
    receive(head.encode() + subject + b"\n\nHOLD\0 ALL", [report.reply_to[0], "a\0\udcff"])
    assert saved(alice, game) == "HOLD ALL"
    assert last_to(alice, "Re: a").message()["Bcc"] is None


def test_leave_is_taken_and_ended_by_mail(game, alice, stranger, report):
    reply_to(report, "Away for 14 days with stranger")
    reply_to(last_to(alice, "please confirm"), "CONFIRM")
    assert "on leave for 14 days" in words(last_to(alice))
    assert "turn 1 report for AUR" in last_to(stranger).subject
    reply_to(report, EVADE)
    assert "Your stand-in has your seat" in words(last_to(alice))
    reply_to(report, "Back\nready")
    assert "* ready" in last_to(alice).body
    reply_to(report, EVADE)
    assert saved(alice, game) == EVADE
