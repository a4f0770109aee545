"""The players that tests share, and ways to call the site as one of them."""

import pytest
from django.test import Client
from rest_framework.test import APIClient

from players.accounts import create_player
from players.tokens import make_token
from tests.support.snapshots import snapshotted

PASSWORD = "hard a-starboard"


@snapshotted
def _player(name):
    return create_player(name, f"{name}@example.org", PASSWORD, verified=True)


@pytest.fixture
def alice(db):
    return _player("alice")


@pytest.fixture
def bob(db):
    return _player("bob")


@pytest.fixture
def moderator(db):
    return _player("moderator")


@pytest.fixture
def stranger(db):
    """Signed up, but in nobody's game."""
    return _player("stranger")


@pytest.fixture
def client_for(db):
    """`client_for(alice)` is a client with her session."""

    def signed_in(user):
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return signed_in


@pytest.fixture
def api_for(db):
    """`api_for(alice)` is a client with a real token of hers, which sends its data as JSON."""

    def with_token(user):
        client = APIClient(headers={"Authorization": f"Token {make_token(user, 'tests')}"})
        client.default_format = "json"
        return client

    return with_token
