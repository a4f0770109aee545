"""A form that is sent after its session has lapsed."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from campaign.models import Campaign
from tests.support.cast import PASSWORD
from tests.support.forms import form_in, forms_in

NEW, AGAIN = "/campaigns/new/", "/sign-in/again/"
NAME = 'The <Rim> & "Core"'


def sign_in(browser):
    form = form_in(browser.get("/sign-in/"))
    browser.post(form.action, form.filled({"username": "alice", "password": PASSWORD}))


@pytest.fixture
def browser(alice):
    client = Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})
    sign_in(client)
    return client


@pytest.mark.parametrize("lost", ["session", "cookies"])
def test_what_was_typed_is_sent_after_signing_in_again(browser, lost):
    form = form_in(browser.get(NEW))
    if lost == "session":
        Session.objects.all().delete()
    else:
        browser.cookies.clear()
    page = browser.post(NEW, form.filled({"name": NAME, "max_turns": "12"}))
    assert "<h1>Sign in again</h1>" in page.text
    for password in ("a slip", PASSWORD):
        typed = {"username": "alice", "password": password}
        page = browser.post(AGAIN, form_in(page, AGAIN).filled(typed))
    assert not Campaign.objects.exists()
    browser.post(NEW, form_in(page, NEW).filled())
    assert Campaign.objects.get().name == NAME
    assert Campaign.objects.get().options.max_turns == 12


def test_a_form_from_before_a_sign_in_elsewhere_is_offered_again(browser):
    form = form_in(browser.get(NEW))
    sign_in(browser)
    page = browser.post(NEW, form.filled({"name": NAME}))
    assert not Campaign.objects.exists()
    browser.post(NEW, form_in(page, NEW).filled())
    assert Campaign.objects.get().name == NAME


def test_one_can_sign_in_in_another_tab_and_go_on(browser):
    form = form_in(browser.get(NEW))
    Session.objects.all().delete()
    go_on = forms_in(browser.post(NEW, form.filled({"name": NAME})).text, NEW)[-1]
    sign_in(browser)
    browser.post(NEW, form_in(browser.post(AGAIN, go_on.filled()), NEW).filled())
    assert Campaign.objects.get().name == NAME


def test_another_site_s_form_is_not_offered(browser):
    page = browser.post(NEW, {"name": "Planted"}, headers={"Origin": "https://example.org"})
    assert page.status_code == 403
    assert "Planted" not in page.text
    assert f'action="{NEW}"' not in page.text


def test_a_password_is_not_carried(browser):
    form = form_in(browser.get("/account/delete/"))
    sign_in(browser)
    page = browser.post(form.action, form.filled({"password": PASSWORD}))
    assert "It will need its password or file again" in page.text
    assert PASSWORD not in page.text


def test_signing_out_of_a_lapsed_session_just_goes_home(browser):
    form = form_in(browser.get("/"), "/sign-out/")
    browser.cookies.clear()
    assert browser.post(form.action, form.filled()).url == "/"


def test_htmx_is_not_sent_the_sign_in_page(client, db):
    assert client.get("/doctor/mail/", headers={"HX-Request": "true"}).status_code == 401


def test_a_script_with_an_old_token_is_told_to_sign_in_again(browser):
    answer = browser.post("/api/v1/campaigns/", {"name": "Rim"}, content_type="application/json")
    assert answer.json()["message"].startswith("Sign in again")
