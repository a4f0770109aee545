"""Links that sign a player in. They last three days, or until the password changes."""

from django.urls import reverse
from sesame.backends import ModelBackend
from sesame.utils import get_token

from backbone.links import absolute_url
from players.models import User


def sign_in_link(user: User, next_path: str = "/") -> str:
    query = {} if next_path == "/" else {"next": next_path}
    return absolute_url(reverse("players:link", args=[get_token(user)], query=query))


def owner_of_link(token: str) -> User | None:
    # Not through `authenticate`, where axes would count old links as guessed passwords.
    user: User | None = ModelBackend().authenticate(None, sesame=token)
    return user
