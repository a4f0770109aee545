"""Sharing pure work among the machine's cores."""

import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from multiprocessing import TimeoutError as NotYet
from multiprocessing import get_context
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def cores() -> int:
    """Those that this process may use, where the platform can say."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spread(work: Callable[[Item], Result], items: Iterable[Item], workers: int) -> Iterator[Result]:
    """As `map`, and in the same order. `work` is pickled, and runs without Django."""
    if workers < 2:
        yield from map(work, items)
        return
    # Only the parent answers Ctrl-C, and it then ends the workers.
    quietly = signal.SIGINT, signal.SIG_IGN
    with get_context("spawn").Pool(workers, signal.signal, quietly) as pool:
        yield from pool.imap(work, items)


def at_low_priority(
    work: Callable[[Item], Result], items: Iterable[Item], should_stop: Callable[[], bool]
) -> Generator[Result, None, None]:
    """As `map`, in one process that gives way to all others. It can stop within an item."""
    with get_context("spawn").Pool(1, _lower_priority, [work]) as pool:
        results = pool.imap(work, items)
        while not should_stop():
            try:
                yield results.next(timeout=0.2)
            except NotYet:
                continue
            except StopIteration:
                return


def _lower_priority(work: object) -> None:
    """`work` comes so that its modules are imported first, or a busy machine would take minutes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)
