"""What a mail is trusted with: old tokens, forged senders, and commands that must be confirmed."""

import pytest
from django.core import mail

from campaign.moderation import seats
from campaign.services import lobby
from campaign.services.messages import messages_for, send_message
from campaign.services.orders import saved_orders
from mailroom import invitations
from mailroom.inbound.receiving import receive
from mailroom.models import IncomingMail
from players.accounts import create_player
from players.models import User
from rulebook.strategy.options import CampaignOptions
from tactical.services.access import side_for
from tests.campaign.table import fresh, give
from tests.mailroom.post import compose, last_to, letters_to, reply_to, words
from tests.tactical.arena import say, to_turn_one

EVADE = "TACTICS ALL EVADE"
HAND_OVER = 'AWAY FOR 14 DAYS WITH "stranger"'
RESIGN = 'RESIGN "Test"'


@pytest.fixture
def report(game, alice):
    return last_to(alice, "turn 1 report")


def fate():
    return IncomingMail.objects.latest("pk").fate


def seat(game):
    return game.factions.get(tag="AUR").seat


def play(game, *players, turns=1):
    for _ in range(turns):
        for player in players:
            give(player, game)


@pytest.mark.parametrize("command", [HAND_OVER, RESIGN])
def test_a_seat_is_given_up_only_by_a_reply_to_a_fresh_letter(
    game, alice, stranger, report, command
):
    reply_to(report, command)
    question = last_to(alice)
    assert f"please confirm {command}" in question.subject
    assert question.reply_to != report.reply_to
    reply_to(report, "CONFIRM")
    assert seat(game).user == alice
    assert not seat(game).is_computer

    reply_to(question, "Hello,\nConfirm.\nIf you are not the intended recipient, delete this.")
    assert seat(game).user == stranger or seat(game).is_computer
    reply_to(question, "CONFIRM")
    assert "confirmed that already" in words(last_to(alice))


@pytest.mark.parametrize(
    "reply",
    ["No", "", "Do not confirm", "Confirm?", "Yes, but not yet", "Yes, that mail was forged"],
)
def test_only_a_yes_confirms(game, alice, report, reply):
    reply_to(report, RESIGN)
    reply_to(last_to(alice), reply)
    assert not seat(game).is_computer
    reply_to(last_to(alice), "yes please")
    assert seat(game).is_computer


def test_an_out_of_office_reply_confirms_nothing(game, alice, report):
    reply_to(report, RESIGN)
    reply_to(last_to(alice), "Yes, I am away", Auto_Submitted="auto-replied")
    assert not seat(game).is_computer


def test_a_question_lapses_in_a_week(game, alice, report, later):
    reply_to(report, RESIGN)
    question = last_to(alice)
    later(days=7, minutes=1)
    reply_to(question, "CONFIRM")
    assert fate() == "expired"
    assert not seat(game).is_computer


def test_the_rest_of_the_mail_does_not_wait_and_is_not_undone(game, alice, stranger, report):
    reply_to(report, f"{EVADE}\n{HAND_OVER}\nREADY")
    assert "Not yet carried out" in words(last_to(alice, "Re: "))
    assert saved_orders(alice, game.slug).ready
    reply_to(last_to(alice, "please confirm"), "CONFIRM")
    assert saved_orders(stranger, game.slug).text == EVADE


def test_a_command_that_would_be_refused_is_not_asked_about(game, alice, report):
    reply_to(report, 'AWAY FOR 14 DAYS WITH "nobody"')
    assert 'There is no player called "nobody"' in words(last_to(alice))
    assert not alice.questions.exists()


def test_a_command_that_only_the_rest_of_its_mail_allows_is_still_not_carried_out(
    game, alice, stranger, report
):
    reply_to(report, "AWAY FOR 3 DAYS")
    reply_to(report, f"BACK\n{HAND_OVER}")
    assert seat(game).user == alice


def test_a_vote_to_end_counts_only_in_its_own_turn(game, alice, bob, report):
    reply_to(report, "VOTE END")
    question = last_to(alice)
    play(game, alice, bob)
    reply_to(question, "CONFIRM")
    assert fate() == "late"
    assert not game.factions.get(tag="AUR").voting_to_end


def test_a_reply_to_a_message_cannot_give_the_seat_away_either(game, alice, bob, stranger):
    send_message(bob, game.slug, "AUR", "hello")
    reply_to(last_to(alice), HAND_OVER)
    assert seat(game).user == alice
    reply_to(last_to(alice, "please confirm"), "CONFIRM")
    assert seat(game).user == stranger


def test_the_inbox_does_not_show_how_to_answer_a_question(game, alice, report, client_for):
    reply_to(report, RESIGN)
    page = client_for(alice).get("/mail/").content.decode()
    assert "please confirm" in page
    assert last_to(alice).reply_to[0] not in page


def test_a_token_expires_after_the_turn_that_follows_its_own(game, alice, bob, report):
    send_message(bob, game.slug, "AUR", "hello")
    message = last_to(alice)
    play(game, alice, bob, turns=2)
    for old in (report, message):
        reply_to(old, f'TELL BOR "I surrender"\n{RESIGN}')
        assert fate() == "expired"
    assert len(messages_for(bob, game.slug)) == 1
    assert not alice.questions.exists()

    reply_to(last_to(alice), EVADE)
    assert saved_orders(alice, game.slug).text == EVADE


def test_an_old_invitation_does_not_take_back_a_seat(moderator, bob):
    campaign = lobby.create_campaign(moderator, "By Post", CampaignOptions(), play=False)
    tag = invitations.invite(moderator, campaign.slug, "guest@example.net").tag
    guest = User.objects.get(email="guest@example.net")
    invitation = last_to(guest)
    reply_to(invitation, "JOIN")
    lobby.add_seat(moderator, campaign.slug, player=bob)
    lobby.start_campaign(moderator, campaign.slug)
    seats.replace_player(moderator, campaign.slug, tag)
    reply_to(invitation, "JOIN")
    assert campaign.factions.get(tag=tag).seat.is_open


@pytest.mark.parametrize(
    "results",
    [
        ["mx.example.org; spf=pass; dmarc=fail (p=NONE sp=NONE dis=NONE) header.from=example.org"],
        ["spf=fail (sender IP is 192.0.2.1) smtp.mailfrom=x;DMARC=Fail action=none"],
        ["mx.example.org; dkim=none", "mx.example.org; dmarc=fail", "forged; dmarc=pass"],
    ],
)
def test_mail_that_fails_dmarc_is_not_obeyed_and_its_player_is_told(game, alice, report, results):
    forged = compose(alice.email, "turns@example.org", report.subject, EVADE)
    for result in results:
        forged["Authentication-Results"] = result
    receive(forged.as_bytes())
    assert saved_orders(alice, game.slug).text == ""
    assert "failed DMARC" in words(last_to(alice))


def test_what_an_earlier_hop_found_is_no_failure(game, alice, report):
    result = "mx.example.org; arc=pass (i=1 spf=pass dmarc=fail); dmarc=pass"
    reply_to(report, EVADE, Authentication_Results=result)
    assert saved_orders(alice, game.slug).text == EVADE


def test_forgeries_earn_few_answers_and_use_up_none_of_the_player_s_own(
    game, alice, report, monkeypatch
):
    monkeypatch.setattr("mailroom.inbound.handling.MAX_PER_HOUR", 3)
    mail.outbox.clear()
    for _ in range(5):
        reply_to(report, EVADE, Authentication_Results="mx; dmarc=fail")
    assert len(letters_to(alice)) == 3
    reply_to(report, EVADE)
    assert fate() == "accepted"
    assert fresh(game).turn == 1


def test_a_proxy_is_named_only_on_confirmation(alice, bob, stranger, later):
    slug = to_turn_one(alice, bob)
    later(minutes=6)
    reply_to(last_to(alice, "turn 1"), "PROXY stranger")
    assert side_for(alice, slug).proxy is None
    reply_to(last_to(alice, "please confirm"), "CONFIRM")
    assert side_for(alice, slug).proxy == stranger


def test_a_battle_s_token_expires_once_two_more_have_followed(alice, bob, later):
    slug = to_turn_one(alice, bob)
    later(minutes=6)
    first = last_to(alice, "turn 1")
    for _ in range(2):
        say(alice, slug)
        say(bob, slug)
        later(minutes=6)
    reply_to(first, "FIGHT AUTO")
    assert fate() == "expired"
    assert side_for(alice, slug).commands
    reply_to(last_to(alice), "FIGHT AUTO")
    assert not side_for(alice, slug).commands


def test_orders_that_come_with_a_confirmation_are_named_as_unread(game, alice, report):
    reply_to(report, "VOTE END\nREADY")
    reply_to(last_to(alice), f"CONFIRM\n{EVADE}")
    assert "You are ready." in last_to(alice).body
    assert game.factions.get(tag="AUR").voting_to_end
    assert f"* {EVADE}" in last_to(alice).body


def test_an_order_that_was_not_read_is_named_beside_a_question(game, alice, report):
    reply_to(report, f"{RESIGN}\n--\n{EVADE}")
    assert EVADE in last_to(alice, "Re: ").body


@pytest.mark.parametrize(("days", "results"), [(8, "mx; dmarc=none"), (0, "mx; dmarc=fail")])
def test_an_old_letter_or_a_forged_report_cannot_stop_a_player_s_mail(
    game, alice, report, later, days, results
):
    later(days=days)
    receive(
        f"From: MAILER-DAEMON@example.org\nAuthentication-Results: {results}\n\n"
        f"Final-Recipient: rfc822; {alice.email}\nAction: failed\nStatus: 5.1.1\n\n"
        f"Message-ID: {report.extra_headers['Message-ID']}\n".encode()
    )
    assert fate() == "automatic"
    assert alice.addresses.get().bounced_at is None


def test_a_seat_is_not_left_with_someone_who_was_invited_and_never_came(game, alice, report):
    create_player("cara", "cara@example.net")
    reply_to(report, 'AWAY FOR 14 DAYS WITH "cara"')
    assert "never joined" in words(last_to(alice))
