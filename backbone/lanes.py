"""Each kind of background work has threads of its own, so that no kind can hold up another."""

import logging
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass

from django.db import connections

from backbone.children import LOW_PRIORITY, Child

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Lane:
    name: str
    threads: int | None = 1  # None is one for each core
    niceness: int | None = None  # of each thread's child process; None has no child
    grace: int = 30  # seconds for the job in hand to finish, when the server stops


CLOCK = Lane("clock")
TURNS = Lane("turns", threads=None)
BATTLES = Lane("battles", threads=None, niceness=0)
HEAVY_GAMES = Lane("heavy games", threads=None, niceness=LOW_PRIORITY)
READING = Lane("reading mail")
WRITING = Lane("writing letters")
# These wait on other people's servers, which may never answer.
FETCHING = Lane("fetching mail", grace=3)
SENDING = Lane("sending letters", niceness=0, grace=3)
WEBHOOKS = Lane("webhooks", threads=4, grace=3)

LANES = (CLOCK, TURNS, BATTLES, HEAVY_GAMES, READING, WRITING, FETCHING, SENDING, WEBHOOKS)

# A job that loops looks at this, so as to end between two pieces of work.
stopping = threading.Event()

_IDLE_SECONDS = 1

Job = tuple[Callable[..., object], tuple[Hashable, ...]]


class _Queue:
    """One lane's jobs. A job is a hint to look, so it waits only once, and never runs twice at
    a time."""

    def __init__(self, lane: Lane, cores: int) -> None:
        self.lane = lane
        self.waiting: dict[Job, None] = {}
        self.running: set[Job] = set()
        self.changed = threading.Condition()
        self.idle = threading.Event()
        self.idle.set()
        self.threads = [
            threading.Thread(target=self._work, name=lane.name, daemon=True)
            for _ in range(lane.threads or cores)
        ]

    def add(self, job: Job) -> None:
        with self.changed:
            self.waiting[job] = None
            self.idle.clear()
            self.changed.notify()

    def _work(self) -> None:
        niceness = self.lane.niceness
        with nullcontext() if niceness is None else Child(niceness).serving_this_thread():
            while not stopping.is_set():
                # Opening a connection costs more than most jobs, so only an idle thread lets go.
                if not self._run_next(patience=_IDLE_SECONDS):
                    connections.close_all()
                    self._run_next(patience=None)
        connections.close_all()

    def _run_next(self, patience: float | None) -> bool:
        with self.changed:
            self.changed.wait_for(lambda: stopping.is_set() or self._next(), patience)
            if stopping.is_set() or not (job := self._next()):
                return False
            del self.waiting[job]
            self.running.add(job)
        function, arguments = job
        try:
            function(*arguments)
        except Exception:
            logger.exception("The job %s.%s failed", function.__module__, function.__name__)
            connections.close_all()  # The database may have gone.
        with self.changed:
            self.running.remove(job)
            if not (self.waiting or self.running):
                self.idle.set()
        return True

    def _next(self) -> Job | None:
        return next((job for job in self.waiting if job not in self.running), None)


_queues: dict[Lane, _Queue] = {}


def are_open() -> bool:
    return bool(_queues)


def submit(lane: Lane, function: Callable[..., object], *arguments: Hashable) -> None:
    _queues[lane].add((function, arguments))


def wait_until_idle(lane: Lane, patience: float) -> None:
    if lane in _queues:
        _queues[lane].idle.wait(patience)


def backlog() -> int:
    return sum(len(queue.waiting) for queue in _queues.values())


def thread_count(cores: int) -> int:
    return sum(lane.threads or cores for lane in LANES)


@contextmanager
def opened(cores: int) -> Iterator[None]:
    """Run jobs during the block, and then let those in hand finish. The sweeper finds the rest."""
    # Switching threads more often keeps pages and turns quick while letters are being written.
    sys.setswitchinterval(0.0002)
    _queues.update({lane: _Queue(lane, cores) for lane in LANES})
    for queue in _queues.values():
        for thread in queue.threads:
            thread.start()
    try:
        yield
    finally:
        _stop()


def _stop() -> None:
    stopping.set()
    began = time.monotonic()
    for queue in _queues.values():
        with queue.changed:
            queue.changed.notify_all()
    for queue in _queues.values():
        for thread in queue.threads:
            # One that is still waiting is a daemon, and ends with the process.
            thread.join(began + queue.lane.grace - time.monotonic())
