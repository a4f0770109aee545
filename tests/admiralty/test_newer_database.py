"""No process runs on a database that a newer Admiralty has used."""

import pytest
from django.conf import settings

from admiralty.celery import app
from backbone.models import Heartbeat, StoredRules
from tests.admiralty.test_worker_key import sweeping_worker
from tests.support.server import admiralty

UPGRADE = "from backbone.models import StoredRules; StoredRules.objects.update(version=99)"
REFUSAL = (
    "The database is newer than this Admiralty, which does not have version 99 of the rules."
    " Nothing has been changed."
)

pytestmark = pytest.mark.lengthy


def test_no_process_starts_on_it(serve, tmp_path):
    server = serve()
    server.stop()
    server.python(UPGRADE)
    others = [["worker"], ["beat"], ["odds"], ["smtpd", "--port=0"]] if settings.SCALED else []
    for arguments in [["serve", "--port=0"], *others]:
        refused = admiralty(*arguments, **server.environment)
        assert refused.returncode == 1
        assert refused.stderr.startswith(REFUSAL)
    if not settings.SCALED:
        assert admiralty("backup", tmp_path / "new.zip", **server.environment).returncode == 0
        refused = admiralty("restore", tmp_path / "new.zip", **server.environment)
        assert "it was made by a newer Admiralty" in refused.stderr


@pytest.mark.skipif(not settings.SCALED, reason="only the scaled profile has a worker apart")
@pytest.mark.filterwarnings("ignore::celery.exceptions.AlwaysEagerIgnored")
def test_a_worker_that_was_left_running_stops(transactional_db):
    with sweeping_worker() as worker:
        last_sweep = Heartbeat.objects.get().at
        StoredRules.objects.update_or_create(pk=1, defaults={"version": 99})
        app.send_task("backbone.tasks.sweep")
        _, complaint = worker.communicate(timeout=60)
    assert worker.returncode == 1
    assert REFUSAL in complaint
    assert Heartbeat.objects.get().at == last_sweep
