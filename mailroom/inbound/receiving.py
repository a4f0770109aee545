"""The one function that every way in calls."""

import hashlib
import re
from collections.abc import Sequence
from email.parser import BytesHeaderParser

from celery import signature

from backbone.jobs import enqueue
from mailroom.models import IncomingMail, Question
from mailroom.reading.headers import token_places
from mailroom.reading.mime import MAX_MAIL, headers_of
from players.models import ReplyToken
from players.replies import find_token
from rulebook.orders.lines import tidy

_MAX_HEADER = 256 * 1024

# By name, because the IMAP task calls this module.
_HANDLE = signature("mailroom.tasks.handle_waiting")


def receive(raw: bytes, recipients: Sequence[str] = (), *, oversized: bool = False) -> None:
    """Store a mail and queue it. Once this returns, it is safe to acknowledge."""
    oversized = oversized or len(raw) > MAX_MAIL
    head, *body = re.split(rb"\r?\n\r?\n", raw, maxsplit=1)
    head = head[:_MAX_HEADER]
    envelope = tidy(" ".join(recipients)[:2000])
    token = _token_in(head, envelope)
    _, new = IncomingMail.objects.get_or_create(
        fingerprint=_fingerprint(head, b"".join(body), list(recipients)),
        defaults={
            "raw": head + b"\n\n" if oversized else raw,
            "oversized": oversized,
            "recipients": envelope,
            "player": token.user if token else None,
            "game": _game_of(token) if token else "",
        },
    )
    if new:
        queue_handling()


def queue_handling() -> None:
    enqueue(_HANDLE)


def _token_in(head: bytes, envelope: str) -> ReplyToken | None:
    """It says whose turn the mail takes, and which game waits for it. Anyone can forge a sender."""
    try:
        places = token_places(headers_of(head))
    except Exception:
        return None  # It must still be stored. Handling it meets the same fault, and records it.
    return find_token(envelope, *places)


def _game_of(token: ReplyToken) -> str:
    if token.kind != "question":
        return token.game
    asked = Question.objects.filter(pk=token.number)
    return asked.values_list("incoming__game", flat=True).first() or ""


def _fingerprint(head: bytes, body: bytes, recipients: list[str]) -> str:
    """The same for one mail however it comes, though each route adds headers of its own."""
    headers = BytesHeaderParser().parsebytes(head)
    names = ["Message-ID", "From"] if headers["Message-ID"] else ["From", "To", "Date", "Subject"]
    marks = [" ".join(str(headers.get(name, "")).split()) for name in names]
    content = b"" if headers["Message-ID"] else ascii(recipients).encode() + b"".join(body.split())
    return hashlib.sha256(ascii(marks).encode() + content).hexdigest()
