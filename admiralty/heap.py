"""Keeping the garbage collector's pauses short in a process that runs for long."""

import gc

from django.urls import get_resolver


def settle() -> None:
    """Have it pass over the code and tables loaded at the start.

    A stored state is thousands of objects, so loading one often sets off a full collection, and
    going through everything else as well would take longer than the turn.
    """
    get_resolver().url_patterns  # noqa: B018  It imports nearly every module.
    gc.collect()
    gc.freeze()
