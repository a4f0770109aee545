from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from backbone.errors import Refused
from campaign.models import Campaign, Faction
from campaign.moderation import seats
from campaign.services.messages import messages_for, send_message, unread_count
from campaign.services.seats import end_leave, take_leave
from players.models import OutboxEntry
from tests.campaign.table import give, headlines, url
from tests.mailroom.conftest import mail_is_set_up, quick_pictures  # noqa: F401
from tests.mailroom.post import last_to, reply_to, words
from tests.support.forms import form_in


def unread(reader, game):
    return [each.text for each in messages_for(reader, game.slug) if each.unread]


def test_a_follow_up_goes_to_the_same_addressee(game, alice, client_for):
    client = client_for(alice)
    page = client.get(f"/campaigns/{game.slug}/diplomacy/?with=MODERATOR")
    for text in ("First", "Second"):
        form = form_in(page)
        page = client.post(form.action, form.filled({"text": text}), follow=True)
    assert [message.to for message in game.messages.all()] == ["MODERATOR", "MODERATOR"]


def test_a_refused_message_stays_in_its_box(game, alice, client_for):
    sent = {"to": "BOR", "text": "x" * 2001}
    page = client_for(alice).post(f"/campaigns/{game.slug}/diplomacy/", sent)
    assert form_in(page).values["text"] == [sent["text"]]
    assert form_in(page).values["to"] == ["BOR"]


def test_a_moderator_with_no_faction_has_unread_marks_for_each_conversation(
    game, moderator, alice, bob, client_for, api_for
):
    send_message(alice, game.slug, "MODERATOR", "From Alice")
    send_message(bob, game.slug, "MODERATOR", "From Bob")
    client = client_for(moderator)
    assert "2 new messages" in client.get("/").text
    assert "A message from BOR" in client.get(f"/campaigns/{game.slug}/desk/").text
    client.get(f"/campaigns/{game.slug}/diplomacy/?with=BOR")
    assert unread(moderator, game) == ["From Alice"]
    api_for(moderator).post(url(game, "conversations/AUR/read/"))
    assert headlines(moderator) == []


def test_a_newcomer_has_not_read_what_their_predecessor_had(
    game, moderator, alice, bob, stranger, api_for
):
    send_message(alice, game.slug, "BOR", "Peace?")
    api_for(bob).post(url(game, "messages/read/"))
    assert unread(bob, game) == []
    seats.replace_player(moderator, game.slug, "BOR", "stranger")
    assert unread(stranger, game) == ["Peace?"]


def test_a_player_back_from_leave_has_just_what_they_missed(game, alice, bob, stranger, api_for):
    send_message(alice, game.slug, "BOR", "Before")
    api_for(bob).post(url(game, "messages/read/"))
    take_leave(bob, game.slug, timezone.now() + timedelta(days=3), "stranger")
    send_message(alice, game.slug, "BOR", "During")
    end_leave(bob, game.slug)
    assert unread(bob, game) == ["During"]
    assert unread_count(stranger, game.slug) == 0


def test_a_moderator_who_plays_is_named_and_answers_as_moderator(
    game, alice, bob, client_for, api_for
):
    Campaign.objects.update(moderator=alice, blind=True)
    named = "moderator (alice, who plays AUR)"
    page = client_for(bob).get(f"/campaigns/{game.slug}/diplomacy/?with=MODERATOR")
    assert named in page.text
    assert named in give(bob, game, "TELL MODERATOR A ruling please", ready=None).notes[0]
    reply_to(last_to(alice, "a message from BOR"), "I think that it stands, old friend")
    assert named in words(last_to(bob))
    answer = api_for(bob).get(url(game, "messages/")).json()[-1]
    assert answer["conversation"] == "MODERATOR"
    assert answer["moderator_plays"] == "AUR"
    assert {each.conversation for each in messages_for(alice, game.slug)} == {"MODERATOR-BOR"}
    assert unread(alice, game) == []


def test_nobody_can_write_to_a_moderator_who_has_gone(game, alice):
    Campaign.objects.update(moderator=None)
    with pytest.raises(Refused, match="has no moderator"):
        send_message(alice, game.slug, "MODERATOR", "Hello?")


def test_messages_that_were_unread_in_0_1_0_stay_unread(game, alice, bob, monkeypatch):
    for text in ("Read", "Unread"):
        send_message(alice, game.slug, "BOR", text)
    OutboxEntry.objects.update(notice="", game="", unseen=False)
    monkeypatch.setattr(Faction, "messages_read", 1, raising=False)
    migration = import_module("campaign.migrations.0011_messages_as_notices")
    migration.flag_unread_messages(apps, None)
    assert unread(bob, game) == ["Unread"]
    assert headlines(bob) == ["A message from AUR."]
