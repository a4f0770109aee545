"""Each provider's webhooks, called as it calls them: with mail, and with reports of failure."""

import hashlib
import hmac
import json
from base64 import b64encode
from email import message_from_bytes
from functools import cache
from urllib.parse import urlencode

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from django.urls import include, path

from admiralty import urls
from mailroom import bouncing
from mailroom.models import IncomingMail, Letter
from mailroom.providers import PROVIDERS
from mailroom.reading.letter import is_automatic, orders_in
from mailroom.reading.mime import open_mail
from tests.mailroom.provider_mock import KEY, TO
from tests.mailroom.relay import is_marked, tell

pytestmark = [
    pytest.mark.urls(__name__),
    pytest.mark.filterwarnings("ignore::anymail.exceptions.AnymailDeprecationWarning"),
]
urlpatterns = [path("hooks/", include("anymail.urls")), *urls.urlpatterns]

SECRET = "name:password"
FORM = "application/x-www-form-urlencoded"
MAILBOX = "turns+aaaaabbbbbcccccddddd@example.org"
VERDICT = f"mx.example.org; dkim=pass header.b={'Ab9+' * 30}; dmarc=fail header.from=example.org"
HEADERS = {
    "From": f"Alice <{TO}>",
    "To": MAILBOX,
    "Subject": "Re: orders",
    "Authentication-Results": VERDICT,
    "Content-Type": "text/plain; charset=utf-8",
    "Content-Transfer-Encoding": "8bit",
}
TEXT = 'HOLD "Étoile"\n'
HEAD = "".join(f"{name}: {value}\n" for name, value in HEADERS.items())
RAW = f"{HEAD}\n{TEXT}"


@cache
def postal_key():
    return rsa.generate_private_key(65537, 1024)


def digest(text, kind=hashlib.sha256):
    return hmac.new(KEY.encode(), text.encode(), kind)


def mailgun_signature():
    return {"timestamp": "1", "token": "t", "signature": digest("1t").hexdigest()}


def signed(name, url, data):
    """The body, its type, and the headers that the provider adds."""
    body = json.dumps(data)
    if name == "amazon_ses":
        notice = {"Type": "Notification", "MessageId": "1", "Message": body}
        headers = {"x-amz-sns-message-type": "Notification", "x-amz-sns-message-id": "1"}
        return json.dumps(notice), "text/plain", headers
    if name == "mandrill":
        whole = f"http://{SECRET}@testserver{url}mandrill_events{body}"
        signature = b64encode(digest(whole, hashlib.sha1).digest()).decode()
        return urlencode({"mandrill_events": body}), FORM, {"X-Mandrill-Signature": signature}
    if name in ("mailgun", "sendgrid") and "inbound" in url:
        return urlencode(data), FORM, {}
    if name == "unisender_go":
        body = body.replace(KEY, hashlib.md5(body.encode()).hexdigest())
    headers = {"Signature": digest(body).hexdigest()}
    if name == "postal":
        signature = postal_key().sign(body.encode(), padding.PKCS1v15(), hashes.SHA1())
        headers = {"X-Postal-Signature": b64encode(signature).decode()}
    return body, "application/json", headers


@pytest.fixture
def hook(provider, settings, client):
    """`hook(name)` sets the provider up, and gives its stand-in with a `call` for its webhooks."""

    def set_up(name):
        keys = dict.fromkeys(PROVIDERS[name].webhook_keys, KEY)
        if name == "postal":
            public, form = postal_key().public_key(), serialization.PublicFormat
            der = public.public_bytes(serialization.Encoding.DER, form.SubjectPublicKeyInfo)
            keys = {"WEBHOOK_KEY": b64encode(der).decode()}
        api = provider(name, **keys)
        settings.ANYMAIL["WEBHOOK_SECRET"] = SECRET

        def call(kind, data):
            url = "/hooks/mandrill/" if name == "mandrill" else f"/hooks/{name}/{kind}/"
            body, content_type, headers = signed(name, url, data)
            headers["Authorization"] = f"Basic {b64encode(SECRET.encode()).decode()}"
            assert client.post(url, body, content_type, headers=headers).status_code == 200

        api.call = call
        return api

    return set_up


INBOUND = {
    "amazon_ses": {
        "notificationType": "Received",
        "receipt": {"action": {"type": "SNS"}, "recipients": [MAILBOX]},
        "content": RAW,
    },
    "brevo": {"items": [{"Headers": HEADERS | {"Delivered-To": MAILBOX}, "RawTextBody": TEXT}]},
    "mailersend": {
        "type": "inbound.message",
        "data": {"raw": RAW, "recipients": {"rcptTo": [{"email": MAILBOX}]}},
    },
    "mailgun": mailgun_signature()
    | {"recipient": MAILBOX, "body-plain": TEXT, "message-headers": json.dumps([*HEADERS.items()])},
    "mailjet": {"Recipient": MAILBOX, "Sender": TO, "Headers": HEADERS, "Text-part": TEXT},
    "mailtrap": {
        "events": [{"event": "inbound.message_received", "inbox_id": 7, "message_id": "mail"}]
    },
    "mandrill": [{"event": "inbound", "msg": {"raw_msg": RAW, "email": MAILBOX}}],
    "postal": {"rcpt_to": MAILBOX, "message": b64encode(RAW.encode()).decode(), "base64": True},
    "postmark": {
        "FromFull": {"Email": TO, "Name": "Alice"},
        "ToFull": [{"Email": MAILBOX}],
        "OriginalRecipient": MAILBOX,
        "Headers": [{"Name": "Authentication-Results", "Value": VERDICT}],
        "TextBody": TEXT,
    },
    "resend": {"type": "email.received", "data": {"email_id": "mail"}},
    "sendgrid": {
        "headers": HEAD,
        "text": TEXT,
        "envelope": json.dumps({"from": TO, "to": [MAILBOX]}),
    },
    "sparkpost": [
        {
            "msys": {
                "relay_message": {
                    "protocol": "smtp",
                    "rcpt_to": MAILBOX,
                    "content": {"email_rfc822": RAW, "email_rfc822_is_base64": False},
                }
            }
        }
    ],
}
INBOUND["sendinblue"] = INBOUND["brevo"]


@pytest.fixture
def unhandled(db, monkeypatch):
    monkeypatch.setattr("mailroom.inbound.receiving.enqueue", lambda *_: None)


@pytest.mark.parametrize("name", [name for name in PROVIDERS if PROVIDERS[name].receives_mail])
def test_a_mail_comes_with_its_recipient_sender_and_verdict(hook, unhandled, name):
    api = hook(name)
    link = f"{api.url}raw"
    api.files = {"mail": {"raw_message_url": link, "raw": {"download_url": link}}}
    api.files["raw"] = RAW.encode()
    api.call("inbound", INBOUND[name])
    incoming = IncomingMail.objects.get()
    mail = message_from_bytes(bytes(incoming.raw))
    assert mail["From"] == HEADERS["From"]
    assert mail["To"] == MAILBOX
    assert mail["Authentication-Results"] == VERDICT
    # These two give no envelope.
    assert incoming.recipients == ("" if name in ("mailtrap", "resend") else MAILBOX)
    assert "Étoile" in orders_in(open_mail(bytes(incoming.raw))).text


def test_a_mail_from_the_null_sender_is_automatic(hook, unhandled):
    hook("mailjet").call("inbound", INBOUND["mailjet"] | {"Sender": ""})
    assert is_automatic(message_from_bytes(bytes(IncomingMail.objects.get().raw)))


def test_a_providers_trial_of_its_webhook_is_answered(hook, unhandled):
    trial = {"events": [{"event": "inbound.message_received", "inbox_id": 1}]}
    hook("mailtrap").call("inbound", trial)
    assert not IncomingMail.objects.exists()


def failure(name, id, hard, reply):
    """The provider's event for a bounce that it calls hard or soft."""

    def either(if_hard, if_soft):
        return if_hard if hard else if_soft

    bounce = either("hard_bounce", "soft_bounce")
    lasting = either("Permanent", "Transient")
    brevo = {"event": bounce, "email": TO, "message-id": f"<{id}>", "reason": reply}
    mailgun = {
        "event": "failed",
        "severity": "permanent",
        "reason": either("bounce", "old"),
        "recipient": TO,
        "message": {"headers": {"message-id": id}},
        "delivery-status": {"message": reply},
    }
    sparkpost = {"type": "bounce", "transmission_id": id, "raw_rcpt_to": TO, "raw_reason": reply}
    return {
        "amazon_ses": {
            "notificationType": "Bounce",
            "mail": {"messageId": id},
            "bounce": {
                "bounceType": lasting,
                "bounceSubType": "General",
                "bouncedRecipients": [{"emailAddress": TO, "diagnosticCode": f"smtp; {reply}"}],
            },
        },
        "brevo": brevo,
        "sendinblue": brevo,
        "mailersend": {
            "type": f"activity.{bounce}d",
            "data": {
                "type": f"{bounce}d",
                "message_id": id,
                "recipient": TO,
                "meta": {"bounce_reason": reply},
            },
        },
        "mailgun": {"signature": mailgun_signature(), "event-data": mailgun},
        "mailjet": {
            "event": "bounce",
            "MessageID": id,
            "email": TO,
            "hard_bounce": hard,
            "error": "user unknown" if "5.1.1" in reply else "policy issue",
        },
        "mailtrap": {
            "events": [
                {
                    "event": "bounce",
                    "timestamp": 1,
                    "message_id": id,
                    "email": TO,
                    "response": reply,
                }
            ]
        },
        "mandrill": [{"event": bounce, "_id": id, "msg": {"email": TO, "diag": f"smtp;{reply}"}}],
        "postal": {
            "payload": {"status": "HardFail", "output": reply, "message": {"id": id, "to": TO}}
        },
        "postmark": {
            "RecordType": "Bounce",
            "Type": either("HardBounce", "SoftBounce"),
            "MessageID": id,
            "Email": TO,
            "Details": f"smtp;{reply}",
        },
        "resend": {
            "type": "email.bounced",
            "data": {
                "email_id": id,
                "to": [TO],
                "bounce": {"type": lasting, "message": "A bounce", "diagnosticCode": [reply]},
            },
        },
        "sendgrid": [
            {
                "event": "bounce",
                "type": either("bounce", "blocked"),
                "anymail_id": id,
                "email": TO,
                "reason": reply,
            }
        ],
        "sparkpost": [
            {"msys": {"message_event": sparkpost | {"bounce_class": either("10", "22")}}}
        ],
        "unisender_go": {
            "auth": KEY,
            "event_name": "transactional_email_status",
            "status": "hard_bounced",
            "email": TO,
            "metadata": {"anymail_id": id},
            "delivery_info": {
                "delivery_status": either("err_user_unknown", "err_mailbox_full"),
                "destination_response": reply,
            },
        },
    }[name]


@pytest.mark.parametrize("name", sorted(set(PROVIDERS) - {"scaleway"}))
@pytest.mark.lengthy
def test_only_a_bad_mailbox_stops_mail_and_the_rest_is_sent_again(hook, alice, later, name):
    api = hook(name)
    tell((alice, "For Alice alone"))
    letter = Letter.objects.get()
    for hard, reply in [(False, "552 5.2.2 Mailbox full"), (True, "550 5.7.26 DMARC policy")]:
        letter.refresh_from_db()
        api.call("tracking", failure(name, letter.provider_id, hard, reply))
        assert not is_marked(alice)
        later(hours=7)
    assert len(api.bodies) == 3
    letter.refresh_from_db()
    api.call("tracking", failure(name, letter.provider_id, True, "550 5.1.1 User unknown"))
    assert is_marked(alice)


@pytest.mark.parametrize(
    ("kind", "marked"),
    [("HardBounce", True), ("SoftBounce", False), ("Blocked", False), ("SpamComplaint", False)],
)
def test_with_no_reply_to_read_the_providers_word_decides(hook, alice, kind, marked):
    hook("postmark").call("tracking", {"RecordType": "Bounce", "Type": kind, "Email": TO})
    assert is_marked(alice) == marked


def test_a_block_marks_an_address_only_if_it_bounced_before(hook, alice, later):
    api = hook("brevo")
    tell((alice, "For Alice alone"))
    blocked = {"event": "blocked", "email": TO, "message-id": Letter.objects.get().provider_id}
    api.call("tracking", blocked)
    assert not is_marked(alice)
    bouncing.mark_bouncing(TO)
    later(days=4)
    assert not is_marked(alice)
    api.call("tracking", blocked)
    assert is_marked(alice)
