"""What a mail server's refusal means: above all, whether it says that the mailbox is gone."""

import re
from base64 import b64encode
from enum import Enum, auto
from typing import NamedTuple

from django.conf import settings

from rulebook.orders.lines import tidy


class Cause(Enum):
    BAD_MAILBOX = auto()  # the only cause that stops mail to an address
    RECIPIENT = auto()  # their mailbox is full, or their server asks us to wait
    SUPPRESSED = auto()  # the provider will not write to them, and does not say why
    HOST = auto()  # our relay, sender, reputation or letter
    SERVER = auto()  # no letter can go now: no connection, a wrong login or a sending limit
    BROKEN = auto()  # the server failed in the middle of a letter, which may be to blame


class Refusal(NamedTuple):
    cause: Cause
    summary: str  # in our own words, with the reply code: fit for the log and for a moderator
    said: str = ""  # the server's words without addresses or secrets, for an administrator

    def __str__(self) -> str:
        return with_words(self.summary, self.said)


_MAX_READ, _MAX_QUOTED = 2000, 200

_ADDRESS = re.compile(r"""[^\s<>@"'(),:;\[\]]{1,100}@[\w-]+(?:\.[\w-]+)*""")
_LINK_OR_HOST = re.compile(r"https?://\S+|(?<![\w-])(?:[\w-]{1,63}\.){1,9}[a-z]{2,}\b")
_REPLY_CODE = re.compile(r"(?<![\w.:/-])[45][0-7]\d(?=[ :-]|$)")
_STATUS = re.compile(r"(?<![\w.])[45]\.\d\.\d{1,3}(?!\.?\d)")

# RFC 3463 and RFC 7505: no such mailbox or domain, bad syntax, moved, takes no mail, disabled.
_BAD_MAILBOX_STATUSES = {"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"}
# These say no more than that it failed, so the words decide.
_VAGUE_STATUSES = {"5.0.0", "5.1.0", "5.3.0", "5.5.0"}
_NO_MAILBOX = re.compile(
    r"(user|recipient|mailbox)( is)? (unknown|not found|disabled)"
    r"|(unknown|invalid|no such|not a valid) (local )?(user|recipient|mailbox)"
    r"|(user|recipient|mailbox|account|address)\b.{0,40} (does not|doesn't) exist"
    r"|account has been (disabled|discontinued)"
    r"|no mailbox here|user doesn't have a .{0,30}account|5\.5\.0 .{0,40}mailbox unavailable"
)
# Servers give a bad mailbox's status for these too, as when they fail to verify our sender.
_ANOTHER_CAUSE = re.compile(
    r"sender|\bfrom address|mail from|verif|relay(?! recipient table)|\bspf|dkim|dmarc|spam|block"
    r"|blacklist|policy|reputation|authenticat|quota|\bfull\b|storage|limit|\brate\b|too many"
)
_FULL = re.compile(r"(box|folder).{0,30}\bfull|quota|out of storage")
_LATER = re.compile(r"gr[ae]y.?list")
_LIMIT = re.compile(
    r"(sending|send|relay|rate|daily|hourly|message|session) (limit|quota)|sending rate|throttl"
    r"|too many (messages|e?mails|connections|recipients)|\b[45]\.4\.5\b"
)


def of_reply(reply: str, recipient: str) -> Refusal:
    """A reply to a letter for `recipient`, as it came over SMTP or as a report quotes it."""
    words = _words(reply)
    if is_bad_mailbox(reply, recipient):
        cause, summary = Cause.BAD_MAILBOX, "The mailbox does not exist"
    elif any(status[1:4] == ".2." for status in _STATUS.findall(words)) or _LATER.search(words):
        cause, summary = Cause.RECIPIENT, "The mailbox is full, or takes no mail for now"
    elif is_limit(reply):
        cause, summary = Cause.HOST, "A sending limit has been reached"
    elif _FULL.search(words):
        cause, summary = Cause.RECIPIENT, "The mailbox is full"
    else:
        cause, summary = Cause.HOST, "A mail server refused the letter"
    return refusal(cause, summary, reply)


def refusal(cause: Cause, summary: str, reply: str = "", code: str | None = None) -> Refusal:
    if code is None:
        code = reply_code(reply)
    return Refusal(cause, f"{summary} ({code})." if code else f"{summary}.", _discreet(reply))


def with_words(summary: str, said: str) -> str:
    return f"{summary} The answer was: {said}" if said else summary


def is_bad_mailbox(reply: str, recipient: str) -> bool:
    named = {address.lower() for address in _ADDRESS.findall(reply[:_MAX_READ])}
    if (named and recipient.lower() not in named) or names_another_cause(reply):
        return False
    words = _words(reply)
    if reply_code(reply).startswith("4"):
        return False
    if statuses := set(_STATUS.findall(words)) - _VAGUE_STATUSES:
        return statuses <= _BAD_MAILBOX_STATUSES
    return bool(_NO_MAILBOX.search(words))


def names_another_cause(reply: str) -> bool:
    return bool(_ANOTHER_CAUSE.search(_words(reply)))


def is_limit(reply: str) -> bool:
    return bool(_LIMIT.search(_words(reply)))


def reply_code(reply: str) -> str:
    """Such as "550 5.1.1", or as much of that as the reply has."""
    words = _words(reply)
    found = (pattern.search(words) for pattern in (_REPLY_CODE, _STATUS))
    return " ".join(match[0] for match in found if match)


def _words(reply: str) -> str:
    """Without the names in it, since a host or a player may be called "relay" or "block"."""
    text = " ".join(reply[:_MAX_READ].lower().split())
    return _LINK_OR_HOST.sub("", _ADDRESS.sub("", text))


def _discreet(reply: str) -> str:
    """A server may repeat whatever it was sent."""
    user, password = settings.EMAIL_HOST_USER or "", settings.EMAIL_HOST_PASSWORD or ""
    secrets = [str(value) for value in settings.ANYMAIL.values()]
    if password:
        logins = (password, f"\0{user}\0{password}")
        secrets += [password, *(b64encode(login.encode()).decode() for login in logins)]
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        reply = reply.replace(secret, "…")
    text = _ADDRESS.sub("…", tidy(reply[:_MAX_READ]))
    return re.sub(r"\b[a-z2-7]{20}\b", "…", text)[:_MAX_QUOTED]
