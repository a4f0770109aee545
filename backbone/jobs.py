"""Background work. The database says what is due; a queued task is only a hint to look."""

import logging
from collections.abc import Callable
from typing import Any, Protocol

from django.db import transaction
from django.utils.module_loading import autodiscover_modules

from backbone import outages

logger = logging.getLogger(__name__)

Sweeper = Callable[[], object]
_sweepers: list[Sweeper] = []


class Task(Protocol):
    def delay(self, *args: Any, **kwargs: Any) -> object: ...


def enqueue(task: Task, *args: object) -> None:
    """Queue a task once the transaction commits. If the broker is down, a sweeper makes good."""
    # A lambda, because Django's log line for a failed hook cannot name a `partial`.
    transaction.on_commit(lambda: task.delay(*args), robust=True)


def sweeper(function: Sweeper) -> Sweeper:
    """Have a function in an app's `tasks.py` called every few seconds, to queue what is due."""
    _sweepers.append(function)
    return function


def run_sweepers() -> None:
    autodiscover_modules("tasks")
    # The heartbeat comes first, so that lost time is made up before any deadline is judged.
    for function in (outages.beat, *_sweepers):
        try:
            function()
        except Exception:
            logger.exception("The sweeper %s failed", function.__qualname__)
