"""Feeding a reader spoilt inputs, and telling a refusal or a result from a fault."""

import logging
import signal
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from logging.handlers import BufferingHandler
from random import Random
from typing import NamedTuple

from django.db import transaction
from django.test import TestCase

from backbone.errors import ServiceError
from rulebook.errors import BadInput

PATIENCE = 10  # processor seconds for one input


class Target(NamedTuple):
    """`feed` takes an input through its reader and on into play, and raises if it is refused."""

    spoil: Callable[[Random], bytes]
    feed: Callable[[bytes], object]


class Hang(BaseException):
    """Not an `Exception`, so that no catch-all in the product can take it for a refusal."""


class Fault(NamedTuple):
    number: int
    data: bytes
    trace: str


@dataclass
class Tally:
    results: int = 0
    refusals: int = 0
    slowest: float = 0
    faults: list[Fault] = field(default_factory=list)


def fuzz(target: Target, seed: str, inputs: int) -> Tally:
    tally = Tally()
    for number in range(inputs):
        data = target.spoil(Random(f"{seed} {number}"))
        began = time.process_time()
        try:
            with _undone(), _no_error_logged(), _patience():
                taken = _is_taken(target, data)
        except (Exception, Hang):
            tally.faults.append(Fault(number, data, traceback.format_exc(limit=-6)))
        else:
            tally.results += taken
            tally.refusals += not taken
        tally.slowest = max(tally.slowest, time.process_time() - began)
    return tally


def _is_taken(target: Target, data: bytes) -> bool:
    try:
        with queued_work():
            target.feed(data)
    except (BadInput, ServiceError) as refusal:
        words = str(refusal) if isinstance(refusal, BadInput) else refusal.message
        assert words.encode().strip(), "the refusal says nothing"
        return False
    return True


def queued_work():
    """On leaving it, the jobs that a commit would have queued are done."""
    return TestCase.captureOnCommitCallbacks(execute=True)


@contextmanager
def _undone() -> Iterator[None]:
    """So that each input meets the same database, and a fault can be had again by itself."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def _no_error_logged() -> Iterator[None]:
    """Jobs and the mail room survive a crash by logging it. It is a fault all the same."""
    log = BufferingHandler(capacity=10**6)
    log.setLevel(logging.ERROR)
    logging.root.addHandler(log)
    try:
        yield
    finally:
        logging.root.removeHandler(log)
    for record in log.buffer:
        raise record.exc_info[1] if record.exc_info else AssertionError(record.getMessage())


@contextmanager
def _patience() -> Iterator[None]:
    def give_up(*_: object) -> None:
        raise Hang(f"no answer in {PATIENCE} s")

    before = signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, PATIENCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
