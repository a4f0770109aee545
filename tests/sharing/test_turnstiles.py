from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from backbone import turnstiles
from backbone.errors import TooMany
from backbone.turnstiles import Turnstile
from tests.support.server import wait_until


def test_a_caller_s_long_queue_delays_another_by_one_job():
    turnstile, done = Turnstile("jobs", each=1, in_all=1), []

    def job(caller):
        with turnstile.turn(caller):
            done.append(caller)

    with ThreadPoolExecutor(5) as pool, turnstile.turn("alice"):
        for _ in range(3):
            pool.submit(job, "alice")
        wait_until(lambda: turnstile.waiting("alice") == 3)
        for _ in range(2):
            pool.submit(job, "bob")
        wait_until(lambda: turnstile.waiting("bob") == 2)
        assert done == []
    assert done == ["bob", "alice", "bob", "alice", "alice"]


@pytest.mark.parametrize(
    ("limit", "value", "words"),
    [("MAX_WAITING", 0, "may have 0 jobs waiting"), ("PATIENCE_SECONDS", 0, "still busy")],
)
def test_a_refused_job_leaves_the_turnstile_as_it_was(monkeypatch, limit, value, words):
    turnstile = Turnstile("jobs", each=1)
    with turnstile.turn("alice"), monkeypatch.context() as patch:
        patch.setattr(turnstiles, limit, value)
        with pytest.raises(TooMany, match=words), turnstile.turn("alice"):
            pass
    assert turnstile.waiting("alice") == 0
    monkeypatch.setattr(turnstiles, "PATIENCE_SECONDS", 0)
    with turnstile.turn("alice"), turnstile.turn("bob"):
        pass


@pytest.mark.django_db(transaction=True)
def test_a_job_that_waits_gives_up_its_database_connection(monkeypatch):
    monkeypatch.setattr(turnstiles, "PATIENCE_SECONDS", 0)
    turnstile = Turnstile("jobs", each=1)
    connection.ensure_connection()
    with turnstile.turn("alice"):
        assert connection.connection is not None
        with pytest.raises(TooMany), turnstile.turn("alice"):
            pass
        assert connection.connection is None
