"""A club secretary's whole path, with a real relay, Dovecot and Caddy on loopback."""

import json
import smtplib
import ssl
from contextlib import ExitStack

import pytest
import requests
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.conf import settings
from websockets.sync.client import connect

from tests.admiralty.caddy import caddy
from tests.mailroom.dovecot import PASSWORD, running_dovecot
from tests.mailroom.post import compose
from tests.mailroom.post_office import PostOffice, text_of
from tests.support.server import ADMIRALTY, Server, admiralty, free_port, wait_until

pytestmark = [
    pytest.mark.lengthy,
    pytest.mark.skipif(settings.SCALED, reason="a club's server is on the embedded profile"),
    pytest.mark.filterwarnings("ignore:Session.login_data is deprecated"),
]


class MailHost(PostOffice):
    """It files the club's mail in Dovecot, and relays other mail only for the club's login."""

    def __init__(self, dovecot):
        super().__init__()
        self.dovecot = dovecot

    async def handle_DATA(self, server, session, envelope):
        if envelope.rcpt_tos[0].startswith(("club@", "club+")):
            self.dovecot.deliver(envelope.content)
            return "250 OK"
        if not session.authenticated:
            return "550 relay not permitted"
        return await super().handle_DATA(server, session, envelope)

    def open(self):
        def check(server, session, envelope, mechanism, given):
            right = given == (b"club@example.org", PASSWORD.encode())
            return AuthResult(success=right, handled=False)

        self.controller = Controller(
            self, "127.0.0.1", self.port, authenticator=check, auth_require_tls=False
        )
        self.controller.start()


@pytest.fixture
def running():
    with ExitStack() as stack:
        yield stack


def sign_in(url, authority):
    browser = requests.Session()
    browser.trust_env, browser.verify = False, str(authority)
    browser.headers["Origin"] = url
    browser.get(f"{url}/sign-in/")
    post(browser, f"{url}/sign-in/", username="sam", password="hard a-starboard")
    return browser


def post(browser, url, **fields):
    answer = browser.post(url, {"csrfmiddlewaretoken": browser.cookies["csrftoken"], **fields})
    answer.raise_for_status()
    return answer.text


def test_an_empty_folder_goes_through_setup_serve_doctor_and_a_turn_by_mail(tmp_path, running):
    host = MailHost(running.enter_context(running_dovecot()))
    host.open()
    running.callback(host.shut)
    server, url = Server(tmp_path, ADMIRALTY, {}), f"https://127.0.0.1:{free_port()}"
    done = admiralty(
        *("setup", "--no-input", "--url", url, "--listen", free_port()),
        *("--mailbox", "club@example.org", "--password", PASSWORD),
        *("--imap", f"imap://127.0.0.1:{host.dovecot.port}"),
        *("--smtp", f"smtp://127.0.0.1:{host.port}", "--smtp-login", "club@example.org"),
        *("--admin", "sam", "--admin-email", "sam@example.org"),
        *("--admin-password", "hard a-starboard"),
        **server.environment,
    )
    assert done.returncode == 0, done.stderr

    caddyfile = (server.data / "Caddyfile").read_text()
    authority, proxy_log = running.enter_context(caddy(caddyfile, tmp_path / "caddy"))
    server.environment["SSL_CERT_FILE"] = str(authority)
    running.callback(server.stop)
    server.start("--demo")
    (player,) = server.demo["players"]
    report = host.collect(player, "turn 1 report")
    assert f"{url}/campaigns/" in text_of(report)

    done = admiralty("doctor", "--json", **server.environment)
    checks = json.loads(done.stdout)["checks"]
    # The disk is this machine's own, and may be short of room.
    assert [c for c in checks if not c["ok"] and c["name"] != "disk"] == []
    assert {"backups", "public address", "worker", "mail back"} < {c["name"] for c in checks}
    assert done.returncode == int(not all(check["ok"] for check in checks))

    with connect(
        f"{url.replace('https', 'wss')}/ws/campaigns/{server.demo['campaign']}/",
        ssl=ssl.create_default_context(cafile=authority),
        additional_headers={"Authorization": f"Token {player['token']}"},
        proxy=None,
    ) as socket:
        orders = "Please call the first fleet Home Guard.\nREADY"
        with smtplib.SMTP("127.0.0.1", host.port) as smtp:
            smtp.send_message(compose(report["To"], report["Reply-To"], report["Subject"], orders))
        # A trial from the page has the server read its mailbox, without waiting for its next poll.
        page = post(sign_in(url, authority), f"{url}/doctor/mail/")
        assert f"This server answers at {url}/." in page
        assert "Home Guard" in text_of(host.collect(player, "turn 2 report"))
        assert "changed" in json.loads(socket.recv(60))

    server.stop()
    assert "Traceback" not in server.log
    with requests.Session() as visitor:
        visitor.trust_env = False
        assert visitor.get(f"{url}/join/its-token/", verify=authority).status_code == 502
    wait_until(lambda: "http.log.error" in proxy_log.read_text())
    assert "its-token" not in proxy_log.read_text()
