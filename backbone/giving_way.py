"""A caller who keeps the server busy waits while a turn is played in the same process.

Otherwise its requests would take the interpreter, and SQLite's one write lock, from every step.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache.backends.locmem import LocMemCache

from backbone import lanes

# Processor time fades by a factor of e in five seconds, so this is a tenth of a core, kept up.
BUSY_SECONDS, FADING_SECONDS = 0.5, 5
PATIENCE_SECONDS = 2

_spent = LocMemCache("processor time", {"TIMEOUT": 60, "OPTIONS": {"MAX_ENTRIES": 10_000}})


@contextmanager
def giving_way(caller: str) -> Iterator[None]:
    if _recently_spent(caller) > BUSY_SECONDS:
        for lane in (lanes.TURNS, lanes.BATTLES):
            lanes.wait_until_idle(lane, PATIENCE_SECONDS)
    began = time.thread_time()
    try:
        yield
    finally:
        spent = _recently_spent(caller) + time.thread_time() - began
        _spent.set(caller, (spent, time.monotonic()))


def _recently_spent(caller: str) -> float:
    seconds, at = _spent.get(caller, (0.0, 0.0))
    return float(seconds * math.exp((at - time.monotonic()) / FADING_SECONDS))
