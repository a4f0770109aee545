"""A caller's rate, requests in progress, and uploads."""

import os
from base64 import b64encode
from contextlib import ExitStack
from unittest.mock import Mock

import pytest
from django.conf import settings as configured
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from redis import Redis

from admiralty.admission import REQUESTS
from backbone import rates, turnstiles
from backbone.turnstiles import LARGE, UPLOADS
from campaign.models import Campaign
from tests.shipyard.files import upload
from tests.support.server import free_port

BROWSER = {"Accept": "text/html", "Origin": "http://testserver"}


@pytest.fixture
def no_waiting(monkeypatch):
    """So that a request which would wait for its turn is refused, and the test can tell."""
    monkeypatch.setattr(turnstiles, "PATIENCE_SECONDS", 0)


def test_a_player_past_the_page_rate_waits_alone(
    settings, client, client_for, api_for, alice, bob, django_assert_num_queries
):
    settings.PAGE_RATE = settings.API_RATE = 2
    hers = client_for(alice)
    assert [hers.get("/shipyard/").status_code for _ in range(2)] == [200, 200]
    with django_assert_num_queries(0):
        refused = hers.get("/shipyard/", headers=BROWSER)
    assert refused.status_code == 429
    assert 1 <= int(refused["Retry-After"]) <= 60
    assert "The limit is 2 requests a minute." in refused.text
    assert hers.get("/").json()["code"] == "too_many_requests"
    assert client_for(alice).get("/").status_code == 429

    for path in ("/healthz", "/static/js/live.js", "/api/v1/me/"):
        assert hers.get(path).status_code == 200
    assert api_for(alice).get("/api/v1/me/").status_code == 200
    # They are all at one address, as in a club room.
    assert client_for(bob).get("/").status_code == 200
    assert client.get("/sign-in/").status_code == 200


def test_made_up_credentials_share_their_address_s_allowance(settings, db):
    settings.PAGE_RATE = 2

    def status(number, address="2001:db8::"):
        headers = {"Cookie": f"sessionid=madeup{number:026}", "Authorization": f"Token {number}"}
        return Client(REMOTE_ADDR=f"{address}{number}").get("/", headers=headers).status_code

    assert [status(number) for number in (1, 2, 3)] == [200, 200, 429]
    assert status(4, "192.0.2.") == 200


def test_a_refused_form_is_kept_unless_it_has_a_password_or_is_another_site_s(
    settings, client_for, alice
):
    settings.PAGE_RATE, hers = 1, client_for(alice)
    hers.get("/")
    form = {"form_key": "once", "name": "The <Long> War"}
    kept = hers.post("/campaigns/new/", form, headers=BROWSER)
    assert kept.status_code == 429
    assert 'name="name" value="The &lt;Long&gt; War"' in kept.text
    assert 'name="form_key" value="once"' in kept.text
    assert "no-store" in kept["Cache-Control"]
    assert not Campaign.objects.exists()

    secret = hers.post("/sign-in/", form | {"password": "hunter2"}, headers=BROWSER).text
    assert "hunter2" not in secret
    assert "reload this page" in secret
    foreign = BROWSER | {"Origin": "https://elsewhere.example"}
    assert "Long" not in hers.post("/campaigns/new/", form, headers=foreign).text


def test_an_allowance_comes_back_after_a_minute(monkeypatch):
    clock, counts = Mock(return_value=100), rates.Counts()
    monkeypatch.setattr(rates, "monotonic", clock)
    assert counts.add("alice") == (1, 60)
    clock.return_value = 159
    assert counts.add("alice") == (2, 1)
    clock.return_value = 160
    assert counts.add("alice") == (1, 60)


@pytest.mark.skipif(not configured.SCALED, reason="the embedded profile has one process")
def test_processes_count_together(settings):
    other = rates.Counts(Redis.from_url(os.environ["REDIS_URL"]), settings.REDIS_PREFIX)
    assert [each.add("alice")[0] for each in (rates.counts(), other, other)] == [1, 2, 3]
    assert 0 < other.add("alice")[1] <= 60


def test_while_redis_is_down_a_process_counts_alone_and_seldom_tries_it(monkeypatch):
    clock, redis = (
        Mock(return_value=100),
        Mock(wraps=Redis.from_url(f"redis://127.0.0.1:{free_port()}")),
    )
    monkeypatch.setattr(rates, "monotonic", clock)
    counts = rates.Counts(redis)
    assert [counts.add("alice")[0] for _ in range(3)] == [1, 2, 3]
    assert redis.pipeline.call_count == 1
    clock.return_value = 105
    assert counts.add("alice")[0] == 4
    assert redis.pipeline.call_count == 2


def test_a_fourth_request_waits_for_its_player_s_other_three(
    no_waiting, client_for, api_for, alice, bob
):
    hers = client_for(alice)
    with ExitStack() as running:
        for _ in range(3):
            assert hers.get("/").status_code == 200
            running.enter_context(REQUESTS.turn(f"session:{alice.pk}"))
        assert hers.get("/").status_code == 429
        assert client_for(bob).get("/").status_code == 200
        assert api_for(alice).get("/api/v1/me/").status_code == 200
    assert hers.get("/").status_code == 200


def test_large_bodies_are_read_one_at_a_time_and_small_ones_pass(no_waiting, client_for, alice):
    def status(size, **headers):
        file = upload("HOLD ALL\n" + "> old\n" * (size // 6), "orders.txt")
        return hers.post("/mail/read-file/", {"file": file}, headers=headers).status_code

    hers = client_for(alice)
    with UPLOADS.turn("somebody else"):
        assert status(LARGE) == 429
        assert status(100, transfer_encoding="chunked") == 429
        assert status(100) == 200
    assert status(LARGE) == 200


def test_a_mail_provider_is_never_refused_but_its_large_calls_take_turns(
    settings, monkeypatch, client, db
):
    def status(secret, body=b"{}"):
        headers = {"Authorization": f"Basic {b64encode(secret).decode()}"}
        return client.post("/mail/webhooks/x/", body, "text/plain", headers=headers).status_code

    settings.PAGE_RATE, settings.ANYMAIL = 1, {"WEBHOOK_SECRET": "provider:s3cret"}
    assert [status(b"provider:guess") for _ in range(2)] == [404, 429]
    monkeypatch.setattr(UPLOADS, "turn", turn := Mock(wraps=UPLOADS.turn))
    assert status(b"provider:s3cret") == 404
    assert status(b"provider:s3cret", b" " * (LARGE + 1)) == 404
    turn.assert_called_once_with("mail provider", refusable=False)


def test_too_many_files_at_once_are_refused_with_their_limit(alice, client_for):
    files = [SimpleUploadedFile(f"{number}.toml", b"") for number in range(101)]
    page = client_for(alice).post("/shipyard/", {"files": files})
    assert (page.status_code, "100 files may be sent at once" in page.text) == (400, True)
