"""One POST, to a checked address, within a fixed time.

http.client is used because it can be handed a socket, and follows no redirect and no proxy setting.
"""

import socket
import ssl
import threading
from contextlib import ExitStack, closing, suppress
from email.message import Message
from http.client import HTTPConnection, HTTPSConnection
from typing import NamedTuple

from webhooks.addresses import read_url, resolve

PATIENCE_SECONDS = 5.0
_MAX_ADDRESSES = 2


class Answer(NamedTuple):
    status: int
    headers: Message


def post(url: str, body: bytes, headers: dict[str, str]) -> Answer:
    """Raises `BadAddress`, `OSError` or `HTTPException`."""
    target = read_url(url)
    with ExitStack() as stack:
        line = stack.enter_context(_connect(resolve(target), target.port))
        # A socket's own timeout starts again with each byte, which a receiver could send slowly.
        timer = threading.Timer(PATIENCE_SECONDS, _hang_up, [stack.enter_context(line.dup())])
        timer.start()
        stack.callback(timer.cancel)
        connection = HTTPConnection(target.host, target.port)
        if target.secure:
            context = ssl.create_default_context()
            connection = HTTPSConnection(target.host, target.port, context=context)
            line = context.wrap_socket(line, server_hostname=target.host)
        connection.sock = line
        stack.enter_context(closing(connection))
        connection.request("POST", target.path, body, headers)
        response = stack.enter_context(connection.getresponse())
        return Answer(response.status, response.headers)


def _connect(addresses: list[str], port: int) -> socket.socket:
    *earlier, last = addresses[:_MAX_ADDRESSES]
    for address in earlier:
        with suppress(OSError):
            return socket.create_connection((address, port), PATIENCE_SECONDS)
    return socket.create_connection((last, port), PATIENCE_SECONDS)


def _hang_up(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
