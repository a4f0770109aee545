import re

import pytest

from players.tokens import make_token, tokens_of


def me(client, token):
    return client.get("/api/v1/me/", HTTP_AUTHORIZATION=f"Token {token}")


def test_a_token_is_shown_once_and_works_until_revoked(client, client_for, alice):
    own = client_for(alice)
    page = own.post("/account/tokens/", {"name": "<my> bot"}).text
    token = re.search(r'readonly value="(\w+)"', page)[1]
    listing = own.get("/account/tokens/").text
    assert "&lt;my&gt; bot" in listing
    assert token not in listing
    assert me(client, token).json()["username"] == "alice"
    own.post(f"/account/tokens/{tokens_of(alice).get().pk}/revoke/")
    assert me(client, token).status_code == 401


def test_nobody_else_can_revoke_a_token(client, client_for, alice, stranger):
    token = make_token(alice, "bot")
    revoke = f"/account/tokens/{tokens_of(alice).get().pk}/revoke/"
    assert client_for(stranger).post(revoke).status_code == 404
    assert me(client, token).status_code == 200


@pytest.mark.parametrize("token", ["", "unknown", "two words", "\xff\xfe", "a\0b"], ids=range(5))
def test_a_malformed_token_is_merely_invalid(client, db, token):
    assert me(client, token).status_code == 401
