from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from admiralty.celery import app
from backbone import lanes
from campaign import resolution
from campaign.tasks import advance
from tests.campaign.table import give, start

BEARER = {"Authorization": "Bearer let-me-look"}


@pytest.fixture
def scrape(client, settings, db):
    settings.METRICS_TOKEN = "let-me-look"

    def figures():
        lines = client.get("/metrics", headers=BEARER).text.splitlines()
        pairs = (line.split(" ") for line in lines if not line.startswith("#"))
        # A label would be where a game's name got in, and would fail here.
        return {name.removeprefix("admiralty_"): int(value) for name, value in pairs}

    return figures


def test_metrics_are_for_the_token_s_bearer_and_administrators(client, client_for, settings, alice):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "let-me-look"
    assert client.get("/metrics", headers={"Authorization": "Bearer é"}).status_code == 404
    assert client_for(alice).get("/metrics").status_code == 404
    assert client.get("/metrics", headers=BEARER)["Content-Type"].startswith("text/plain; version")
    alice.is_staff = True
    alice.save()
    assert client_for(alice).get("/metrics").status_code == 200


def test_with_no_worker_turns_fall_overdue_and_the_outbox_ages(
    scrape, later, monkeypatch, moderator, alice, bob
):
    later(seconds=0)
    with monkeypatch.context() as no_worker:
        for module in ("campaign.services.shares", "mailroom.receivers"):
            no_worker.setattr(f"{module}.enqueue", lambda *_: None)
        game = start(moderator, [alice, bob])
        give(alice, game), give(bob, game)
    assert scrape().items() >= {"turns_due": 1, "turns_overdue": 0, "outbox_depth": 2}.items()
    then = timezone.now() + timedelta(minutes=2)
    monkeypatch.setattr(timezone, "now", lambda: then)
    late = scrape()
    assert late["turns_overdue"] == 1
    assert min(late["outbox_age_seconds"], late["sweep_age_seconds"]) >= 120

    monkeypatch.setattr(resolution, "step", lambda *_: 1 / 0)
    later(seconds=1)
    settled = {"turns_overdue": 0, "outbox_age_seconds": 0, "campaigns_faulted": 1}
    assert scrape().items() >= settled.items()


@pytest.mark.filterwarnings("ignore:task_always_eager")
def test_queue_depth_counts_the_tasks_that_no_worker_has_taken(scrape, settings, monkeypatch):
    assert scrape()["queue_depth"] == 0
    if settings.SCALED:
        app.send_task(advance.name, [0], ignore_result=True)
    else:
        monkeypatch.setattr(lanes, "backlog", lambda: 1)
    assert scrape()["queue_depth"] == 1
    if settings.SCALED:
        app.control.purge()


def test_a_lost_database_is_told_to_the_monitor_and_to_players(scrape, client, api_for, alice):
    def refuse(*_):
        raise OperationalError("connection refused")

    api = api_for(alice)
    api.raise_request_exception = False
    with connection.execute_wrapper(refuse):
        assert scrape().items() >= {"database_up": 0, "broker_up": 1}.items()
        assert client.get("/healthz").status_code == 503
        answer = api.get("/api/v1/campaigns/")
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert answer["Retry-After"] == "30"
