"""The websocket routes of every app, behind the checks of origin, rate, and token or session."""

import asyncio
import logging
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from channels.db import database_sync_to_async
from channels.routing import URLRouter
from django.conf import settings
from django.http.cookie import parse_cookie
from django.urls import re_path
from redis import RedisError

from admiralty.admission import spend_request
from backbone.api.errors import error_response
from backbone.errors import TooMany
from backbone.store import STORE_FAILURES
from campaign import sockets as campaign
from players import sockets as players
from players.authentication import player_by_session, player_by_token
from players.callers import caller_of, token_in
from tactical import sockets as tactical

logger = logging.getLogger(__name__)

routes: list[Any] = [*campaign.routes, *tactical.routes, *players.routes]

RETRY_SECONDS = 5
_UNAVAILABLE = "Live updates are down just now. Connect again shortly."


class Gate:
    """A session is good only from our own pages, since any site's page would carry the cookie.

    A token is also good from a program, which sends no origin, and from the sites that CORS allows.
    Channels' own validator ignores the port, and so trusts every other server on this host.
    """

    def __init__(self, application: Any) -> None:
        self.application = application
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        origin, host = headers.get("origin", ""), headers.get("host", "")
        welcome = origin in (f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)
        session = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
        # A browser cannot set a socket's headers, so it offers the subprotocols `token` and TOKEN.
        token = token_in(headers.get("authorization", "").split())
        if token := token or token_in(scope.get("subprotocols", [])):
            listed = settings.CORS_ALLOW_ALL_ORIGINS or origin in settings.CORS_ALLOWED_ORIGINS
            welcome = welcome or listed or not origin
            identify = partial(player_by_token, token, scope["path"].removeprefix("/ws/"))
        else:
            identify = partial(player_by_session, session)
        if not welcome:
            await _deny(scope, receive, send)
            return
        address = (scope.get("client") or [""])[0]
        # All handshakes share one thread, so those with one credential take it one at a time.
        queue = self._queues.setdefault(token or session or address, asyncio.Lock())
        handshake = await _Handshake.begin(queue, send)
        try:
            caller = await _admit(token, session, address, scope["path"])
            await self.application(
                scope | {"identify": identify, "caller": caller}, receive, handshake.send
            )
        except TooMany as refusal:
            await handshake.refuse(refusal.status, refusal.message, refusal.seconds)
        except (RedisError, *STORE_FAILURES) as error:
            logger.warning("A socket could not be served: %s", type(error).__name__)
            await handshake.refuse(503, _UNAVAILABLE, RETRY_SECONDS)
        finally:
            handshake.end()


@database_sync_to_async  # type: ignore[untyped-decorator]
def _admit(token: str, session: str, address: str, path: str) -> str:
    caller = caller_of(token, session, address)
    spend_request(caller, path)
    return caller


class _Handshake:
    """It holds its place in the queue until the client has an answer."""

    def __init__(self, queue: asyncio.Lock, send: Any) -> None:
        self._queue: asyncio.Lock | None = queue
        self._send = send

    @classmethod
    async def begin(cls, queue: asyncio.Lock, send: Any) -> "_Handshake":
        await queue.acquire()
        return cls(queue, send)

    def end(self) -> None:
        if self._queue:
            self._queue.release()
            self._queue = None

    async def send(self, message: dict[str, Any]) -> None:
        self.end()
        await self._send(message)

    async def refuse(self, status: int, message: str, seconds: int) -> None:
        if self._queue is None:
            return  # It was answered, and the server closes a socket whose consumer has ended.
        headers = [(b"content-type", b"application/json"), (b"retry-after", b"%d" % seconds)]
        body = error_response(status, message).content
        start = {"type": "websocket.http.response.start", "status": status, "headers": headers}
        await self.send(start)
        await self.send({"type": "websocket.http.response.body", "body": body})


async def _deny(scope: dict[str, Any], receive: Any, send: Any) -> None:
    """Channels' own denier joins the channel layer first, and so fails while Redis is down."""
    await receive()
    await send({"type": "websocket.close"})


def guarded(routes: list[Any]) -> Gate:
    anything_else: Any = _deny
    return Gate(URLRouter([*routes, re_path("", anything_else)]))


application = guarded(routes)
