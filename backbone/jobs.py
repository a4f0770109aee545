"""Background work. The database says what is due; a queued task is only a hint to look."""

import logging
from collections.abc import Callable
from typing import Any, Protocol

import celery
from django.conf import settings
from django.db import transaction
from django.utils.module_loading import autodiscover_modules

from backbone import lanes, outages

logger = logging.getLogger(__name__)

Sweeper = Callable[[], object]
_sweepers: list[Sweeper] = []


class Task(Protocol):
    def delay(self, *args: Any, **kwargs: Any) -> object: ...


class LaneTask(celery.Task):  # type: ignore[type-arg]
    """Celery only carries a task to a process, where the lanes run it."""

    lane: lanes.Lane

    def __call__(self, *args: Any) -> None:
        if lanes.are_open():
            lanes.submit(self.lane, self.run, *args)
        else:
            self.run(*args)

    def apply_async(self, args: Any = (), *more: Any, **options: Any) -> Any:
        """The embedded profile has one process, so it has nothing to carry."""
        if lanes.are_open() and not settings.SCALED:
            return self(*args)
        return super().apply_async(args, *more, **options)


def task(lane: lanes.Lane) -> Callable[[Callable[..., object]], Task]:
    """Make a function in an app's `tasks.py` a task, which runs in that lane."""
    return celery.shared_task(base=LaneTask, lane=lane)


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
