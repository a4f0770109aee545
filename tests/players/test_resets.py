import re

import pytest
from django.contrib.auth import get_user
from django.core import mail

from players.accounts import create_player
from players.models import User
from players.seats import make_seat
from tests.support.cast import PASSWORD

pytestmark = pytest.mark.usefixtures("db", "with_mail")

NEW = {"new_password1": "full astern now", "new_password2": "full astern now"}


def ask(client, address, **options):
    return client.post("/reset/", {"email": address}, follow=True, **options)


def link_in(letter):
    return re.search(r"/(reset|mail/verify)/\S+", letter.body)[0]


def test_a_reset_goes_to_the_one_account_that_confirmed_the_address(client, client_for, alice):
    create_player("claimant", alice.email, PASSWORD)
    mail.outbox.clear()
    ask(client, "ALICE@example.org")
    [letter] = mail.outbox
    assert "/reset/" not in client_for(alice).get("/mail/").text
    assert "password of alice" in letter.body


def test_an_address_that_an_established_player_has_not_confirmed_gets_nothing(client, alice):
    alice.addresses.create(address="typo@example.org")
    User.objects.update(email="typo@example.org")
    mail.outbox.clear()
    ask(client, "typo@example.org")
    assert mail.outbox == []


@pytest.mark.parametrize("password", [PASSWORD, None], ids=["signed up", "invited"])
def test_someone_who_never_confirmed_does_that_first(client, password):
    create_player("squatter", "new@example.org", PASSWORD)
    player = create_player("newcomer", "new@example.org", password)
    make_seat(group="game", title="A seat", url="/", user=player)
    mail.outbox.clear()
    ask(client, "new@example.org")
    [proof] = mail.outbox
    assert "/reset/" not in proof.body
    client.post(link_in(proof))
    client.post(client.get(link_in(mail.outbox[1])).url, NEW)
    assert get_user(client) == player


def test_the_answer_is_the_same_for_any_address_and_past_its_limit(client, alice):
    pages = {ask(client, address).text for address in ["nobody@example.org", *[alice.email] * 4]}
    assert len(pages) == 1


def test_one_address_is_limited_from_however_many_clients(client, alice, later):
    for hour in range(4):
        for number in range(5):
            client.post("/reset/", {"email": alice.email}, REMOTE_ADDR=f"192.0.2.{number}")
        assert len(mail.outbox) == [3, 6, 9, 10][hour]
        later(hours=1)


def test_one_client_is_limited_whatever_it_asks_for(client, alice):
    def status(address, source):
        return client.post("/reset/", {"email": address}, REMOTE_ADDR=source).status_code

    for number in range(20):
        assert status(f"{number}@example.org", f"2001:db8::{number}") == 302
    assert status(alice.email, "2001:db8::ffff") == 429
    assert status("nobody@example.org", "2001:db8::ffff") == 429
    assert mail.outbox == []
    assert status(alice.email, "2001:db8:0:1::1") == 302


def test_a_reset_outlasts_a_relay_that_is_down(client, alice, relay_down, later):
    with relay_down():
        assert ask(client, alice.email).status_code == 200
    later(minutes=1)
    client.post(client.get(link_in(mail.outbox[0])).url, NEW)
    assert get_user(client) == alice


def test_with_no_mail_an_unconfirmed_player_s_reset_is_printed(client, client_for, settings):
    settings.MAIL_IS_SET_UP = False
    player = create_player("newcomer", "new@example.org", PASSWORD)
    assert "Ask your host" in ask(client, "new@example.org").text
    client.post(client.get(link_in(mail.outbox[0])).url, NEW)
    assert get_user(client) == player


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_link_to_an_account_that_is_gone_has_expired(client, alice, method):
    ask(client, alice.email)
    link = link_in(mail.outbox[-1])
    alice.delete()
    assert "has expired" in getattr(client, method)(link, NEW).text
