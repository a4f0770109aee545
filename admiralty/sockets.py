"""The websocket routes of every app, behind the origin check and the session."""

from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.urls import re_path

from campaign import sockets as campaign
from tactical import sockets as tactical

routes: list[Any] = [*campaign.routes, *tactical.routes]


class OwnPagesOnly:
    """Refuse sockets opened by another site's page, which would carry the player's cookie.

    Channels' own validator ignores the port, and so trusts every other server on this host.
    """

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin = headers.get(b"origin", b"").decode("latin-1")
        host = headers.get(b"host", b"").decode("latin-1")
        ours = origin in (f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)
        await (self.application if ours else WebsocketDenier())(scope, receive, send)


def guarded(routes: list[Any]) -> OwnPagesOnly:
    anything_else = re_path("", WebsocketDenier.as_asgi())
    return OwnPagesOnly(AuthMiddlewareStack(URLRouter([*routes, anything_else])))


application = guarded(routes)
