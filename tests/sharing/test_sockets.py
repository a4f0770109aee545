import json
import os
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.conf import settings as configured
from django.db import OperationalError, connection

from admiralty import backups
from admiralty.asgi import application
from backbone import live
from players.notices import group_of
from tests.api.test_sockets import bearing, listen
from tests.campaign.table import start
from tests.support.server import free_port

pytestmark = pytest.mark.django_db(transaction=True)

NOTICES = "/ws/notices/"


@asynccontextmanager
async def handshake(headers, path=NOTICES):
    """The socket, and the first thing that it hears."""
    pairs = [(name.encode(), text.encode()) for name, text in headers.items()]
    socket = ApplicationCommunicator(
        application, {"type": "websocket", "path": path, "headers": pairs}
    )
    await socket.send_input({"type": "websocket.connect"})
    yield socket, await socket.receive_output(30)
    if not socket.future.done():
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(30)


@async_to_sync
async def refusal(headers):
    async with handshake(headers) as (socket, start):
        body = json.loads((await socket.receive_output(30))["body"])
        return start["status"], body["code"], int(dict(start["headers"])[b"retry-after"]) > 0


def test_a_socket_past_the_limit_crowds_out_only_its_player_s_oldest(monkeypatch, alice, bob):
    monkeypatch.setattr(live, "MAX_SOCKETS", 2)
    his, hers = bearing(bob), [bearing(alice) for _ in range(3)]

    @async_to_sync
    async def open_four():
        async with (
            handshake(his) as (bobs, _),
            handshake(hers[0]) as (oldest, _),
            handshake(hers[1]) as (second, _),
            handshake(hers[2]) as (newest, _),
        ):
            assert (await oldest.receive_output(30))["code"] == 4429
            for player in (alice, bob):
                await sync_to_async(live.announce)(group_of(player.pk), {"changed": "notices"})
            for socket in (bobs, second, newest):
                assert (await socket.receive_output(30))["type"] == "websocket.send"

    open_four()
    assert live._sockets == {}


def test_handshakes_count_as_pages(settings, alice, bob):
    settings.PAGE_RATE, hers = 1, bearing(alice)
    assert listen(NOTICES, hers)["type"] == "websocket.accept"
    assert refusal(hers) == (429, "too_many_requests", True)
    assert listen(NOTICES, bearing(bob))["type"] == "websocket.accept"


def test_a_socket_is_told_to_come_back_while_redis_is_down(settings, alice):
    settings.CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [f"redis://127.0.0.1:{free_port()}"]},
        }
    }
    hers = bearing(alice)
    assert refusal(hers) == (503, "unavailable", True)
    assert listen("/ws/nothing/", hers)["type"] == "websocket.close"
    assert listen(NOTICES, {"origin": "https://elsewhere.example"})["type"] == "websocket.close"


def test_a_socket_is_told_to_come_back_while_the_database_is_down(monkeypatch, alice):
    def fail():
        raise OperationalError

    monkeypatch.setattr(live, "edition", fail)
    assert refusal(bearing(alice)) == (503, "unavailable", True)


def restore_a_backup(folder):
    """Of the database as it stands, by the means that the hosting page gives for each profile."""
    name, copy = connection.settings_dict["NAME"], folder / "copy"
    if not configured.SCALED:
        backups._copy(name, copy)
        backups._copy(copy, name)
        return
    tools = max(Path("/usr/lib/postgresql").glob("*/bin"))
    url = f"{os.environ['DATABASE_URL'].rpartition('/')[0]}/{name}"
    subprocess.run([tools / "pg_dump", "-Fc", "-f", copy, url], check=True)
    subprocess.run([tools / "pg_restore", "--clean", "-d", url, copy], check=True)


def test_after_a_restore_a_socket_hears_nothing_more_under_its_old_keys(
    tmp_path, moderator, alice, bob
):
    game = start(moderator, [alice, bob])
    path, hers = f"/ws/campaigns/{game.slug}/", bearing(alice)

    def announce():
        live.announce(game.group, {"changed": "status"})

    heard = listen(path, hers, lambda: (restore_a_backup(tmp_path), announce()))
    assert heard == {"type": "websocket.close", "code": 1013}
    assert json.loads(listen(path, hers, announce)["text"]) == {"changed": "status"}

    def review():
        restore_a_backup(tmp_path)
        live.review_access(live.sockets_of(alice.pk))

    assert listen(NOTICES, hers, review) == {"type": "websocket.close", "code": 1013}
