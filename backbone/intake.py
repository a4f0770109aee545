"""Letting a clock run out only once the orders that were sent in time have been taken in.

The games know nothing of mail, so the mailroom registers a gate here.
"""

from collections.abc import Callable
from datetime import datetime

from django.dispatch import Signal

Gate = Callable[[str, datetime, bool], bool]
_gates: list[Gate] = []

# Sent when a gate may have opened, so that what waits for it need not wait for the sweeper too.
caught_up = Signal()


def gate(function: Gate) -> Gate:
    _gates.append(function)
    return function


def is_caught_up(game: str, moment: datetime, *, on_deadline: bool) -> bool:
    """Whether all that was sent for it by then is in. Only a deadline waits out an outage."""
    return all(is_open(game, moment, on_deadline) for is_open in _gates)
