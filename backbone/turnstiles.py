"""Sharing a process's threads, memory and processor fairly among those who want them at once."""

from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock

from django.db import connection

from backbone.errors import TooMany
from backbone.limits import KB

MAX_WAITING = 200  # of one caller's jobs, at one turnstile
PATIENCE_SECONDS = 60
RETRY_SECONDS = 5


class Turnstile:
    """Lets in `each` of a caller's jobs at a time, and `in_all` of everyone's.

    The rest wait, and callers take turns, so that a long queue delays only its own caller.
    """

    def __init__(self, jobs: str, each: int, in_all: float = float("inf")) -> None:
        self._jobs, self._each, self._in_all = jobs, each, in_all
        self._lock = Lock()
        self._running: Counter[str] = Counter()
        self._queues: dict[str, deque[Event]] = {}  # in the order of the callers' turns

    def waiting(self, caller: str) -> int:
        return len(self._queues.get(caller, ()))

    @contextmanager
    def turn(self, caller: str, *, refusable: bool = True) -> Iterator[None]:
        """A `refusable` job raises `TooMany` if its caller's queue is full, or takes too long."""
        admitted = Event()
        with self._lock:
            if refusable and self.waiting(caller) >= MAX_WAITING:
                limit = f"You may have {MAX_WAITING} {self._jobs} waiting at once."
                raise TooMany(f"{limit} Try again in {RETRY_SECONDS} s.", RETRY_SECONDS)
            self._queues.setdefault(caller, deque()).append(admitted)
            self._admit()
        try:
            if not admitted.is_set() and not connection.in_atomic_block:
                connection.close()  # PostgreSQL's pool has few, and others need them meanwhile.
            if not admitted.wait(PATIENCE_SECONDS if refusable else None):
                busy = f"The server is still busy with earlier {self._jobs}."
                raise TooMany(f"{busy} Try again in {RETRY_SECONDS} s.", RETRY_SECONDS)
            yield
        finally:
            self._leave(caller, admitted)

    def _leave(self, caller: str, admitted: Event) -> None:
        with self._lock:
            queue = self._queues.pop(caller, deque())
            if admitted.is_set():
                self._running -= Counter([caller])
            else:
                queue.remove(admitted)
            if queue:
                self._queues[caller] = queue  # behind every other caller
            self._admit()

    def _admit(self) -> None:
        for caller, queue in list(self._queues.items()):
            if self._running[caller] < self._each and self._running.total() < self._in_all:
                self._running[caller] += 1
                queue.popleft().set()
                if not queue:
                    del self._queues[caller]


# Reading a body takes many times its size in memory, so large ones go one at a time.
LARGE = 256 * KB
UPLOADS = Turnstile("uploads", each=1, in_all=1)
