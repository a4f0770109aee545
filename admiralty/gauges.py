"""How the server is keeping up. Each figure is a total that names no game and no player."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count, Min, Q
from django.utils import timezone
from redis import Redis, RedisError

from admiralty.celery import app
from backbone import lanes
from backbone.models import Heartbeat
from backbone.store import STORE_FAILURES
from campaign.models import Campaign
from campaign.services.turns import due_campaigns
from mailroom.inbound.queue import waiting
from mailroom.models import Letter
from players.models import OutboxEntry
from tactical.models import Battle
from tactical.services.play import due_battles

OVERDUE_AFTER = timedelta(minutes=1)
_STARTED = timezone.now()


class Gauge(NamedTuple):
    name: str
    value: int
    meaning: str


def read() -> Iterator[Gauge]:
    """A service that is down takes only its own figures with it."""
    depth = _queue_depth()
    yield Gauge("broker_up", int(depth is not None), "Whether the task queue answers.")
    if depth is not None:
        yield Gauge("queue_depth", depth, "Tasks that no worker has taken.")
    try:
        stored = [*_games(), *_mail()]
    except STORE_FAILURES:
        stored = []
    yield Gauge("database_up", int(bool(stored)), "Whether the database answers.")
    yield from stored
    free = shutil.disk_usage(settings.DATA_DIR).free
    yield Gauge("disk_free_bytes", free, "On the disk of the data folder.")


def _queue_depth() -> int | None:
    if not settings.SCALED:
        return lanes.backlog()
    queue = (
        settings.CELERY_BROKER_TRANSPORT_OPTIONS["global_keyprefix"] + app.conf.task_default_queue
    )
    broker = Redis.from_url(settings.CELERY_BROKER_URL, socket_timeout=2, socket_connect_timeout=2)
    with suppress(RedisError), broker:
        return int(broker.llen(queue))
    return None


def _games() -> Iterator[Gauge]:
    long_ago = timezone.now() - OVERDUE_AFTER
    swept = Heartbeat.objects.values_list("at", flat=True).first() or _STARTED
    yield Gauge("sweep_age_seconds", _age(swept), "Since a worker last looked for work.")
    yield Gauge("turns_due", due_campaigns().count(), "Campaigns that wait for a worker.")
    late = Campaign.objects.filter(paused="", due_at__lte=long_ago).count()
    yield Gauge("turns_overdue", late, "Campaigns whose orders closed over a minute ago.")
    # Not those merely due, which would tell a host who plays that others are fighting.
    late = due_battles().filter(due_at__lte=long_ago).count()
    yield Gauge("battles_overdue", late, "Battles that have waited over a minute for a worker.")
    faulted = Campaign.objects.filter(paused=Campaign.Pause.FAULT).count()
    yield Gauge("campaigns_faulted", faulted, "Paused because their turn failed.")
    faulted = Battle.objects.filter(faulted=True, outcome__isnull=True).count()
    yield Gauge("battles_faulted", faulted, "Whose last step failed.")


def _mail() -> Iterator[Gauge]:
    # Two queries, since one with OR could use neither index.
    piles = [
        OutboxEntry.objects.filter(unsent).aggregate(size=Count("pk"), oldest=Min("created_at"))
        for unsent in (Q(letter=None), Q(letter__state=Letter.State.QUEUED))
    ]
    yield Gauge("outbox_depth", sum(pile["size"] for pile in piles), "Letters not yet sent.")
    oldest = max(_age(pile["oldest"]) for pile in piles)
    yield Gauge("outbox_age_seconds", oldest, "Of the oldest letter not yet sent.")
    failed = Letter.objects.filter(state=Letter.State.FAILED).count()
    yield Gauge("letters_failed", failed, "Letters that bounced or were given up.")
    unread = waiting().aggregate(oldest=Min("received_at"))
    yield Gauge("inbox_age_seconds", _age(unread["oldest"]), "Of the oldest mail not yet read.")


def _age(moment: datetime | None) -> int:
    return round((timezone.now() - moment).total_seconds()) if moment else 0
