"""Sockets only announce that something changed; the page then fetches it (static/js/live.js)."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.db import transaction
from django.http import Http404
from msgspec import json
from redis import RedisError

from backbone.errors import ServiceError
from backbone.store import STORE_FAILURES, edition

WITHDRAWN = 4403
CROWDED_OUT = 4429
TRY_AGAIN_LATER = 1013
# For changes that nobody announces, such as a session's expiry.
REVIEW_SECONDS = 60
MAX_SOCKETS = 100  # of one caller, in one process. A tab has two.

_sockets: dict[str, list["ChangeConsumer"]] = {}  # by caller, the oldest first


def announce(group: str, message: Mapping[str, object]) -> None:
    """Tell everyone in `group`, once the transaction commits. All of them may read `message`."""
    _send(group, {"type": "changed", "text": json.encode(message).decode()})


def review_access(group: str) -> None:
    """Have the group's sockets check that they may still listen, once the transaction commits."""
    _send(group, {"type": "review"})


def sockets_of(user_id: int) -> str:
    return f"player-{user_id}"


def _send(group: str, event: dict[str, object]) -> None:
    def send() -> None:
        async_to_sync(get_channel_layer().group_send)(group, event | {"edition": edition()})

    transaction.on_commit(send, robust=True)


class ChangeConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Passes one group's announcements to a player. Subclasses write `group_for`.

    `scope["identify"]()` gives the player whose token or session is good at this moment, or None.
    Groups are named by primary keys, so a socket does not outlast the database's `edition`.
    """

    _edition = 0
    _reviews: asyncio.Task[None] | None = None
    _listening = False

    def group_for(self, user: Any, **route: Any) -> str | list[str] | None:
        """The groups that `user` may hear at this route; None or a ServiceError refuses them.

        It runs in a thread, so it may use the database.
        """
        raise NotImplementedError

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        # While Redis is down this fails cleanly, where making a channel would leak its queue.
        await get_channel_layer().group_send("nobody", {"type": "probe"})
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Not in `disconnect`, which Channels does not reach while Redis is down.
            self._stop_listening()
            if self._reviews:
                self._reviews.cancel()
            for name in self.groups:
                with suppress(RedisError):
                    await self.channel_layer.group_discard(name, self.channel_name)

    async def connect(self) -> None:
        self._edition, self.groups = await database_sync_to_async(self._access)()
        if not self.groups:
            await self.close()
            return
        for name in self.groups:
            await self.channel_layer.group_add(name, self.channel_name)
        await self.accept("token" if "token" in self.scope.get("subprotocols", ()) else None)
        self._listening = True
        self._reviews = asyncio.create_task(self._review_regularly())
        own = _sockets.setdefault(self.scope["caller"], [])
        own.append(self)
        if len(own) > MAX_SOCKETS:
            await own[0]._dismiss(CROWDED_OUT, f"You may have {MAX_SOCKETS} sockets open.")

    async def review(self, _: object = None) -> None:
        try:
            now, groups = await database_sync_to_async(self._access)()
        except STORE_FAILURES:
            # Access that cannot be checked is not kept. The client connects again.
            await self._dismiss(TRY_AGAIN_LATER)
            return
        if not groups:
            await self._dismiss(WITHDRAWN)
        elif (now, groups) != (self._edition, self.groups):
            await self._dismiss(TRY_AGAIN_LATER)

    async def _dismiss(self, code: int, reason: str | None = None) -> None:
        if self._listening:
            self._stop_listening()
            with suppress(OSError):  # The client has gone already.
                await self.close(code, reason)

    def _stop_listening(self) -> None:
        if self._listening:
            self._listening = False
            _sockets[self.scope["caller"]].remove(self)
            if not _sockets[self.scope["caller"]]:
                del _sockets[self.scope["caller"]]

    async def _review_regularly(self) -> None:
        while self._listening:
            await asyncio.sleep(REVIEW_SECONDS)
            await self.review()

    def _access(self) -> tuple[int, list[str]]:
        return edition(), self._permitted_groups()

    def _permitted_groups(self) -> list[str]:
        user = self.scope["identify"]()
        try:
            group = user and self.group_for(user, **self.scope["url_route"]["kwargs"])
        except (ServiceError, Http404):
            return []
        if not group:
            return []
        return [*([group] if isinstance(group, str) else group), sockets_of(user.pk)]

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels checks the database connection before each message, which doubles fan-out time.
        if message["type"] != "changed":
            await super().dispatch(message)
        elif message["edition"] != self._edition:
            await self._dismiss(TRY_AGAIN_LATER)
        elif self._listening:
            await self.send(text_data=message["text"])
