"""A player's mail program, and the server's mail as Django's test backend keeps it."""

import html
import re
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid
from urllib.parse import parse_qs, unquote, urlsplit

from django.core import mail
from django.utils import timezone

from mailroom.inbound.receiving import receive


def letters_to(user):
    return [letter for letter in mail.outbox if letter.to == [user.email]]


def last_to(user, subject=""):
    return [letter for letter in letters_to(user) if subject in letter.subject][-1]


def words(letter):
    return " ".join(letter.body.split())


def template_in(text):
    return re.search(r"^ORDERS\r?$.*^END\r?$", text, re.MULTILINE | re.DOTALL)[0]


def compose(sender, to, subject, body, quoting="", **headers):
    reply = EmailMessage()
    fields = {
        "From": sender,
        "To": to,
        "Subject": f"Re: {subject}",
        "Date": format_datetime(timezone.now()),
        "Message-ID": make_msgid(domain="example.org"),
    }
    for name, value in (fields | {k.replace("_", "-"): v for k, v in headers.items()}).items():
        reply[name] = value
    quoted = "\n".join(f"> {line}" for line in quoting.splitlines())
    reply.set_content(f"{body}\n\nOn Monday, Admiralty wrote:\n{quoted}\n")
    return reply


def reply_to(letter, body, **headers):
    """Returns the raw mail, and has it received."""
    raw = compose(letter.to[0], letter.reply_to[0], letter.subject, body, letter.body, **headers)
    receive(raw.as_bytes())
    return raw.as_bytes()


def buttons_in(letter):
    """By label, what a mail program fills in for each: the address, the subject and the body."""
    found = {}
    for link, label in re.findall(r'<a href="(mailto:[^"]*)"[^>]*>([^<]*)', html_of(letter)):
        url = urlsplit(html.unescape(link))
        fields = parse_qs(url.query)
        found[html.unescape(label)] = unquote(url.path), fields["subject"][0], fields["body"][0]
    return found


def html_of(letter):
    return letter.alternatives[0].content


def press(letter, label):
    """Send the mail that a button opens. It is a new one, which quotes nothing."""
    to, subject, body = buttons_in(letter)[label]
    sent = compose(letter.to[0], to, subject.removeprefix("Re: "), "")
    sent.set_content(body)
    receive(sent.as_bytes())
