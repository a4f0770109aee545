"""Sockets only announce that something changed; the page then fetches it (static/js/live.js)."""

import asyncio
from collections.abc import Mapping
from typing import Any

from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.db import transaction
from django.http import Http404
from msgspec import json

from backbone.errors import ServiceError
from backbone.store import STORE_FAILURES

WITHDRAWN = 4403
TRY_AGAIN_LATER = 1013
# For changes that nobody announces, such as a session's expiry.
REVIEW_SECONDS = 60


def announce(group: str, message: Mapping[str, object]) -> None:
    """Tell everyone in `group`, once the transaction commits. All of them may read `message`."""
    _send(group, {"type": "changed", "text": json.encode(message).decode()})


def review_access(group: str) -> None:
    """Have the group's sockets check that they may still listen, once the transaction commits."""
    _send(group, {"type": "review"})


def sockets_of(user_id: int) -> str:
    return f"player-{user_id}"


def _send(group: str, event: dict[str, str]) -> None:
    transaction.on_commit(
        lambda: async_to_sync(get_channel_layer().group_send)(group, event), robust=True
    )


class ChangeConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Passes one group's announcements to a player. Subclasses write `group_for`.

    `scope["identify"]()` gives the player whose token or session is good at this moment, or None.
    """

    _reviews: asyncio.Task[None] | None = None
    _listening = False

    def group_for(self, user: Any, **route: Any) -> str | list[str] | None:
        """The groups that `user` may hear at this route; None or a ServiceError refuses them.

        It runs in a thread, so it may use the database.
        """
        raise NotImplementedError

    async def connect(self) -> None:
        # Channels leaves these on disconnection.
        self.groups = await database_sync_to_async(self._permitted_groups)()
        if not self.groups:
            await self.close()
            return
        for name in self.groups:
            await self.channel_layer.group_add(name, self.channel_name)
        await self.accept("token" if "token" in self.scope.get("subprotocols", ()) else None)
        self._listening = True
        self._reviews = asyncio.create_task(self._review_regularly())

    async def disconnect(self, code: int) -> None:
        self._listening = False
        if self._reviews:
            self._reviews.cancel()

    async def review(self, _: object = None) -> None:
        try:
            if not await database_sync_to_async(self._permitted_groups)():
                await self._dismiss(WITHDRAWN)
        except STORE_FAILURES:
            # Access that cannot be checked is not kept. The client connects again.
            await self._dismiss(TRY_AGAIN_LATER)

    async def _dismiss(self, code: int) -> None:
        if self._listening:
            self._listening = False
            await self.close(code)

    async def _review_regularly(self) -> None:
        while self._listening:
            await asyncio.sleep(REVIEW_SECONDS)
            await self.review()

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
        elif self._listening:
            await self.send(text_data=message["text"])
