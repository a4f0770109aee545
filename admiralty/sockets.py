"""The websocket routes of every app, behind the check of origin and of token or session."""

from functools import partial
from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.http.cookie import parse_cookie
from django.urls import re_path

from campaign import sockets as campaign
from players import sockets as players
from players.authentication import player_by_session, player_by_token
from tactical import sockets as tactical

routes: list[Any] = [*campaign.routes, *tactical.routes, *players.routes]


class Gate:
    """A session is good only from our own pages, since any site's page would carry the cookie.

    A token is also good from a program, which sends no origin, and from the sites that CORS allows.
    Channels' own validator ignores the port, and so trusts every other server on this host.
    """

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        headers = {name.decode(): value.decode("latin-1") for name, value in scope["headers"]}
        origin, host = headers.get("origin", ""), headers.get("host", "")
        welcome = origin in (f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)
        if token := _token(headers, scope.get("subprotocols", [])):
            listed = settings.CORS_ALLOW_ALL_ORIGINS or origin in settings.CORS_ALLOWED_ORIGINS
            welcome = welcome or listed or not origin
            identify = partial(player_by_token, token, scope["path"].removeprefix("/ws/"))
        else:
            cookies = parse_cookie(headers.get("cookie", ""))
            identify = partial(player_by_session, cookies.get(settings.SESSION_COOKIE_NAME, ""))
        application = self.application if welcome else WebsocketDenier()
        await application(scope | {"identify": identify}, receive, send)


def _token(headers: dict[str, str], subprotocols: list[str]) -> str:
    """A browser cannot set a socket's headers, so it offers the subprotocols `token` and TOKEN."""
    for words in (headers.get("authorization", "").split(), subprotocols):
        if len(words) == 2 and words[0].lower() == "token":
            return words[1]
    return ""


def guarded(routes: list[Any]) -> Gate:
    anything_else = re_path("", WebsocketDenier.as_asgi())
    return Gate(URLRouter([*routes, anything_else]))


application = guarded(routes)
