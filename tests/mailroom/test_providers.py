"""Sending through each of Anymail's providers, and what start-up says of their settings."""

import json
import pkgutil
import sys

import pytest
from anymail import backends
from django.core.mail import EmailMultiAlternatives

from backbone.plots import night_sky
from mailroom import bouncing, providers, sending
from mailroom.letters import layout
from mailroom.models import Letter
from mailroom.outbox_records import Receipt
from mailroom.providers import PROVIDERS
from players import outbox
from players.replies import ReplyTarget
from tests.mailroom.provider_mock import AMAZON_ID, ANSWERS, KEY, TO, mandrill
from tests.mailroom.relay import is_marked, tell

pytestmark = pytest.mark.filterwarnings("ignore::anymail.exceptions.AnymailDeprecationWarning")
EACH = pytest.mark.parametrize("name", PROVIDERS)

INACTIVE = f"Found inactive addresses: {TO}. Inactive recipients are ones that have bounced."


def post_with_a_picture(reader, key="1"):
    receipt = Receipt(
        subject="Re: your orders",
        blocks=[layout.picture("The star map")],
        address=reader.email,
        answers="<theirs@example.net>",
        reply_target=ReplyTarget("campaign", "war", 1),
        picture=night_sky(9, 9).markup(),
    )
    outbox.post(reader, receipt, key=key)


def test_every_backend_of_anymail_is_known():
    modules = {module.name for module in pkgutil.iter_modules(backends.__path__)}
    assert modules - {"base", "base_requests", "console", "test"} == set(PROVIDERS)


@EACH
def test_a_letter_with_a_picture_is_taken(provider, alice, settings, name):
    api = provider(name)
    settings.IMAP_URL = "imap://127.0.0.1"
    assert providers.problems() == []
    post_with_a_picture(alice)
    letter, [body] = Letter.objects.get(), api.bodies
    assert letter.state == "sent"
    assert letter.provider_id
    assert f"turns+{letter.token}@example.org" in body
    assert "iVBORw0KGgo" in body or "PNG" in body
    is_attached = name in ("brevo", "sendinblue", "postal", "scaleway")
    assert ("The star map is attached." in body) == is_attached
    assert ("cid:" in body) != is_attached
    assert sending.deliver(EmailMultiAlternatives("Trial", "Plain words", to=[TO])) == ""


@EACH
@pytest.mark.lengthy
def test_its_refusals_mark_nobody_and_lose_nothing(provider, alice, later, caplog, name):
    api = provider(name)
    api.answer = ANSWERS[name].wrong_key
    tell((alice, "The first letter"), (alice, "The second letter"))
    assert len(api.bodies) == 1
    assert f"HTTP {api.answer[0]}" in sending.trouble()
    assert KEY not in sending.trouble() + caplog.text
    api.answer = ANSWERS[name].refuses
    later(minutes=1)
    assert not is_marked(alice)
    assert not Letter.objects.exclude(state="queued")
    api.answer = None
    api.clients.clear()
    later(minutes=5)
    assert not Letter.objects.exclude(state="sent")
    assert len(api.clients) == 1


@pytest.mark.parametrize(
    ("name", "answer", "marked"),
    [
        ("mandrill", mandrill("rejected", "hard-bounce"), True),
        ("mandrill", mandrill("rejected", "soft-bounce"), False),
        ("postmark", (422, {"ErrorCode": 406, "Message": INACTIVE}), False),
        ("postmark", (422, {"ErrorCode": 406, "Message": "Worded otherwise"}), False),
    ],
)
def test_a_rejected_recipient_is_marked_only_for_a_bounce(provider, alice, name, answer, marked):
    provider(name).answer = answer
    tell((alice, "For Alice alone"))
    assert is_marked(alice) == marked
    assert Letter.objects.get(entry__kind="alert").state == ("stopped" if marked else "queued")


def test_an_address_that_the_provider_blocks_after_a_bounce_stays_marked(provider, alice, later):
    provider("postmark").answer = 422, {"ErrorCode": 406, "Message": INACTIVE}
    bouncing.mark_bouncing(alice.email)
    tell((alice, "For Alice alone"))
    later(days=4)
    assert is_marked(alice)
    assert sending.trouble() == ""


def test_a_thread_follows_the_message_id_that_amazon_gave(provider, alice):
    api = provider("amazon_ses")
    post_with_a_picture(alice, "1")
    post_with_a_picture(alice, "2")
    assert f"<{AMAZON_ID}@eu-west-1.amazonses.com>" in api.bodies[1]


def test_a_players_braces_are_not_a_template_for_sparkpost(provider, alice):
    api = provider("sparkpost")
    tell((alice, "The {{ Fleet"))
    assert json.loads(api.bodies[0])["options"]["perform_substitutions"] is False


@pytest.mark.parametrize("name", ["mailjett", "console", "a.b"])
def test_an_unknown_provider_is_refused_with_the_list(settings, name):
    settings.EMAIL_BACKEND = f"anymail.backends.{name}.EmailBackend"
    [problem] = providers.problems()
    assert "one of amazon_ses, brevo," in problem


def test_each_missing_setting_is_named(provider, settings):
    settings.IMAP_URL = "imap://127.0.0.1"
    for name, needed in PROVIDERS.items():
        for setting in needed.needs:
            provider(name, **{setting: ""})
            variable = f"ANYMAIL_{name.upper()}_{setting}"
            assert providers.problems() == [f"The mail provider {name} needs {variable} to be set."]


def test_amazon_needs_a_region_a_key_and_boto3(provider, monkeypatch):
    provider("amazon_ses")
    monkeypatch.delenv("AWS_DEFAULT_REGION")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    region, key = providers.problems()
    assert "AWS_DEFAULT_REGION" in region
    assert "AWS_SECRET_ACCESS_KEY" in key
    monkeypatch.setitem(sys.modules, "boto3", None)
    assert "boto3, which is not installed" in providers.problems()[0]


def test_replies_must_have_a_way_in(provider, settings, monkeypatch):
    settings.SCALED = False
    provider("scaleway")
    assert "replies would be lost" in providers.problems()[0]
    assert providers.problems(listening=True) == []
    provider("postal")
    settings.ANYMAIL["WEBHOOK_SECRET"] = "name:password"
    assert "ANYMAIL_POSTAL_WEBHOOK_KEY" in providers.problems()[0]
    settings.ANYMAIL["POSTAL_WEBHOOK_KEY"] = KEY
    monkeypatch.setitem(sys.modules, "cryptography", None)
    assert "package cryptography" in providers.problems()[0]
