"""Noticing that the server has been down, so that nobody's clock runs out meanwhile."""

from datetime import timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from backbone.models import Heartbeat

SHORTEST_OUTAGE = timedelta(minutes=3)

# Sent with `lost`, a timedelta, inside the transaction that records the new heartbeat.
outage_ended = Signal()


@transaction.atomic
def beat() -> None:
    now = timezone.now()
    last, _ = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
    if now - last.at >= SHORTEST_OUTAGE:
        outage_ended.send(Heartbeat, lost=now - last.at)
    Heartbeat.objects.update(at=now)
