"""Fetching mail from an ordinary account, by IMAP."""

import imaplib
import logging
import re
import ssl
from datetime import timedelta
from urllib.parse import SplitResult, unquote, urlsplit

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from mailroom.inbound.receiving import receive
from mailroom.models import Mailbox
from mailroom.reading.mime import MAX_MAIL

logger = logging.getLogger(__name__)

POLL_EVERY = timedelta(seconds=25)
_TIMEOUT_SECONDS = 20


def claim_poll() -> bool:
    """True for the one caller whose turn it is to poll."""
    if not settings.IMAP_URL:
        return False
    now = timezone.now()
    due = Q(polled_at=None) | Q(polled_at__lte=now - POLL_EVERY)
    return bool(Mailbox.objects.filter(due, pk=_mailbox().pk).update(polled_at=now))


def poll() -> None:
    url = urlsplit(settings.IMAP_URL)
    try:
        with _connect(url) as server:
            server.login(unquote(url.username or ""), unquote(url.password or ""))
            _fetch_new(server, unquote(url.path.strip("/")) or "INBOX")
    except (OSError, imaplib.IMAP4.error) as error:
        logger.warning("The mailbox at %s could not be read: %s", url.hostname, error)


def _mailbox() -> Mailbox:
    url = urlsplit(settings.IMAP_URL)
    return Mailbox.objects.get_or_create(name=f"{url.username}@{url.hostname}{url.path}")[0]


def _connect(url: SplitResult) -> imaplib.IMAP4:
    host, context = url.hostname or "", ssl.create_default_context()
    if url.scheme == "imaps":
        return imaplib.IMAP4_SSL(
            host, url.port or 993, ssl_context=context, timeout=_TIMEOUT_SECONDS
        )
    server = imaplib.IMAP4(host, url.port or 143, timeout=_TIMEOUT_SECONDS)
    if url.scheme == "imap+tls":
        server.starttls(context)
    return server


def _fetch_new(server: imaplib.IMAP4, folder: str) -> None:
    if server.select(f'"{folder}"')[0] != "OK":
        raise imaplib.IMAP4.error(f"it has no folder {folder}")
    mailbox, validity = _mailbox(), int(server.response("UIDVALIDITY")[1][0] or 0)
    there = _search(server, "ALL")
    # The first time, only unread mail is ours. After that all new mail is, read or not.
    if mailbox.validity == validity:
        new = [uid for uid in there if uid > mailbox.last_uid]
    else:
        new = _search(server, "UNSEEN")
    for uid in new:
        _take(server, str(uid))
    last_uid = max([*there, *new, mailbox.last_uid * (mailbox.validity == validity)])
    Mailbox.objects.filter(pk=mailbox.pk).update(validity=validity, last_uid=last_uid)


def _search(server: imaplib.IMAP4, criterion: str) -> list[int]:
    return sorted(map(int, server.uid("SEARCH", criterion)[1][0].split()))


def _take(server: imaplib.IMAP4, uid: str) -> None:
    size = re.search(rb"RFC822.SIZE (\d+)", server.uid("FETCH", uid, "RFC822.SIZE")[1][0] or b"")
    oversized = size is not None and int(size[1]) > MAX_MAIL
    _, parts = server.uid("FETCH", uid, "BODY.PEEK[HEADER]" if oversized else "BODY.PEEK[]")
    for part in parts:
        if isinstance(part, tuple):
            receive(part[1], oversized=oversized)
    server.uid("STORE", uid, "+FLAGS", r"(\Seen)")
