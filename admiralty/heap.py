"""Keeping the garbage collector's pauses short in every process."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from django.urls import get_resolver

from backbone.children import GC_THRESHOLD


@contextmanager
def loading() -> Iterator[None]:
    """Pause the collector during imports, which make many lasting objects and little garbage."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def settle() -> None:
    """Freeze start-up objects, so that the garbage collector skips them.

    A stored state is thousands of objects, so loading one often sets off a full collection, and
    going through everything else as well would take longer than the turn.
    """
    get_resolver().url_patterns  # noqa: B018  It imports nearly every module.
    gc.collect()
    gc.freeze()
    gc.set_threshold(GC_THRESHOLD)
