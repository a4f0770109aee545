"""One real server, shared because starting it is slow."""

import json
import re
import stat
import sys
from http.cookiejar import CookieJar
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, build_opener, urlopen

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.server import admiralty, running_server, wait_until

PROBE = [sys.executable, "-m", "tests.admiralty.probe"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with running_server(folder, command=PROBE) as server:
        yield server


@pytest.fixture(scope="module")
def cookie(server):
    jar = CookieJar()
    client = build_opener(HTTPCookieProcessor(jar))
    page = client.open(f"{server.url}/sign-up/").read().decode()
    form = {
        "csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page)[1],
        "username": "probe",
        "email": "probe@example.org",
        "password": "hard a-starboard",
        "next": "/account/",
    }
    client.open(f"{server.url}/sign-up/", urlencode(form).encode()).close()
    return "; ".join(f"{each.name}={each.value}" for each in jar)


def open_socket(server, path, cookie, origin):
    url = server.url.replace("http", "ws") + path
    return connect(url, origin=origin, additional_headers={"Cookie": cookie}, proxy=None)


def test_it_starts_on_loopback_with_a_private_key(server):
    assert server.url.startswith("http://127.0.0.1:")
    assert json.load(urlopen(f"{server.url}/healthz")) == {"status": "ok"}
    assert stat.S_IMODE((server.data / "secret_key").stat().st_mode) == 0o600
    assert "kept in each player's inbox" in server.log


def test_a_port_in_use_is_named(server, tmp_path):
    port = urlsplit(server.url).port
    done = admiralty("serve", "--port", port, ADMIRALTY_DATA=tmp_path)
    assert done.returncode == 1
    assert done.stderr.startswith(f"Port {port} is already in use")


def test_the_worker_runs_queued_tasks_and_their_announcements_reach_a_socket(server, cookie):
    words = {f"word{number}" for number in range(12)}
    with open_socket(server, "/ws/tasks/", cookie, server.url) as socket:
        for word in words:
            urlopen(f"{server.url}/probe/{word}/").close()
        assert {json.loads(socket.recv(60))["word"] for _ in words} == words


def test_sweepers_run_unasked(server, cookie):
    with open_socket(server, "/ws/sweeps/", cookie, server.url) as socket:
        assert json.loads(socket.recv(60)) == {"word": "swept"}


def test_sockets_refuse_other_sites_strangers_and_unknown_routes(server, cookie):
    for path, sent_cookie, origin in [
        ("/ws/tasks/", cookie, "https://elsewhere.example"),
        ("/ws/tasks/", cookie, "http://127.0.0.1:1"),
        ("/ws/tasks/", cookie, None),
        ("/ws/tasks/", "sessionid=none", server.url),
        ("/ws/secret/", cookie, server.url),
        ("/nowhere/", cookie, server.url),
    ]:
        with (
            pytest.raises(InvalidStatus, match="403"),
            open_socket(server, path, sent_cookie, origin),
        ):
            pass


def test_stopping_finishes_the_task_in_hand_and_pages_reconnect_after(
    server, cookie, page, console_errors
):
    pairs = (pair.split("=") for pair in cookie.split("; "))
    page.context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in pairs])
    page.goto(f"{server.url}/account/")
    page.evaluate(
        """async () => {
            const { listen } = await import("/static/js/live.js");
            listen("/ws/tasks/", (message) => document.body.append(
                Object.assign(document.createElement("output"), {value: Object.keys(message)})));
        }"""
    )
    connections = page.locator("output", has_text="connected")
    connections.wait_for()
    urlopen(f"{server.url}/probe/slow/?seconds=1").close()
    wait_until((server.data / "slow.begun").exists)

    assert set(server.stop().values()) == {0}
    assert (server.data / "slow.done").exists()
    assert "Traceback" not in server.log

    server.start("--port", urlsplit(server.url).port)
    connections.nth(1).wait_for()
    console_errors[:] = [error for error in console_errors if "WebSocket" not in error]
    page.goto(f"{server.url}/account/")
    assert page.locator("h1").inner_text() == "probe"  # The key, and so the session, has lasted.


def test_a_newcomer_signs_up_and_tries_the_api_docs_within_the_security_policy(server, new_page):
    page = new_page(width=390, timezone_id="Pacific/Auckland")
    page.goto(f"{server.url}/sign-up/?next=/account/")
    page.get_by_label("Username").fill("Zoë")
    page.get_by_label("E-mail address").fill("zoe@example.org")
    page.get_by_label("Password").fill("hard a-starboard")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_label("Time zone")).to_have_value("Pacific/Auckland")
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.goto(f"{server.url}/api/v1/docs/")
    page.locator('[data-tag="me"]').click()
    page.get_by_text("Who am I?").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.locator(".live-responses-table", has_text="zoe@example.org").wait_for()
