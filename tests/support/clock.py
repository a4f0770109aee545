from datetime import timedelta

import pytest
from django.utils import timezone

from backbone.jobs import run_sweepers


@pytest.fixture
def later(monkeypatch):
    """`later(hours=1)` moves the clock on and lets the sweeper look."""

    def wait(**span):
        then = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: then)
        run_sweepers()

    return wait
