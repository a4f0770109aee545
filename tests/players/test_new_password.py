"""What a new password ends, and how a player by mail goes on afterwards."""

from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.auth.management.commands import changepassword
from django.core import mail
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from campaign.services.messages import send_message
from campaign.services.seats import take_leave
from mailroom import addresses, preferences
from mailroom.models import IncomingMail
from players.accounts import create_player
from players.management.commands import administrator
from players.models import User
from players.resets import reset_link
from tactical.services.status import battle_status
from tests.campaign.table import start
from tests.mailroom.post import last_to, letters_to, reply_to, words
from tests.support.cast import PASSWORD
from tests.support.snapshots import snapshotted
from tests.tactical.arena import meet, say

pytestmark = pytest.mark.usefixtures("with_mail")

NEW = "full astern now"
TWICE = {"new_password1": NEW, "new_password2": NEW}


@pytest.fixture
@snapshotted
def game(moderator, alice, bob):
    return start(moderator, [alice, bob], starting_rp=300)


def is_obeyed(letter, text="STATUS"):
    reply_to(letter, text)
    return IncomingMail.objects.latest("pk").fate == "accepted"


def change(client, **more):
    return client.post("/account/password/", TWICE | {"old_password": PASSWORD} | more, follow=True)


def reset(player):
    client = Client()
    player.refresh_from_db()
    return client.post(client.get(reset_link(player, player.email)).url, TWICE, follow=True)


@pytest.mark.parametrize("way", ["page", "reset", "admin", "admin disables", "command"])
def test_every_way_ends_tokens_and_secret_webhooks_and_says_so(
    way, game, alice, moderator, api_for, client_for, monkeypatch
):
    api, report = api_for(alice), last_to(alice)
    alice.webhooks.create(url="https://secret.example/a", events=[], with_secrets=True)
    alice.webhooks.create(url="https://plain.example/a", events=[])
    if way == "page":
        assert "API tokens are revoked" in change(client_for(alice)).text
    elif way == "reset":
        assert "API tokens are revoked" in reset(alice).text
    elif way == "command":
        monkeypatch.setattr(changepassword.getpass, "getpass", lambda prompt: NEW)
        call_command("changepassword", "alice", stdout=StringIO())
    else:
        User.objects.filter(pk=moderator.pk).update(is_staff=True, is_superuser=True)
        form = {"password1": NEW, "password2": NEW, "usable_password": "true"}
        if way == "admin disables":
            form = {"usable_password": "false", "unset-password": "1"}
        client_for(moderator).post(f"/admin/players/user/{alice.pk}/password/", form)
    assert api.get("/api/v1/me/").status_code == 401
    assert [hook.host for hook in alice.webhooks.all()] == ["plain.example"]
    [told] = [words(each) for each in letters_to(alice) if "password has changed" in each.subject]
    assert "API tokens are revoked" in told
    assert "to secret.example, are deleted" in told
    assert "You have webhooks to plain.example" in told
    assert is_obeyed(last_to(alice, "turn 0 report"))
    assert not is_obeyed(report)


def test_the_player_may_choose_to_keep_them(game, alice, api_for, client_for):
    api, report = api_for(alice), last_to(alice)
    change(client_for(alice), keep_access="on")
    assert api.get("/api/v1/me/").status_code == 200
    assert "still work" in words(last_to(alice))
    assert is_obeyed(report)


def test_neither_a_renewed_hash_nor_a_promotion_is_a_new_password(
    alice, api_for, client, settings, monkeypatch
):
    api, weak = api_for(alice), make_password(PASSWORD, salt="short")
    User.objects.update(password=weak)
    client.post("/sign-in/", {"username": "alice", "password": PASSWORD})
    assert User.objects.get().password != weak
    monkeypatch.setattr(administrator, "call_command", lambda *args, **kwargs: None)
    call_command("administrator", "alice", stdout=StringIO())
    assert api.get("/api/v1/me/").status_code == 200
    assert mail.outbox == []


def test_a_guest_s_first_password_ends_nothing(moderator, bob):
    guest = create_player("guest", "guest@example.org", verified=True)
    start(moderator, [guest, bob], starting_rp=300)
    report = last_to(guest)
    assert "go on playing by mail" in reset(guest).text
    assert is_obeyed(report)


def test_what_an_intruder_may_have_left_is_listed_to_every_address(
    game, alice, bob, stranger, client_for
):
    alice.addresses.create(address="other@example.net", verified=True)
    User.objects.filter(pk=alice.pk).update(email="other@example.net")
    say(alice, meet(alice, bob), "PROXY stranger", ready=False)
    preferences.set_level(alice, game, "none")
    take_leave(alice, game.slug, timezone.now() + timedelta(days=9), "stranger")
    page = change(client_for(alice)).text
    for told in (page, words(last_to(alice, "password has changed"))):
        assert "other@example.net" in told
        assert "stranger is your proxy in Battle of Vega" in told
        assert "stranger plays AUR for you" in told
        assert "You get no mail about Test" in told


def test_revoking_brings_a_letter_to_answer_for_each_game_even_with_a_digest(
    game, alice, bob, client_for
):
    battle = meet(alice, bob)
    preferences.set_level(alice, game, "digest")
    mail.outbox.clear()
    client_for(alice).post("/mail/revoke/")
    report, contact = letters_to(alice)
    assert is_obeyed(report, "READY")
    assert game.factions.get(tag="AUR").ready
    assert is_obeyed(contact, "FIGHT COMMAND")
    assert battle_status(alice, battle).choice == "command"


def test_revoking_brings_a_tabletop_letter_too(alice, bob, client_for):
    table = meet(alice, bob)
    say(alice, table, "FIGHT TABLETOP")
    say(bob, table, "FIGHT TABLETOP\nDEFEND AT SPACE")
    mail.outbox.clear()
    client_for(alice).post("/mail/revoke/")
    assert is_obeyed(last_to(alice, "to the tabletop"))


def test_a_player_on_leave_is_left_a_way_back(game, alice, stranger, client_for):
    take_leave(alice, game.slug, timezone.now() + timedelta(days=9), "stranger")
    client_for(alice).post("/mail/revoke/")
    assert is_obeyed(last_to(alice, "you are on leave"), "BACK")
    assert game.factions.get(tag="AUR").seat.user == alice


def test_a_letter_that_was_waiting_for_the_relay_can_be_answered(
    game, alice, bob, client_for, relay_down, later
):
    with relay_down():
        send_message(bob, game.slug, "AUR", "Parley?")
        change(client_for(alice))
    later(minutes=1)
    assert is_obeyed(last_to(alice, "a message from BOR"), "Gladly.")


@pytest.mark.parametrize("removed", [False, True], ids=["adopted", "removed"])
def test_a_receipt_waiting_for_an_intruder_s_address_brings_them_no_new_token(
    game, alice, client_for, relay_down, later, removed
):
    theirs = alice.addresses.create(address="intruder@example.net", adopted=True, verified=removed)
    with relay_down():
        reply_to(last_to(alice), "STATUS", From=theirs.address)
        if removed:
            client_for(alice).post(f"/mail/addresses/{theirs.pk}/", {"remove": ""})
        change(client_for(alice))
    later(minutes=1)
    sent_there = [letter for letter in mail.outbox if letter.to == [theirs.address]]
    assert [letter.reply_to for letter in sent_there] == [[]]


INTRUDER = "intruder@example.net"


def take_over(client, player):
    client.post("/account/", {"email": INTRUDER, "password": PASSWORD, "time_zone": "UTC"})
    addresses.verify(player.addresses.get(address=INTRUDER))
    player.refresh_from_db()


def test_a_reset_takes_the_account_back_from_a_newer_address(game, alice, client_for):
    home, intruder, owner = alice.email, client_for(alice), Client()
    take_over(intruder, alice)
    removal = f"/mail/addresses/{alice.addresses.get(address=home).pk}/"
    assert "your way back" in intruder.post(removal, {"remove": ""}, follow=True).text
    mail.outbox.clear()

    owner.post(owner.get(reset_link(alice, home)).url, TWICE)
    alice.refresh_from_db()
    assert alice.email == home
    assert is_obeyed(last_to(alice, "report"))
    to_intruder = [letter.subject for letter in mail.outbox if letter.to == [INTRUDER]]
    assert to_intruder == ["An address was removed from your account"]


def test_a_reset_ends_a_confirmation_that_an_intruder_was_saving(alice, client_for, client):
    home = alice.email
    client_for(alice).post(
        "/account/", {"email": INTRUDER, "password": PASSWORD, "time_zone": "UTC"}
    )
    proof = addresses.proof(alice.addresses.get(address=INTRUDER))
    alice.refresh_from_db()
    client.post(client.get(reset_link(alice, home)).url, TWICE)
    assert Client().post(f"/mail/verify/{proof}/").status_code == 404


def test_a_reset_from_the_newer_address_leaves_the_older(alice, client_for):
    take_over(client_for(alice), alice)
    reset(alice)
    assert alice.addresses.filter(verified=True).count() == 2


def test_after_a_week_the_old_address_can_go(alice, client_for, later):
    old = alice.addresses.get()
    take_over(client_for(alice), alice)
    later(days=7, seconds=1)
    addresses.remove_address(alice, old.pk)
    assert alice.addresses.get().address == INTRUDER


def test_a_reset_link_ends_with_its_address(alice, client):
    address = alice.addresses.create(address=INTRUDER, verified=True)
    link = reset_link(alice, INTRUDER)
    assert client.get(link).status_code == 302
    addresses.remove_address(alice, address.pk)
    assert not Client().get(link).context["validlink"]


def test_an_adopted_address_is_confirmed_only_with_the_password(alice, client_for):
    adopted, client = alice.addresses.create(address=INTRUDER, adopted=True), client_for(alice)
    client.post(f"/mail/addresses/{adopted.pk}/")
    assert mail.outbox == []
    client.post("/mail/settings/", {"address": INTRUDER, "password": PASSWORD})
    assert {letter.to[0] for letter in mail.outbox} == {INTRUDER, alice.email}


def test_a_form_from_a_signed_out_tab_leads_to_a_page_that_says_so(alice, client):
    sign_in = client.post("/mail/notices/").url
    page = client.post(sign_in, {"username": "alice", "password": PASSWORD}, follow=True)
    assert "Nothing was changed" in page.text
