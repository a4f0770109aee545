"""Whose share of the server a request uses. This grants nothing, so it need not be up to date."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.core.cache import cache
from knox.crypto import hash_token
from knox.models import AuthToken

from players.allowances import network_of

REMEMBERED_SECONDS = 60  # so that a flood is refused without the database


def caller_of(token: str, session: str, address: str) -> str:
    """A player's tokens are one caller and their browsers another, so that a runaway program
    cannot shut its owner out of the site. Only visitors who are not signed in go by address."""
    if token or session:
        kind, digest = "token" if token else "session", hash_token(token or session)
        key = f"caller:{kind}:{digest}"
        if player := cache.get(key):
            return f"{kind}:{player}"
        if player := _token_owner(digest) if token else _session_owner(session):
            cache.set(key, player, REMEMBERED_SECONDS)
            return f"{kind}:{player}"
    return f"address:{network_of(address)}"


def token_in(words: list[str]) -> str:
    """From the words of an Authorization header, or a socket's subprotocols."""
    return words[1] if len(words) == 2 and words[0].lower() == "token" else ""


def _token_owner(digest: str) -> object:
    return AuthToken.objects.filter(pk=digest).values_list("user_id", flat=True).first()


def _session_owner(key: str) -> object:
    return SessionStore(key).get(SESSION_KEY) if key.isalnum() else None
