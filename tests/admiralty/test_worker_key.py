import os
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.db import connection

from admiralty import web_record
from admiralty.celery import app
from backbone.models import Heartbeat, StoredRules
from rulebook.versions import RULES_VERSION
from tests.support.server import ADMIRALTY, ROOT, admiralty, wait_until


def own_database():
    return (
        urlsplit(os.environ["DATABASE_URL"])
        ._replace(path=connection.settings_dict["NAME"])
        .geturl()
    )


@contextmanager
def sweeping_worker(**environment):
    """A real worker on the test's database, once it has done its first sweep."""
    # An earlier test's flush may have taken the row that `migrate` made.
    StoredRules.objects.update_or_create(pk=1, defaults={"version": RULES_VERSION})
    command = [*ADMIRALTY, "worker", "--concurrency", "1"]
    environment = os.environ | environment | {"DATABASE_URL": own_database()}
    with subprocess.Popen(
        command, cwd=ROOT, env=environment, stderr=subprocess.PIPE, text=True
    ) as worker:
        try:
            app.send_task("backbone.tasks.sweep")
            wait_until(Heartbeat.objects.exists)
            yield worker
        finally:
            worker.terminate()


@pytest.mark.lengthy
@pytest.mark.skipif(not settings.SCALED, reason="only the scaled profile has a worker apart")
@pytest.mark.filterwarnings("ignore::celery.exceptions.AlwaysEagerIgnored")
def test_a_worker_stops_once_the_web_server_has_another_key_and_stays_stopped(transactional_db):
    key = {"ADMIRALTY_SECRET_KEY": "the worker's own"}
    with sweeping_worker(**key) as worker:
        last_sweep = Heartbeat.objects.get().at
        web_record.write()
        app.send_task("backbone.tasks.sweep")
        _, complaint = worker.communicate(timeout=60)
    assert worker.returncode == 1
    assert "secret key differs" in complaint
    assert Heartbeat.objects.get().at == last_sweep
    assert "restart `serve` first" in admiralty("worker", DATABASE_URL=own_database(), **key).stderr
