"""Sockets only announce that something changed; the page then fetches it (static/js/live.js)."""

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


def announce(group: str, message: Mapping[str, object]) -> None:
    """Tell everyone in `group`, once the transaction commits. All of them may read `message`."""
    event = {"type": "changed", "text": json.encode(message).decode()}
    transaction.on_commit(
        lambda: async_to_sync(get_channel_layer().group_send)(group, event), robust=True
    )


class ChangeConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Passes one group's announcements to a signed-in player. Subclasses write `group_for`."""

    def group_for(self, user: Any, **route: Any) -> str | list[str] | None:
        """The groups that `user` may hear at this route; None or a ServiceError refuses them.

        It runs in a thread, so it may use the database.
        """
        raise NotImplementedError

    async def connect(self) -> None:
        group = await database_sync_to_async(self._permitted_group)()
        if group is None:
            await self.close()
            return
        # Channels leaves these on disconnection.
        self.groups = [group] if isinstance(group, str) else group
        for name in self.groups:
            await self.channel_layer.group_add(name, self.channel_name)
        await self.accept()

    def _permitted_group(self) -> str | list[str] | None:
        user = self.scope["user"]
        if not user.is_authenticated:
            return None
        try:
            return self.group_for(user, **self.scope["url_route"]["kwargs"])
        except (ServiceError, Http404):
            return None

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels checks the database connection before each message, which doubles fan-out time.
        if message["type"] == "changed":
            await self.send(text_data=message["text"])
        else:
            await super().dispatch(message)
