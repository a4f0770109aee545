"""Our own SMTP listener. It takes mail for our one mailbox, and relays nothing."""

import asyncio
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from email.utils import parseaddr
from tempfile import SpooledTemporaryFile
from typing import IO, AnyStr

from aiosmtpd.smtp import SMTP, Envelope, Session, syntax
from channels.db import database_sync_to_async
from django.conf import settings

from backbone.limits import KB
from backbone.store import is_disk_full
from mailroom.inbound.receiving import receive
from mailroom.reading.mime import MAX_MAIL, OVERSIZED

logger = logging.getLogger(__name__)
# It would log every stranger's bad command.
logging.getLogger("mail.log").setLevel(logging.ERROR)

_MAX_RECIPIENTS = 10
_END = b".\r\n"


class _Server(SMTP):
    line_length_limit = 64 * KB  # It also sets how much of a connection is held in memory.

    @syntax("DATA")
    async def smtp_DATA(self, arg: str) -> None:
        """Through a file. aiosmtpd keeps each line as an object, which for a mail of short lines
        is many times its size, for as many mails as are sent at once."""
        envelope = self.envelope
        if arg or envelope is None or not envelope.rcpt_tos:
            await super().smtp_DATA(arg)  # which refuses it
            return
        await self.push("354 End data with <CR><LF>.<CR><LF>")
        with SpooledTemporaryFile(self.line_length_limit) as spool:
            try:
                await self._copy_data(spool)
                if spool.tell() > MAX_MAIL + len(_END):
                    await self.push(f"552 5.3.4 {OVERSIZED}")
                    return
                # In one thread for all connections, so one mail at a time is in memory.
                await database_sync_to_async(_store)(spool, envelope)
            finally:
                self._set_post_data_state()  # type: ignore[no-untyped-call]
        await self.push("250 OK")

    async def _copy_data(self, spool: IO[bytes]) -> None:
        """Up to and with the line that has only a dot. HTML mail often comes as one long line,
        whatever the standard says. What lies past the limit is read and dropped."""
        tail, failure = b"\r\n", None
        while not tail.endswith(b"\r\n" + _END):
            try:
                piece = await self._reader.readuntil(_END)
            except asyncio.LimitOverrunError as overrun:
                piece = await self._reader.read(overrun.consumed)
            tail = (tail + piece[-5:])[-5:]
            if failure is None and spool.tell() <= MAX_MAIL + len(_END):
                try:
                    spool.write(piece)
                except OSError as error:
                    failure = error  # The sender hears no answer until it has sent the rest.
        if failure:
            raise failure

    async def push(self, status: AnyStr) -> None:
        """aiosmtpd's refusal of a big mail, which its sender will read, does not give the limit."""
        if isinstance(status, str) and status.startswith("552 "):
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

    async def handle_exception(self, error: Exception) -> str:
        logger.error("Mail could not be stored", exc_info=error)
        if is_disk_full(error):
            return "452 4.3.1 The disk is full. Please try again later"
        return "451 4.3.0 Please try again later"


def _store(spool: IO[bytes], envelope: Envelope) -> None:
    spool.seek(0)
    # The sender has doubled each dot that starts a line (RFC 5321, 4.5.2).
    raw = spool.read().removesuffix(_END).removeprefix(b".").replace(b"\r\n.", b"\r\n")
    # An empty envelope sender marks automatic mail, and only the last server can record it.
    bounce = b"Return-Path: <>\r\n" if envelope.mail_from in ("", "<>") else b""
    receive(bounce + raw, envelope.rcpt_tos)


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
