"""The embedded profile's stand-ins for the worker and beat processes: threads inside `serve`."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from admiralty.celery import app
from backbone import lanes
from backbone.tasks import sweep
from backbone.threads import in_a_thread


@contextmanager
def background_jobs() -> Iterator[None]:
    """Run tasks and sweeps during the block, then let the tasks in hand finish."""
    app.loader.import_default_modules()  # Some tasks are queued by name.
    with lanes.opened(settings.EMBEDDED_CORES), in_a_thread("beat", _beat_until):
        yield


def _beat_until(stopping: threading.Event) -> None:
    while not stopping.is_set():
        sweep.delay()
        stopping.wait(settings.SWEEP_SECONDS)
