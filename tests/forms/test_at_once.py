"""Sendings that overlap, on the real server. On the scaled profile there are two web processes."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
import requests
from django.conf import settings

from tests.support.forms import forms_in
from tests.support.server import Server

pytestmark = pytest.mark.lengthy


@pytest.fixture
def addresses(serve, tmp_path):
    first = serve()
    if not settings.SCALED:
        yield [first.url]
        return
    second = Server(tmp_path, None, first.environment)
    second.start()
    yield [first.url, second.url]
    second.stop()


def form_at(session, address):
    return forms_in(session.get(address).text, address)[-1]


def signed_up(site):
    session = requests.Session()
    form = form_at(session, f"{site}/sign-up/")
    typed = {"username": "nelson", "email": "n@example.org", "password": "hard a-starboard"}
    session.post(form.action, form.filled(typed))
    return session


def hang_up_after_sending(session, form, typed):
    """As a browser does with the first click of two."""
    request = session.prepare_request(
        requests.Request("POST", form.action, data=form.filled(typed))
    )
    target = urlsplit(form.action)
    head = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
    text = f"POST {target.path} HTTP/1.1\r\nHost: {target.netloc}\r\n{head}\r\n{request.body}"
    with socket.create_connection((target.hostname, target.port)) as line:
        line.sendall(text.encode())
        requests.get(f"http://{target.netloc}/healthz")  # By its answer, the form has been read.


def test_overlapping_sendings_act_once_and_all_get_the_answer(addresses):
    site = addresses[0]
    session = signed_up(site)
    form = form_at(session, f"{site}/account/tokens/")

    def send(number):
        address = f"{addresses[number % len(addresses)]}/account/tokens/"
        page = requests.post(address, form.filled({"name": "Bot"}), cookies=session.cookies)
        return re.search(r'id="new-token" readonly value="(\w+)"', page.text)[1]

    with ThreadPoolExecutor(6) as pool:
        [token] = set(pool.map(send, range(6)))
    assert session.get(f"{site}/account/tokens/").text.count("/revoke/") == 1

    headers = {"Authorization": f"Token {token}"}

    def found(number):
        address = f"{addresses[number % len(addresses)]}/api/v1/campaigns/"
        keyed = headers | {"Idempotency-Key": "once"}
        return requests.post(address, json={"name": "Rim"}, headers=keyed).status_code

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(found, range(6))) in ({201}, {201, 409})
    assert len(requests.get(f"{site}/api/v1/campaigns/", headers=headers).json()) == 1

    for number in range(5):
        form, typed = form_at(session, f"{site}/campaigns/new/"), {"name": f"Core {number}"}
        hang_up_after_sending(session, form, typed)
        assert "The fleets are gathering" in session.post(form.action, form.filled(typed)).text
    assert len(requests.get(f"{site}/api/v1/campaigns/", headers=headers).json()) == 6
