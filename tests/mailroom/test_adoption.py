"""Replies with a good token, from an address that is not yet the player's."""

import pytest
from django.core import mail

from campaign.services import lobby
from campaign.services.orders import saved_orders
from mailroom import addresses, invitations
from mailroom.models import IncomingMail
from players.models import User
from rulebook.strategy.options import CampaignOptions
from tests.mailroom.post import last_to, letters_to, reply_to, words

EVADE = "TACTICS ALL EVADE"
WORK = "alice@work.example.net"


@pytest.fixture
def report(game, alice):
    letter = last_to(alice, "turn 1 report")
    mail.outbox.clear()
    return letter


def saved(player, game):
    return saved_orders(player, game.slug).text


@pytest.mark.parametrize("confirming_from", ["alice@example.org", WORK])
def test_one_reply_adopts_the_address_and_its_orders(game, alice, report, confirming_from):
    reply_to(report, EVADE, From=f"Alice <{WORK}>")
    reply_to(report, "ALSO\nHOLD ALL", From=WORK)
    [question] = mail.outbox
    assert question.to == [alice.email]
    assert WORK in question.body
    assert f"| {EVADE}" in question.body
    assert saved(alice, game) == ""

    reply_to(question, "CONFIRM", From=confirming_from)
    assert saved(alice, game) == f"{EVADE}\nHOLD ALL"
    assert mail.outbox[-1].to == [WORK]
    reply_to(mail.outbox[-1], "ALSO\nREADY")
    assert saved_orders(alice, game.slug).ready


def test_the_sender_cannot_confirm_with_the_token_that_they_have(game, alice, report):
    reply_to(report, EVADE, From=WORK)
    reply_to(report, "CONFIRM", From=WORK)
    assert saved(alice, game) == ""
    assert [letter.to for letter in mail.outbox] == [[alice.email]]


def test_an_adopted_address_is_not_trusted_with_the_seat_or_the_account(
    game, alice, report, client
):
    reply_to(report, EVADE, From=WORK)
    reply_to(last_to(alice), "CONFIRM")
    mail.outbox.clear()
    reply_to(report, 'RESIGN "Test"', From=WORK)
    client.post("/reset/", {"email": WORK})
    assert [letter.to for letter in mail.outbox] == [[alice.email]]


def test_another_player_s_address_is_never_adopted_but_the_player_is_told(game, alice, bob, report):
    reply_to(report, EVADE, From=bob.email)
    assert "does not give orders for alice" in words(last_to(alice))
    assert not alice.questions.exists()
    assert letters_to(bob) == []


def test_a_name_that_looks_like_the_address_is_not_the_address(game, alice, report):
    reply_to(report, EVADE, From='"alice@example.org" <mallory@example.net>')
    assert saved(alice, game) == ""
    assert "came from mallory@example.net" in words(last_to(alice))


def test_a_leaked_token_cannot_flood_the_player_or_the_database(game, alice, report, later):
    later(seconds=0)  # The clock stands still, so that it is all within one hour.
    for number in range(5):
        reply_to(report, EVADE, From=f"mallory{number}@example.net")
    for _ in range(19):
        reply_to(report, EVADE, From="mallory0@example.net")
    assert alice.questions.count() == 3
    assert "mallory3@example.net, and was not read" in words(mail.outbox[3])
    assert len(mail.outbox) == 4
    assert IncomingMail.objects.exclude(raw=b"").count() == 20


def test_mail_that_nobody_claims_is_discarded(game, alice, report, later):
    reply_to(report, EVADE, From=WORK)
    later(days=8, minutes=1)
    assert bytes(IncomingMail.objects.get().raw) == b""


def test_with_no_room_for_the_address_the_question_stays_open(game, alice, report, monkeypatch):
    reply_to(report, EVADE, From=WORK)
    with monkeypatch.context() as full:
        full.setattr("mailroom.inbound.adoption.MAX_ADDRESSES", 1)
        reply_to(last_to(alice), "CONFIRM")
    assert "Remove one" in words(last_to(alice))
    reply_to(last_to(alice), "CONFIRM")
    assert saved(alice, game) == EVADE


def test_removing_the_address_undoes_it(game, alice, report):
    reply_to(report, "STATUS", From=WORK)
    question = last_to(alice)
    reply_to(question, "CONFIRM")
    addresses.remove_address(alice, alice.addresses.get(address=WORK).pk)
    reply_to(question, "CONFIRM")
    reply_to(report, EVADE, From=WORK)
    assert saved(alice, game) == ""


@pytest.mark.parametrize("confirming_from", ["guest@example.net", WORK])
def test_a_guest_whose_invitation_was_forwarded_can_join(moderator, confirming_from):
    campaign = lobby.create_campaign(moderator, "By Post", CampaignOptions())
    invitations.invite(moderator, campaign.slug, "guest@example.net")
    guest = User.objects.get(email="guest@example.net")
    reply_to(last_to(guest), "JOIN", From=WORK)
    reply_to(last_to(guest, "another address"), "CONFIRM", From=confirming_from)
    assert campaign.factions.filter(seat__user=guest).exists()
    assert [each.address for each in guest.addresses.filter(verified=True)] == [guest.email]


def test_adopting_an_address_does_not_catch_its_owner_s_invitations(moderator):
    campaign = lobby.create_campaign(moderator, "By Post", CampaignOptions())
    invitations.invite(moderator, campaign.slug, "guest@example.net")
    guest = User.objects.get(email="guest@example.net")
    reply_to(last_to(guest), "JOIN", From=WORK)
    reply_to(last_to(guest, "another address"), "CONFIRM")

    other = lobby.create_campaign(moderator, "Another", CampaignOptions())
    faction = invitations.invite(moderator, other.slug, WORK)
    reply_to(mail.outbox[-1], "JOIN")
    assert other.factions.get(pk=faction.pk).seat.user.email == WORK
