"""Making a request act once, however often it is sent: a form by its key, the API by its header.

The first sending claims a `Sending` row, and leaves its answer there for any that follow. No
transaction is held meanwhile. An answer may hold a token or a session's cookie, so it is encrypted
with the sender's key, which is not stored.
"""

import re
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import Event
from typing import Any

from cryptography.fernet import Fernet
from django.db import IntegrityError, connection, transaction
from django.http import HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from msgspec import Struct, msgpack

from backbone.errors import Conflict, KeyReused
from backbone.limits import MB
from backbone.models import Sending
from backbone.store import STORE_FAILURES

KEPT_FOR = timedelta(hours=24)
# A download leaves its form on the page, so a later press of the button asks for a new file.
DOWNLOADS_KEPT_FOR = timedelta(seconds=10)
LARGEST_ANSWER = 20 * MB  # Only an export is larger, and that can be made again.
LONGEST_REQUEST = timedelta(minutes=5)

_WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b", re.IGNORECASE)


class UnderWay(Conflict):
    default_message = "That was sent already, and is still being carried out. Wait a moment."


class Answer(Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: bytes


class Key:
    """`identity` is all that makes two sendings one. `content` must then be the same in both."""

    def __init__(self, identity: object, content: object = None) -> None:
        self.digest = _keyed("name", identity).hex()
        self.content = _keyed("content", [identity, content]).hex()
        self._cipher = Fernet(urlsafe_b64encode(_keyed("cipher", identity)))

    def encrypt(self, response: HttpResponse) -> bytes:
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        answer = Answer(response.status_code, dict(response.items()), cookies, response.content)
        return self._cipher.encrypt(zlib.compress(msgpack.encode(answer), 1))

    def decrypt(self, stored: bytes) -> HttpResponse:
        answer = msgpack.decode(zlib.decompress(self._cipher.decrypt(stored)), type=Answer)
        parts: dict[str, Any] = {"status": answer.status, "headers": answer.headers}
        if answer.status == HttpResponseRedirect.status_code:
            response: HttpResponse = HttpResponseRedirect(answer.headers["Location"], **parts)
        else:
            response = HttpResponse(answer.body, **parts)
        for cookie in answer.cookies:
            response.cookies.load(cookie)
        return response


def claim(key: Key) -> Sending | None:
    """None if the caller is the first, and must now `carry_out`. Otherwise the finished first."""
    now = timezone.now()
    first = Sending.objects.filter(pk=key.digest).first()
    if first and first.expires_at <= now:
        Sending.objects.filter(pk=key.digest, expires_at__lte=now).delete()
        first = None
    if first is None:
        try:
            with transaction.atomic():
                Sending.objects.create(
                    digest=key.digest, content=key.content, sent_at=now, expires_at=now + KEPT_FOR
                )
        except IntegrityError:
            raise UnderWay from None
        return None
    if first.content != key.content:
        raise KeyReused
    if first.answer is not None:
        return first
    if now - first.sent_at < LONGEST_REQUEST:
        raise UnderWay
    raise KeyReused(
        "That was sent already, but the server stopped before it could answer. See whether it was"
        " done, and if not, start it afresh."
    )


def carry_out(key: Key, respond: Callable[[], HttpResponse]) -> HttpResponse:
    """A request that stored nothing gives its key up, so a refused one can be tried again."""
    with _noting_writes() as stored:
        response = respond()
    row = Sending.objects.filter(pk=key.digest)
    # All that a 429 has stored is the count of attempts.
    acted = stored.is_set() and response.status_code != 429
    kept_for = DOWNLOADS_KEPT_FOR if "Content-Disposition" in response else KEPT_FOR
    # The sender is owed the true answer even if it cannot be kept. The claim then bars a repeat.
    with suppress(*STORE_FAILURES):
        if acted and len(response.content) <= LARGEST_ANSWER:
            row.update(answer=key.encrypt(response), expires_at=timezone.now() + kept_for)
        else:
            row.delete()
    return response


def replay(key: Key, first: Sending) -> HttpResponse:
    return key.decrypt(bytes(first.answer or b""))


def forget_expired() -> None:
    expired = Sending.objects.filter(expires_at__lte=timezone.now())
    if expired.exists():  # Even an empty DELETE would take SQLite's write lock.
        expired.delete()


def _keyed(purpose: str, value: object) -> bytes:
    return salted_hmac(f"sending {purpose}", msgpack.encode(value), algorithm="sha256").digest()


@contextmanager
def _noting_writes() -> Iterator[Event]:
    """The event is set once a write has been committed."""
    stored = Event()

    def watch(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        result = execute(sql, *arguments)
        if not stored.is_set() and _WRITE.match(sql):
            transaction.on_commit(stored.set)
        return result

    with connection.execute_wrapper(watch):
        yield stored
