"""Who may listen to a battle."""

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator

from admiralty.asgi import application
from tests.tactical.arena import meet, say

pytestmark = pytest.mark.django_db(transaction=True)


@async_to_sync
async def is_let_in(client, slug):
    cookies = "; ".join(f"{name}={each.value}" for name, each in client.cookies.items())
    headers = {"host": "localhost", "origin": "http://localhost", "cookie": cookies}
    scope = {
        "type": "websocket",
        "path": f"/ws/battles/{slug}/",
        "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
    }
    socket = ApplicationCommunicator(application, scope)
    await socket.send_input({"type": "websocket.connect"})
    answer = await socket.receive_output(30)
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(30)
    return answer["type"] == "websocket.accept"


def test_only_a_side_or_its_proxy_may_listen(alice, bob, stranger, client, client_for):
    slug = meet(alice, bob)
    assert is_let_in(client_for(bob), slug)
    assert not is_let_in(client, slug)
    assert not is_let_in(client_for(stranger), slug)
    say(alice, slug, f"PROXY {stranger.username}", ready=False)
    assert is_let_in(client_for(stranger), slug)
