"""The embedded profile's stand-ins for the worker and beat processes: threads inside `serve`."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from celery.worker import state
from django.conf import settings
from django.db import connections

from admiralty.celery import app
from backbone.jobs import run_sweepers

GRACE_SECONDS = 30


@contextmanager
def background_jobs() -> Iterator[None]:
    """Run tasks and sweeps during the block, then let the tasks in hand finish."""
    # A turn is pure computation; switching threads more often keeps pages quick meanwhile.
    sys.setswitchinterval(0.001)
    worker = app.WorkController(
        pool_cls="threads",
        concurrency=settings.WORKER_THREADS,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    stopping = threading.Event()
    timer = threading.Thread(target=_sweep_until, args=[stopping], name="sweeper", daemon=True)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    timer.start()
    try:
        yield
    finally:
        stopping.set()
        # Celery's exit status: any but None ends its loop.
        state.should_stop = 0  # type: ignore[assignment]
        timer.join(GRACE_SECONDS)
        _wait_for_tasks()


def _sweep_until(stopping: threading.Event) -> None:
    while not stopping.is_set():
        run_sweepers()
        connections.close_all()
        stopping.wait(settings.SWEEP_SECONDS)


def _wait_for_tasks() -> None:
    # Joining the worker's thread would do, but takes four seconds even when it is idle.
    deadline = time.monotonic() + GRACE_SECONDS
    while state.active_requests and time.monotonic() < deadline:
        time.sleep(0.05)
