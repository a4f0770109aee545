"""The one-time key of a form."""

import re
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from backbone import form_keys
from backbone.models import Sending
from campaign.models import Campaign
from campaign.services import lobby, turns
from players.models import ApiToken
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import start
from tests.support.cast import PASSWORD
from tests.support.forms import form_in, send_and_drop_the_answer

TOKENS = "/account/tokens/"


@pytest.fixture
def browser_of_alice(client_for, alice):
    return client_for(alice)


def token_in(response):
    return re.search(r'id="new-token" readonly value="(\w+)"', response.text)[1]


def test_reload_shows_the_same_token_which_is_not_stored_in_the_clear(browser_of_alice):
    form = form_in(browser_of_alice.get(TOKENS))
    first = browser_of_alice.post(TOKENS, form.filled({"name": "Bot"}))
    second = browser_of_alice.post(TOKENS, form.filled({"name": "Bot"}))
    assert token_in(second) == token_in(first)
    assert "no-store" in second["Cache-Control"]
    assert ApiToken.objects.count() == 1
    stored = repr([*Sending.objects.values_list("digest", "content"), Sending.objects.get().answer])
    assert token_in(first) not in stored
    assert form.values["form_key"][0] not in stored


def test_back_edit_and_send_is_a_new_sending(browser_of_alice):
    form = form_in(browser_of_alice.get(TOKENS))
    for name in ("One", "Two"):
        browser_of_alice.post(TOKENS, form.filled({"name": name}))
    assert sorted(ApiToken.objects.values_list("name", flat=True)) == ["One", "Two"]


def test_a_refused_form_goes_through_unchanged_once_the_cause_is_gone(browser_of_alice, alice):
    campaign = lobby.create_campaign(alice, "Rim", CampaignOptions())
    page = campaign.get_absolute_url()
    guest = lobby.add_seat(alice, campaign.slug)
    form = form_in(browser_of_alice.get(page), f"{page}seats/")
    Campaign.objects.update(phase="orders")
    browser_of_alice.post(form.action, form.filled({"for": "computer"}))
    assert campaign.factions.last() == guest
    Campaign.objects.update(phase="lobby")
    browser_of_alice.post(form.action, form.filled({"for": "computer"}))
    assert campaign.factions.count() == 3


def test_another_browser_cannot_have_the_answer(browser_of_alice, client_for, bob):
    sent = form_in(browser_of_alice.get(TOKENS)).filled({"name": "Bot"})
    hers = token_in(browser_of_alice.post(TOKENS, sent))
    other = client_for(bob)
    other.get(TOKENS)
    assert hers not in other.post(TOKENS, sent).text


def test_whoever_uses_the_browser_after_sign_out_cannot_have_the_answer(browser_of_alice):
    sent = form_in(browser_of_alice.get(TOKENS)).filled({"name": "Bot"})
    hers = token_in(browser_of_alice.post(TOKENS, sent))
    browser_of_alice.post("/sign-out/")
    assert hers not in browser_of_alice.post(TOKENS, sent).text


def test_a_double_click_on_sign_up_leaves_the_player_signed_in(db):
    client = Client(enforce_csrf_checks=True)
    form = form_in(client.get("/sign-up/"))
    typed = {"username": "nelson", "email": "nelson@example.org", "password": PASSWORD}
    send_and_drop_the_answer(client, form, typed)
    page = client.post(form.action, form.filled(typed), follow=True)
    assert page.context["user"].username == "nelson"
    assert client.cookies["sessionid"]["httponly"]


def test_a_much_later_repeat_says_that_it_was_one(browser_of_alice, later):
    form = form_in(browser_of_alice.get("/campaigns/new/"))
    browser_of_alice.post(form.action, form.filled({"name": "Rim"}))
    later(minutes=5)
    page = browser_of_alice.post(form.action, form.filled({"name": "Rim"}), follow=True)
    assert form_keys.SENT_BEFORE in page.text
    assert Campaign.objects.count() == 1


def test_a_form_that_stays_on_the_page_can_be_used_again(moderator, alice, bob, client_for, later):
    campaign, client = start(moderator, [alice, bob], systems_per_player=4), client_for(moderator)
    desk = f"{campaign.get_absolute_url()}desk/"
    export = form_in(client.get(desk), f"{desk}move/")
    client.post(export.action, export.filled())
    turns.resume(moderator, campaign.slug)
    later(minutes=1)
    assert "attachment" in client.post(export.action, export.filled())["Content-Disposition"]
    assert Campaign.objects.get().paused


def test_a_fault_before_anything_was_stored_does_not_spend_the_key(browser_of_alice, monkeypatch):
    def fail(**_):
        raise OperationalError

    sent = form_in(browser_of_alice.get(TOKENS)).filled({"name": "Bot"})
    browser_of_alice.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr(ApiToken.objects, "create", fail)
        assert browser_of_alice.post(TOKENS, sent).status_code == 503
    assert token_in(browser_of_alice.post(TOKENS, sent))


def test_a_sending_that_the_server_died_in_is_not_repeated(browser_of_alice):
    sent = form_in(browser_of_alice.get(TOKENS)).filled({"name": "Bot"})
    browser_of_alice.post(TOKENS, sent)
    Sending.objects.update(answer=None, sent_at=timezone.now() - timedelta(minutes=6))
    assert "stopped before it could answer" in browser_of_alice.post(TOKENS, sent).text
    assert ApiToken.objects.count() == 1


def test_keys_are_swept_after_a_day(browser_of_alice, later):
    browser_of_alice.post(TOKENS, form_in(browser_of_alice.get(TOKENS)).filled({"name": "Bot"}))
    later(hours=23)
    assert Sending.objects.exists()
    later(hours=2)
    assert not Sending.objects.exists()
