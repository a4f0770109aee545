"""Django stores a whole body before any view sees it, so one that is too large is stopped here."""

import re
from typing import Any

from django.conf import settings

from backbone.api.errors import error_response
from backbone.limits import body_too_large


class BodyLimits:
    """ASGI middleware. `settings.BODY_LIMITS` gives the limit by the first pattern that fits."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        path = scope["path"]
        limit = next(size for pattern, size in settings.BODY_LIMITS if re.match(pattern, path))
        declared = dict(scope["headers"]).get(b"content-length", b"")
        if declared.isdigit() and int(declared) > limit:
            await _refuse(path, limit, send)
            return
        received = 0

        async def counted() -> Any:
            # A chunked body declares no length. Django drops a request whose sender has gone.
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
            await _refuse(path, limit, send)
            return {"type": "http.disconnect"}

        await self.application(scope, counted, send)


async def _refuse(path: str, limit: int, send: Any) -> None:
    message = body_too_large(limit)
    body, kind = message.encode(), b"text/plain"
    if path.startswith("/api/"):
        body, kind = error_response(413, message).content, b"application/json"
    headers = [(b"content-type", kind), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body})
