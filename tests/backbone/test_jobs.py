from types import SimpleNamespace

import pytest
from django.db import transaction

from backbone import jobs


@pytest.mark.django_db
def test_a_task_is_queued_after_the_commit_and_never_after_a_rollback():
    queued = []
    task = SimpleNamespace(delay=queued.append)
    with transaction.atomic():
        jobs.enqueue(task, "kept")
        with transaction.atomic():
            jobs.enqueue(task, "undone")
            transaction.set_rollback(True)
        assert queued == []
    assert queued == ["kept"]


@pytest.mark.django_db(transaction=True)
def test_a_broker_that_is_down_does_not_fail_the_request(caplog):
    def refuse():
        raise ConnectionError("no broker")

    with transaction.atomic():
        jobs.enqueue(SimpleNamespace(delay=refuse))
    assert "no broker" in caplog.text


def test_a_sweeper_that_fails_does_not_stop_the_next(monkeypatch, caplog):
    jobs.autodiscover_modules("tasks")  # The real ones register before the swap.
    monkeypatch.setattr(jobs, "_sweepers", [])
    swept = []
    jobs.sweeper(lambda: 1 / 0)
    jobs.sweeper(lambda: swept.append(True))
    jobs.run_sweepers()
    assert swept == [True]
    assert "ZeroDivisionError" in caplog.text
