"""Changing, adding and removing addresses, and how much mail goes to them."""

import re

import pytest
from django.core import mail
from django.test import Client

from campaign.services.messages import send_message
from mailroom import addresses, preferences
from mailroom.bouncing import mark_bouncing
from players.accounts import create_player
from players.models import User
from tests.campaign.table import start
from tests.mailroom.post import last_to, letters_to, words
from tests.support.cast import PASSWORD
from tests.support.snapshots import snapshotted

pytestmark = pytest.mark.usefixtures("db", "with_mail")

ONE_CLICK = {"List-Unsubscribe": "One-Click"}


def change(client, address, password=PASSWORD):
    return client.post("/account/", {"email": address, "time_zone": "UTC", "password": password})


def add(client, address, password=PASSWORD):
    return client.post("/mail/settings/", {"address": address, "password": password})


def sign_up(address, name="newcomer"):
    return Client().post("/sign-up/", {"username": name, "email": address, "password": PASSWORD})


@pytest.fixture
@snapshotted
def game(moderator, alice, bob):
    return start(moderator, [alice, bob], starting_rp=300)


@pytest.mark.parametrize("door", [change, add])
def test_a_new_address_needs_the_password_and_the_old_one_is_told(door, client_for, alice):
    client = client_for(alice)
    assert "errorlist" in door(client, "new@example.org", "").text
    assert "not your password" in door(client, "new@example.org", "guess").text
    assert alice.addresses.count() == 1
    for _ in range(2):
        assert door(client, "new@example.org").status_code == 302
    [told] = letters_to(alice)
    assert "new@example.org" in words(told)


def test_the_time_zone_needs_no_password(client_for, alice):
    client_for(alice).post("/account/", {"email": "ALICE@example.org", "time_zone": "Asia/Tokyo"})
    assert User.objects.get().time_zone == "Asia/Tokyo"
    assert mail.outbox == []


def test_a_borrowed_browser_gets_only_five_guesses(client_for, alice):
    client = client_for(alice)
    for door in (change, add, change, add, change):
        door(client, "new@example.org", "guess")
    assert change(client, "new@example.org").status_code == 429
    assert alice.addresses.count() == 1


@pytest.mark.parametrize("door", [change, add])
def test_a_guest_is_sent_to_set_a_password_first(door, client_for):
    client = client_for(create_player("guest", "guest@example.org", verified=True))
    assert "no password yet" in door(client, "new@example.org", "anything").text
    assert "Send the link" in client.get("/account/password/").text


def test_another_player_s_address_is_refused_at_every_door_and_they_are_told_once(
    client_for, alice, bob
):
    client = client_for(alice)
    for answer in (change(client, "BOB@example.org"), add(client, bob.email), sign_up(bob.email)):
        assert "belongs to another account" in answer.text
    assert list(User.objects.filter(addresses__address=bob.email)) == [bob]
    assert [letter.subject for letter in mail.outbox] == ["Someone tried to use your address"]


def test_sign_up_is_no_cheap_way_to_list_the_players(alice, bob, later):
    assert "another account" not in sign_up(bob.email, name="alice").text
    for _ in range(5):
        sign_up(bob.email)
    for address in (alice.email, "nobody@example.org"):
        assert "Wait an hour" in sign_up(address).text
    later(hours=1)
    assert sign_up("nobody@example.org").status_code == 302


def test_many_sign_ups_cannot_flood_one_address():
    for number in range(12):
        assert sign_up("victim@example.org", f"name{number}").status_code == 302
    assert len(mail.outbox) == 10


def test_a_removed_address_is_told(client_for, alice):
    work = alice.addresses.create(address="work@example.org", verified=True)
    client_for(alice).post(f"/mail/addresses/{work.pk}/", {"remove": ""})
    assert ["work@example.org"] in [letter.to for letter in mail.outbox]


def test_the_old_address_is_told_of_an_administrator_s_change(client_for, alice, moderator):
    User.objects.filter(pk=moderator.pk).update(is_staff=True, is_superuser=True)
    form = {"username": "alice", "email": "new@example.org", "time_zone": "UTC", "is_active": "on"}
    form |= {"addresses-TOTAL_FORMS": 0, "addresses-INITIAL_FORMS": 0}
    client_for(moderator).post(f"/admin/players/user/{alice.pk}/change/", form)
    assert "to new@example.org" in words(last_to(alice))


@pytest.mark.parametrize("way", ["button", "proof"])
def test_a_bouncing_address_is_tried_again_with_what_was_held(
    way, game, alice, bob, client_for, later
):
    mark_bouncing(alice.email)
    send_message(bob, game.slug, "AUR", "Parley?")
    client, address = client_for(alice), alice.addresses.get()
    assert "Try again now" in client.get("/mail/settings/").text
    if way == "button":
        client.post(f"/mail/addresses/{address.pk}/", {"retry": ""})
    else:
        addresses.verify(address)
    later(seconds=10)
    assert "Parley?" in last_to(alice).body


def unsubscribe_link(letter):
    return letter.extra_headers["List-Unsubscribe"][1:-1]


def test_a_forwarded_link_silences_a_player_only_with_notice_and_only_once(game, alice, client):
    forwarded = unsubscribe_link(last_to(alice))
    assert client.post(forwarded, ONE_CLICK).status_code == 200
    told = last_to(alice, "Your mail about Test")
    way_back = re.search(r"/mail/unsubscribe/\S+", told.body)[0]
    for _ in range(2):
        assert client.post(way_back, {"level": "everything"}).status_code == 200
    assert client.post(forwarded, ONE_CLICK).status_code == 409
    assert preferences.level_for(alice, game) == "everything"


def test_after_that_a_new_letter_s_one_click_works(game, alice, bob, client, client_for):
    forwarded = unsubscribe_link(last_to(alice))
    client.post(forwarded, ONE_CLICK)
    client_for(alice).post("/mail/notices/", {game.slug: "everything"})
    assert client.post(forwarded, ONE_CLICK).status_code == 409
    send_message(bob, game.slug, "AUR", "Parley?")
    client.post(unsubscribe_link(last_to(alice)), ONE_CLICK)
    assert preferences.level_for(alice, game) == "none"


def test_a_player_s_own_choices_end_no_link(game, alice, client):
    for level in ("digest", "everything"):
        preferences.set_level(alice, game, level)
    client.post(unsubscribe_link(last_to(alice)), ONE_CLICK)
    assert preferences.level_for(alice, game) == "none"


def test_a_forwarded_link_cannot_flood_its_player(game, alice, client):
    forwarded = unsubscribe_link(last_to(alice))
    mail.outbox.clear()
    for level in ["reports", "digest", "none", "none", "everything"] * 4:
        client.post(forwarded, {"level": level})
    assert len(mail.outbox) == 4


def test_a_deleted_campaign_s_link_stops_no_other_mail(game, alice, client):
    link = unsubscribe_link(last_to(alice))
    game.delete()
    assert client.post(link, ONE_CLICK).status_code == 404
    assert preferences.level_for(alice, None) == "everything"
