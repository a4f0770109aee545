"""When the mailbox is read, and what its being unreadable means for deadlines."""

import logging
from datetime import datetime, timedelta

from celery import signature
from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from backbone import intake
from backbone.jobs import enqueue
from backbone.outages import SHORTEST_OUTAGE, last_seen_up, outage_ended
from backbone.store import STORE_FAILURES
from campaign.models import Campaign
from campaign.services.clock_notices import tell_of_outage
from mailroom.inbound import imap, queue
from mailroom.models import Mailbox
from players import alerts, outbox
from players.models import OutboxEntry, User

logger = logging.getLogger(__name__)

POLL_EVERY = timedelta(seconds=25)

# By name, because the task calls this module.
_POLL = signature("mailroom.tasks.poll")


def queue_poll(unless_since: datetime | None = None) -> None:
    """Of several callers, one queues it."""
    if not settings.IMAP_URL:
        return
    now = timezone.now()
    due = Q(polled_at=None) | Q(polled_at__lte=now - POLL_EVERY)
    if unless_since:
        due |= Q(polled_at__lt=unless_since)
    if Mailbox.objects.filter(due, pk=imap.account().pk).update(polled_at=now):
        enqueue(_POLL)


def poll() -> None:
    began, fault = timezone.now(), ""
    try:
        imap.fetch_new()
    except imap.Unreadable as error:
        fault = str(error)
        logger.warning("The mailbox could not be read: %s", fault)
    except STORE_FAILURES:
        raise
    except Exception:
        # Turns wait for this poll, so however it fails, that must be recorded and told.
        fault = "a fault in Admiralty, which is in its log"
        logger.exception("The mailbox could not be read")
    _record(began, fault)
    intake.caught_up.send(Mailbox)


def has_read_mail(game: str, moment: datetime, on_deadline: bool) -> bool:
    """The mailroom's gate: see `backbone.intake`."""
    # Read first, since a poll stores its mail before it moves `read_at`.
    mailbox = imap.account() if settings.IMAP_URL else None
    # What a poll brings may have been sent long before it is received here.
    if queue.has_mail_for(game, timezone.now() if mailbox else moment):
        return False
    if mailbox is None:
        return True
    if mailbox.read_at and mailbox.read_at >= moment:
        return True
    if not on_deadline and _is_outage(mailbox.failing_since):
        return True
    queue_poll(unless_since=moment)
    return False


def down_since() -> datetime | None:
    return imap.account().failing_since if settings.IMAP_URL else None


def count_as_made_up(lost: timedelta) -> None:
    """Deadlines have moved, for this outage or the server's own, and must not move twice."""
    Mailbox.objects.update(held_until=F("held_until") + lost)


def forget_other_outages() -> None:
    """Of a mailbox that is no longer set, or going back to it would make up the time between."""
    others = Mailbox.objects.exclude(failing_since=None)
    if settings.IMAP_URL:
        others = others.exclude(pk=imap.account().pk)
    if others.exists():
        others.update(fault="", failing_since=None, held_until=None)


def _is_outage(failing_since: datetime | None) -> bool:
    return failing_since is not None and timezone.now() - failing_since >= SHORTEST_OUTAGE


@transaction.atomic
def _record(began: datetime, fault: str) -> None:
    mailbox = Mailbox.objects.select_for_update().get(pk=imap.account().pk)
    if mailbox.read_at and mailbox.read_at > began:
        return  # A later poll has got through meanwhile.
    # The heartbeat makes up the time for which the server itself was down.
    now, row = last_seen_up(), Mailbox.objects.filter(pk=mailbox.pk)
    since, held_until = mailbox.failing_since or timezone.now(), mailbox.held_until or now
    if fault:
        row.update(fault=fault, failing_since=since, held_until=held_until)
    else:
        row.update(fault="", failing_since=None, held_until=None, read_at=began)
    # Deadlines move step by step, so that no page calls a turn overdue meanwhile.
    lost, is_outage = now - held_until, _is_outage(mailbox.failing_since)
    if lost >= SHORTEST_OUTAGE or (is_outage and not fault and lost > timedelta()):
        outage_ended.send(Mailbox, lost=lost)
    if is_outage and not fault:
        tell_of_outage(now - since)
    if is_outage:
        _tell(since, fault)


def _tell(since: datetime, fault: str) -> None:
    """Once a day while it lasts, and once when it is over."""
    outage = f"mailbox:{since.timestamp()}:"
    if not fault and not OutboxEntry.objects.filter(key__startswith=outage).exists():
        return
    day = (timezone.now() - since).days if fault else "over"
    for reader in _concerned():
        key = f"{outage}{day}:{reader.pk}"
        alert = _down(reader, fault) if fault else _mended(reader)
        alerts.flag(reader, alert, key=key, about="mail in")


def _concerned() -> list[User]:
    """The administrators, and each campaign's moderator or else its players."""
    running = Campaign.objects.filter(phase__in=Campaign.UNDER_WAY)
    unmoderated = Q(seats__faction__campaign__in=running.filter(moderator=None), seats__computer="")
    concerned = Q(is_staff=True) | Q(moderated__in=running) | unmoderated
    return list(User.objects.filter(concerned, is_active=True).distinct())


def _down(reader: User, fault: str) -> outbox.Alert:
    paragraphs = [
        "The server cannot read its mailbox, so orders that are sent by mail wait there. Every"
        " deadline is held until it can, and orders can still be given on the site. A turn for"
        " which everyone is ready runs as usual.",
        f"The cause: {fault}. `admiralty doctor` says what to do."
        if reader.is_staff
        else "The server's administrators have been told.",
    ]
    return outbox.Alert(subject="Mail cannot be read: deadlines are held", paragraphs=paragraphs)


def _mended(reader: User) -> outbox.Alert:
    paragraphs = ["The mail that waited is in, and every deadline has moved by the time lost."]
    if stuck := imap.stuck():
        cause = f" The cause: {stuck}." if reader.is_staff else ""
        paragraphs.append(f"Some mail still cannot be read, and is waited for no longer.{cause}")
    return outbox.Alert(subject="Mail can be read again", paragraphs=paragraphs)
