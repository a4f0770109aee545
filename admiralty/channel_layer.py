import asyncio
import time
from typing import Any

from channels.layers import InMemoryChannelLayer


class ThreadSafeChannelLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """The in-memory layer, made safe for the embedded worker's threads to send through."""

    _sockets_loop: asyncio.AbstractEventLoop | None = None
    _next_cleaning = 0.0

    def __init__(self) -> None:
        # By default a page left open for a day would hear no more. Sockets leave as they close.
        super().__init__(group_expiry=365 * 24 * 3600)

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

    def _clean_expired(self) -> None:
        # Channels goes through every socket for each that receives, which is quadratic.
        if (now := time.monotonic()) >= self._next_cleaning:
            self._next_cleaning = now + 1
            super()._clean_expired()
