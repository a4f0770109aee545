import re
import smtplib
from email import message_from_bytes, policy
from importlib import import_module

import pytest
from django.core import mail
from django.db.migrations.loader import MigrationLoader

from campaign.moderation import seats
from campaign.services import lobby
from campaign.services.messages import send_message
from campaign.services.orders import check_orders
from mailroom import invitations, preferences
from mailroom.models import Letter
from players.models import User
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import fresh, give, start
from tests.mailroom.post import last_to, letters_to, reply_to, template_in, words
from tests.support.cast import PASSWORD


def next_turn(game, *players):
    for player in players:
        give(player, game)


def test_a_report_has_plain_text_and_html_with_an_inline_picture(game, alice):
    report = message_from_bytes(last_to(alice).message().as_bytes(), policy=policy.default)
    text, html = (report.get_body([kind]).get_content() for kind in ("plain", "html"))
    [picture] = [part for part in report.walk() if part.get_content_type() == "image/png"]
    assert picture.get_content().startswith(b"\x89PNG")
    assert f'src="cid:{picture["Content-ID"][1:-1]}"' in html
    assert all(len(line) <= 72 or line.startswith("http") for line in text.splitlines())
    assert "First Fleet" in text[text.index("Your fleets") :]
    assert report["Auto-Submitted"] == "auto-generated"


def test_a_reports_template_is_orders_that_the_server_takes(game, alice):
    answer = check_orders(alice, game.slug, 1, template_in(last_to(alice).body))
    assert not answer.problems
    assert any(fleet.ends != fleet.hex for fleet in answer.forecast.fleets)


def test_names_and_messages_stay_text(moderator, alice, bob):
    campaign = lobby.create_campaign(alice, "<b>War</b>\nBcc: x@example.net", CampaignOptions())
    lobby.add_seat(alice, campaign.slug, player=bob)
    lobby.start_campaign(alice, campaign.slug)
    send_message(alice, campaign.slug, "BOR", "<script>x</script>\nSCRAP ALL")
    letter = last_to(bob)
    assert letter.message()["Bcc"] is None
    assert "<script>" not in letter.alternatives[0].content
    assert "\n| SCRAP ALL\n" in letter.body


def test_letters_about_one_turn_share_a_thread(game, alice, bob):
    send_message(alice, game.slug, "BOR", "hello")
    report, message = letters_to(bob)[-2:]
    assert message.extra_headers["In-Reply-To"] == report.extra_headers["Message-ID"]


def test_with_no_mail_server_letters_are_kept_in_the_inbox(
    settings, moderator, alice, bob, client_for
):
    settings.MAIL_IS_SET_UP = False
    start(moderator, [alice, bob])
    assert mail.outbox == []
    assert "turn 0 report for AUR" in client_for(alice).get("/mail/").content.decode()
    assert "for AUR" not in client_for(bob).get("/mail/").content.decode()


def test_the_inbox_never_shows_the_proof_of_an_address(alice, client_for):
    client = client_for(alice)
    client.post("/mail/settings/", {"address": "Someone@Example.net", "password": PASSWORD})
    [proof] = [letter for letter in mail.outbox if letter.to == ["someone@example.net"]]
    link = re.search(r"/mail/verify/\S+", proof.body)[0]
    assert link not in client.get("/mail/").content.decode()
    client.get(link)
    assert not alice.addresses.get(address="someone@example.net").verified
    client.post(link)
    assert alice.addresses.get(address="someone@example.net").verified


def test_failed_sending_is_retried_with_backoff(game, alice, bob, monkeypatch, later):
    def down(message):
        raise ConnectionRefusedError

    with monkeypatch.context() as outage:
        outage.setattr(mail.EmailMessage, "send", down)
        next_turn(game, alice, bob)
        for _ in range(10):
            later(seconds=5)
    # Tries at 0, 5, 15 and 35 seconds.
    assert {letter.attempts for letter in Letter.objects.filter(state="queued")} == {4}
    later(seconds=30)
    assert "turn 2 report" in last_to(alice).subject


def test_an_address_refused_for_good_is_marked(game, alice, bob, monkeypatch):
    send = mail.EmailMessage.send

    def refuse_alice(message):
        if message.to == [alice.email]:
            raise smtplib.SMTPRecipientsRefused({alice.email: (550, b"5.1.1 No such user")})
        return send(message)

    monkeypatch.setattr(mail.EmailMessage, "send", refuse_alice)
    next_turn(game, alice, bob)
    assert alice.addresses.get().bounced_at is not None
    assert "turn 2 report" in last_to(bob).subject


def test_one_click_unsubscribes_from_that_campaign_but_a_scanner_s_visit_does_not(
    game, alice, bob, client
):
    link = last_to(alice).extra_headers["List-Unsubscribe"][1:-1]
    client.get(link)
    assert preferences.level_for(alice, game) == "everything"
    client.post(link, {"List-Unsubscribe": "One-Click"})
    report, mail.outbox[:] = last_to(alice, "report"), []
    reply_to(report, "READY")
    give(bob, game)
    assert [letter.subject[:3] for letter in letters_to(alice)] == ["Re:"]


@pytest.mark.parametrize(("level", "sent"), [("everything", 2), ("reports", 1), ("digest", 0)])
def test_each_level_of_notice(game, alice, bob, level, sent):
    preferences.set_level(alice, game, level)
    mail.outbox.clear()
    send_message(bob, game.slug, "ALL", "hello")
    next_turn(game, alice, bob)
    assert len(letters_to(alice)) == sent


def test_a_digest_comes_once_a_day_and_can_be_answered(game, alice, bob, later):
    preferences.set_level(alice, game, "digest")
    mail.outbox.clear()
    send_message(bob, game.slug, "ALL", "hello")
    next_turn(game, alice, bob)
    later(hours=25)
    later(hours=1)
    [digest] = letters_to(alice)
    assert "| hello" in digest.body
    reply_to(digest, template_in(digest.body))
    assert "You are ready" in words(last_to(alice))


def test_reminders_come_when_i_am_last_and_a_day_before_the_deadline(game, alice, bob, later):
    give(bob, game)
    mail.outbox.clear()
    for wait in ({"seconds": 10}, {"minutes": 6}, {"days": 5}, {"days": 1}, {"hours": 1}):
        later(**wait)
    first, second = map(words, mail.outbox)
    assert ("Everyone else is ready" in first, "Time is running short" in second) == (True, True)


def test_a_guest_with_no_account_joins_buys_a_fleet_and_wins_by_mail(alice):
    campaign = lobby.create_campaign(alice, "By Post", CampaignOptions(starting_rp=300))
    invitations.invite(alice, campaign.slug, "Guest@Example.net")
    guest = User.objects.get(email="guest@example.net")
    reply_to(last_to(guest), "Sounds fun!")
    assert "reply with JOIN" in words(last_to(guest))
    reply_to(last_to(guest), 'Gladly.\njoin as "Les Étoiles" tag fse navy aldermark')
    assert "as Les Étoiles (FSE)" in words(last_to(guest))

    lobby.start_campaign(alice, campaign.slug)
    reply_to(last_to(guest), template_in(last_to(guest).body))
    give(alice, campaign)
    give(alice, campaign, 'RESIGN "By Post"')
    reply_to(last_to(guest, "turn 1 report"), "READY")
    assert fresh(campaign).phase == "ended"
    assert "Victory is yours. Les Étoiles wins" in words(last_to(guest, "the result"))


@pytest.mark.parametrize("unseat", [seats.replace_player, seats.seat_computer])
def test_a_player_who_loses_their_seat_is_told(game, moderator, alice, bob, unseat):
    to_bob = len(letters_to(bob))
    unseat(moderator, game.slug, "AUR")
    assert "has taken back the seat of AUR" in words(last_to(alice))
    assert len(letters_to(bob)) == to_bob + 1
    assert "AUR" in last_to(bob).subject


def test_letters_that_0_1_0_queued_for_one_address_stay_with_it(game, alice):
    reply_to(last_to(alice), "STATUS")
    Letter.objects.update(pinned=False)
    name = "0002_retries_and_bounces"
    models_then = MigrationLoader(None).project_state(("mailroom", name)).apps
    import_module(f"mailroom.migrations.{name}").pin_letters(models_then, None)
    assert Letter.objects.get(pinned=True).entry.kind == "receipt"
