"""A player's connection to the rig's server."""

import time
from http.client import HTTPConnection

from django.conf import settings
from django.test import Client
from msgspec import json

from benchmarks.rig import Rig
from players.models import User
from players.tokens import make_token

IDLE_SECONDS = 4  # The server hangs up after five.


def by_token(player: User) -> dict[str, str]:
    return {"Authorization": f"Token {make_token(player, 'benchmark')}"}


def by_session(player: User) -> dict[str, str]:
    browser, name = Client(), settings.SESSION_COOKIE_NAME
    browser.force_login(player, "django.contrib.auth.backends.ModelBackend")
    return {"Cookie": f"{name}={browser.cookies[name].value}"}


class Caller:
    """It keeps one connection open, and takes no answer but success."""

    def __init__(self, site: Rig, credentials: dict[str, str]) -> None:
        self.connection = HTTPConnection("127.0.0.1", site.port, timeout=60)
        self.headers = credentials | {"Content-Type": "application/json"}
        self.used_at = time.monotonic()

    def call(self, path: str, method: str = "GET", body: object = None) -> bytes:
        if time.monotonic() > self.used_at + IDLE_SECONDS:
            self.connection.close()
        self.connection.request(method, path, body and json.encode(body), self.headers)
        response = self.connection.getresponse()
        answer = response.read()
        self.used_at = time.monotonic()
        if response.status >= 300:
            raise RuntimeError(f"{method} {path} gave {response.status}: {answer[:300]!r}")
        return answer
