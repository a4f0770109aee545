"""A mail server that keeps the headers of whatever it is sent."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from email import policy
from email.message import Message
from email.parser import BytesHeaderParser
from typing import Any, NamedTuple

from aiosmtpd.controller import Controller

from benchmarks.rig import free_port


class Arrival(NamedTuple):
    at: float
    subject: str
    size: int


class Sink:
    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails: list[Message] = []
        self.arrivals: list[Arrival] = []

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:
        self.mails.append(BytesHeaderParser(policy=policy.default).parsebytes(envelope.content))
        subject = str(self.mails[-1]["Subject"])
        self.arrivals.append(Arrival(time.monotonic(), subject, len(envelope.content)))
        return "250 OK"


@contextmanager
def mail_sink() -> Iterator[Sink]:
    sink = Sink()
    controller = Controller(sink, "127.0.0.1", sink.port, server_hostname="localhost")
    controller.start()
    try:
        yield sink
    finally:
        controller.stop()
