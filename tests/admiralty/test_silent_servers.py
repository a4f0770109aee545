"""A real server, whose mail server and webhooks take a connection and never answer."""

import json
import socket
from contextlib import ExitStack
from urllib.request import Request, urlopen

import pytest

from tests.admiralty.test_serve import PROBE
from tests.support.server import running_server, wait_until


@pytest.mark.lengthy
def test_turns_and_battles_run_meanwhile_and_the_server_stops_when_asked(tmp_path):
    with ExitStack() as stack:
        mail, hooks = (stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in "ab")
        environment = {
            "EMAIL_URL": f"smtp://127.0.0.1:{mail.getsockname()[1]}",
            "ADMIRALTY_MAIL_FROM": "turns@example.org",
            "ADMIRALTY_WEBHOOK_NETWORKS": "127.0.0.1/32",
        }
        server = stack.enter_context(
            running_server(tmp_path, "--demo", command=PROBE, **environment)
        )
        game, [player] = f"campaigns/{server.demo['campaign']}/", server.demo["players"]

        def ask(route, method="GET", **body):
            headers = {"Authorization": f"Token {player['token']}"}
            headers["Content-Type"] = "application/json"
            data = json.dumps(body).encode() if body else None
            with urlopen(
                Request(f"{server.url}/api/v1/{route}", data, headers, method=method)
            ) as r:
                return json.load(r)

        def play(turn):
            ask(f"{game}orders/", "PUT", turn=turn, text="", ready=True)
            wait_until(lambda: ask(game).items() >= {"turn": turn + 1, "phase": "orders"}.items())

        for number in range(3):
            ask("webhooks/", "POST", url=f"http://127.0.0.1:{hooks.getsockname()[1]}/{number}")
        play(1)
        for silent in (mail, hooks):
            silent.settimeout(60)
            stack.enter_context(silent.accept()[0])

        play(2)
        battle = f"battles/{ask('battles/', 'POST', points=200)['slug']}/"
        wait_until(lambda: ask(battle)["step"] == 1)
        assert set(server.stop().values()) == {0}
