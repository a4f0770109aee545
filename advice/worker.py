"""Working through requests for the odds, one at a time and apart from the queue that runs turns.

Battles are fought in a child process of the lowest priority. It never opens the database, so it
cannot hold a lock that a turn needs.
"""

import logging
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from datetime import timedelta
from functools import partial

from django.db import connections, transaction
from django.utils import timezone

from advice.models import OddsRequest
from advice.outbox_records import OddsReady
from backbone.processes import at_low_priority
from computer.advice.odds import Bout, bout, prospects
from players import outbox

logger = logging.getLogger(__name__)

MAX_SECONDS = 120
_POLL_SECONDS = 0.5
_ABANDONED_AFTER = timedelta(seconds=2 * MAX_SECONDS)
_KEPT_FOR = timedelta(days=7)

Runner = Callable[[Callable[[int], Bout], range, Callable[[], bool]], Generator[Bout, None, None]]


def work_until(stopping: threading.Event) -> None:
    while not stopping.is_set():
        try:
            if work_on_next(stopping):
                continue
        except Exception:
            logger.exception("The odds could not be looked at")
            connections.close_all()
        stopping.wait(_POLL_SECONDS)
    connections.close_all()


def work_on_next(stopping: threading.Event, run: Runner = at_low_priority) -> bool:
    """Whether there was a request to take. One that a shutdown cuts short is put back."""
    waiting = OddsRequest.objects.filter(state=OddsRequest.State.WAITING).order_by("pk")
    number = waiting.values_list("pk", flat=True).first()
    if number is None:
        return False
    if not waiting.filter(pk=number).update(
        state=OddsRequest.State.RUNNING, started_at=timezone.now()
    ):
        return True
    row, bouts = OddsRequest.objects.filter(pk=number), list[Bout]()
    deadline = time.monotonic() + MAX_SECONDS

    def should_stop() -> bool:
        return stopping.is_set() or time.monotonic() > deadline

    try:
        asked, told = row.get(), 0.0
        with closing(run(partial(bout, asked.matchup), range(asked.runs), should_stop)) as fought:
            for each in fought:
                bouts.append(each)
                if time.monotonic() > told + _POLL_SECONDS:
                    row.update(done=len(bouts), prospects=prospects(bouts))
                    told = time.monotonic()
    except Exception:
        logger.exception("Odds request %s failed", number)
        bouts = []
    if stopping.is_set():
        row.update(state=OddsRequest.State.WAITING, done=0, prospects=None)
    else:
        _finish(number, bouts)
    return True


@transaction.atomic
def _finish(number: int, bouts: list[Bout]) -> None:
    row = OddsRequest.objects.filter(pk=number)
    row.update(
        state=OddsRequest.State.DONE if bouts else OddsRequest.State.FAILED,
        done=len(bouts),
        prospects=prospects(bouts) if bouts else None,
        matchup=None,
    )
    if asked := row.filter(by_mail=True).first():
        outbox.post(asked.player, OddsReady(number), key=f"odds:{number}")


def tidy_requests() -> None:
    """A request whose process was killed is not tried again, in case it was the cause."""
    now = timezone.now()
    lost = OddsRequest.objects.filter(
        state=OddsRequest.State.RUNNING, started_at__lt=now - _ABANDONED_AFTER
    )
    for number in lost.values_list("pk", flat=True):
        _finish(number, [])
    if (old := OddsRequest.objects.filter(asked_at__lt=now - _KEPT_FOR)).exists():
        old.delete()
