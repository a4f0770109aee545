"""A player's mail program, and the server's mail as Django's test backend keeps it."""

import re
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid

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
