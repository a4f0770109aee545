import json

import msgspec
import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.db import OperationalError

from admiralty.asgi import application
from backbone import live
from campaign.moderation.seats import seat_computer
from campaign.sockets import CampaignChange
from players.models import User
from players.tokens import make_token, revoke_token, tokens_of
from tests.campaign.table import give, start
from tests.tactical.arena import meet, say

pytestmark = pytest.mark.django_db(transaction=True)

SITE = "https://maps.example.org"
CLOSED = {"type": "websocket.close", "code": 4403}


@async_to_sync
async def listen(path, headers, deed=None, subprotocols=()):
    """The answer to connecting or, given a deed, the first thing heard after it."""
    pairs = [(name.encode(), text.encode()) for name, text in ({"host": "here"} | headers).items()]
    scope = {"type": "websocket", "path": path, "headers": pairs, "subprotocols": subprotocols}
    socket = ApplicationCommunicator(application, scope)
    await socket.send_input({"type": "websocket.connect"})
    heard = await socket.receive_output(30)
    if deed:
        assert heard["type"] == "websocket.accept"
        await sync_to_async(deed)()
        heard = await socket.receive_output(30)
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(30)
    return heard


def bearing(user, **limits):
    return {"authorization": f"Token {make_token(user, 'socket', **limits)}"}


def test_a_token_opens_a_socket_within_its_limits_and_from_a_welcome_origin(
    settings, client_for, moderator, alice, bob
):
    game = start(moderator, [alice, bob])
    path, hers = f"/ws/campaigns/{game.slug}/", bearing(alice, read_only=True, campaign=game.slug)
    heard = listen(path, hers, lambda: give(bob, game))["text"]
    assert json.loads(heard) == {"changed": "status"}
    assert msgspec.json.decode(heard, type=CampaignChange)

    cookie = {"cookie": f"sessionid={client_for(alice).session.session_key}"}
    refused = [{"authorization": "Token é"}, bearing(alice, campaign="another"), cookie]
    for headers in [*refused, hers | {"origin": SITE}]:
        assert listen(path, headers)["type"] == "websocket.close"
    assert listen(f"/ws/battles/{meet(alice, bob)}/", hers)["type"] == "websocket.close"

    settings.CORS_ALLOWED_ORIGINS = [SITE]
    offered = ["token", make_token(alice, "page")]
    assert listen(path, {"origin": SITE}, None, offered)["subprotocol"] == "token"
    assert listen(path, cookie | {"origin": SITE})["type"] == "websocket.close"


def test_a_socket_closes_when_access_is_withdrawn(
    monkeypatch, client_for, moderator, alice, bob, stranger
):
    game, battle, browser = start(moderator, [alice, bob]), meet(alice, bob), client_for(alice)
    path = f"/ws/campaigns/{game.slug}/"
    session = {"cookie": f"sessionid={browser.session.session_key}", "origin": "http://here"}
    assert listen(path, session, lambda: browser.post("/sign-out/")) == CLOSED
    token = bearing(alice)
    assert listen(path, token, lambda: revoke_token(alice, tokens_of(alice).get().pk)) == CLOSED
    assert listen(path, bearing(bob), lambda: seat_computer(moderator, game.slug, "BOR")) == CLOSED

    say(alice, battle, "PROXY stranger", ready=False)
    path, proxy = f"/ws/battles/{battle}/", bearing(stranger)
    assert listen(path, proxy, lambda: say(alice, battle, "PROXY", ready=False)) == CLOSED

    monkeypatch.setattr(live, "REVIEW_SECONDS", 0.05)
    assert listen(path, bearing(alice), lambda: User.objects.update(is_active=False)) == CLOSED


def test_a_side_s_being_ready_has_no_socket_check_its_access(monkeypatch, alice, bob):
    battle, reviews = meet(alice, bob), []
    monkeypatch.setattr(live.ChangeConsumer, "review", staticmethod(sync_to_async(reviews.append)))
    heard = listen(f"/ws/battles/{battle}/", bearing(alice), lambda: say(bob, battle, ""))
    assert json.loads(heard["text"])["changed"] == "status"
    assert not reviews


def test_a_socket_closes_when_its_access_cannot_be_checked(monkeypatch, moderator, alice, bob):
    def refuse(*_):
        raise OperationalError

    def lose_the_database():
        monkeypatch.setattr(live.ChangeConsumer, "_permitted_groups", refuse)
        live.review_access(live.sockets_of(alice.pk))

    path = f"/ws/campaigns/{start(moderator, [alice, bob]).slug}/"
    assert listen(path, bearing(alice), lose_the_database) == CLOSED | {"code": 1013}
