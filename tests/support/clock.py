from datetime import timedelta

import pytest
from django.utils import timezone

from backbone.jobs import run_sweepers
from backbone.models import Heartbeat


@pytest.fixture
def later(monkeypatch):
    """`later(hours=1)` moves the clock on and lets the sweeper look."""

    def wait(**span):
        then = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: then)
        Heartbeat.objects.update(at=then)  # The server was up all along.
        run_sweepers()

    return wait
