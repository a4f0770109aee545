import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer


class ThreadSafeChannelLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """The in-memory layer, made safe for the embedded worker's threads to send through."""

    _sockets_loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self._sockets_loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        loop = self._sockets_loop
        if loop is None or not loop.is_running():
            return  # Nobody is listening.
        if loop is asyncio.get_running_loop():
            await super().group_send(group, message)
        else:
            # Not awaited: a loop that is stopping would never answer, and would hang the sender.
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), loop)
