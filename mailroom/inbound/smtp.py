"""Our own SMTP listener. It takes mail for our one mailbox, and relays nothing."""

import asyncio
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from email.utils import parseaddr
from typing import AnyStr

from aiosmtpd.smtp import SMTP, Envelope, Session
from channels.db import database_sync_to_async
from django.conf import settings

from backbone.store import is_disk_full
from mailroom.inbound.receiving import receive
from mailroom.reading.mime import MAX_MAIL, OVERSIZED

logger = logging.getLogger(__name__)
# It would log every stranger's bad command.
logging.getLogger("mail.log").setLevel(logging.ERROR)

_MAX_RECIPIENTS = 10


class _Server(SMTP):
    # HTML mail often comes as one long line, whatever the standard says.
    line_length_limit = MAX_MAIL

    async def push(self, status: AnyStr) -> None:
        """aiosmtpd's refusals of a big mail, which its sender will read, do not give the limit."""
        if isinstance(status, str) and status.startswith(("552 ", "500 Line too long")):
            await super().push(f"552 5.3.4 {OVERSIZED}")
        else:
            await super().push(status)


class _Handler:
    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if not _is_ours(address):
            return "550 5.7.1 No such mailbox here, and this server relays nothing"
        if len(envelope.rcpt_tos) >= _MAX_RECIPIENTS:
            return "452 4.5.3 Too many recipients"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        # An empty envelope sender marks automatic mail, and only the last server can record it.
        bounce = b"Return-Path: <>\r\n" if envelope.mail_from in ("", "<>") else b""
        raw = bounce + (envelope.original_content or b"")
        await database_sync_to_async(receive)(raw, envelope.rcpt_tos)
        return "250 OK"

    async def handle_exception(self, error: Exception) -> str:
        logger.error("Mail could not be stored", exc_info=error)
        if is_disk_full(error):
            return "452 4.3.1 The disk is full. Please try again later"
        return "451 4.3.0 Please try again later"


def _is_ours(address: str) -> bool:
    local, _, domain = address.lower().rpartition("@")
    ours = (settings.MAIL_REPLY_TO, settings.DEFAULT_FROM_EMAIL)
    return f"{local.split('+')[0]}@{domain}" in [parseaddr(each)[1].lower() for each in ours]


@contextmanager
def taking_mail(listener: socket.socket) -> Iterator[None]:
    """Serve SMTP on the socket, from a thread, during the block."""
    loop = asyncio.new_event_loop()
    domain = parseaddr(settings.MAIL_REPLY_TO)[1].rpartition("@")[2]

    def protocol() -> SMTP:
        return _Server(
            _Handler(), data_size_limit=MAX_MAIL, enable_SMTPUTF8=True, hostname=domain, loop=loop
        )

    server = loop.run_until_complete(loop.create_server(protocol, sock=listener))
    thread = threading.Thread(target=loop.run_forever, name="smtp", daemon=True)
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(server.close)
        loop.call_soon_threadsafe(loop.stop)
        thread.join(5)
