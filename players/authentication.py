"""Who is calling: by token or session on the API, and by session on pages."""

from typing import Any

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.utils import timezone
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from knox import auth as knox
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from backbone.errors import Forbidden
from players.models import User
from players.scopes import reaches


def player_of(request: HttpRequest | Request) -> User:
    """`request.user`, for a view that has already required signing in."""
    if not isinstance(request.user, User):
        raise Forbidden("Sign in first.")
    return request.user


def player_by_token(token: str, route: str) -> User | None:
    """For a socket: the token's owner, if it is good for this route."""
    try:
        user, secret = TokenAuthentication().authenticate_credentials(token.encode())
    except AuthenticationFailed:
        return None
    return user if reaches(secret.details, route) else None


def player_by_session(key: str) -> User | None:
    request = HttpRequest()
    request.session = SessionStore(key if key.isalnum() else None)
    user = get_user(request)
    return user if isinstance(user, User) else None


class TokenAuthentication(knox.TokenAuthentication):  # type: ignore[misc]
    def authenticate_credentials(self, token: bytes) -> Any:
        """One query, where knox's search for expired tokens and our limits would make three."""
        secrets = AuthToken.objects.select_related("user", "details")
        secret = secrets.filter(pk=hash_token(token.decode("latin-1"))).first()
        if secret is None or (secret.expiry and secret.expiry < timezone.now()):
            raise AuthenticationFailed("Invalid token.")
        return self.validate_user(secret)


class SessionAuthentication(authentication.SessionAuthentication):
    def enforce_csrf(self, request: Request) -> None:
        # Given DRF's request, the check would parse the body and leave none for `read_body`.
        try:
            super().enforce_csrf(request._request)  # type: ignore[arg-type]
        except PermissionDenied:
            raise PermissionDenied(
                "Sign in again: this request lacks the CSRF token of your present session."
            ) from None


class TokenDescription(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = TokenAuthentication
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": "The word `Token`, a space, and a token from your account page.",
        }


class SessionDescription(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "players.authentication.SessionAuthentication"
    name = "session"
