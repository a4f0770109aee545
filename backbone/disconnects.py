"""Django drops the answer to a request whose sender has gone, as after a double click or a
time-out. The second sending needs that answer, so a write is always seen through."""

import asyncio
from typing import Any

from rest_framework.permissions import SAFE_METHODS


class FinishWrites:
    """ASGI middleware. Once a write's body is in, it passes on no news of a disconnection."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["method"] in SAFE_METHODS:
            await self.application(scope, receive, send)
            return
        more_body = True

        async def body_only() -> Any:
            nonlocal more_body
            if not more_body:
                await asyncio.Future()  # Django cancels this wait once it has answered.
            message = await receive()
            more_body = message.get("more_body", False)
            return message

        await self.application(scope, body_only, send)
