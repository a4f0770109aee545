"""What becomes of a letter once it has been tried, and who is told if letters keep failing."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaign.models import Campaign
from mailroom import bouncing
from mailroom.models import Dispatch, Letter
from mailroom.refusals import Cause, Refusal, with_words
from mailroom.transport import Accepted
from players import alerts, outbox
from players.models import User

FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=5), timedelta(minutes=15)
LONGEST_WAIT_FOR_A_MAILBOX = timedelta(hours=4)
GIVE_UP_AFTER = timedelta(days=7)
# A letter that was accepted and then came back is sent again after each of these.
WAITS_AFTER_RETURN = (timedelta(hours=1), timedelta(hours=6), timedelta(days=1), timedelta(days=3))
# Servers try for up to five days before they report a failure.
KEPT_WHOLE_FOR = timedelta(days=7)
ALERT_AFTER = timedelta(minutes=30)
# Trouble seems over whenever a letter is on its way back, so a short lull does not end it.
SPELL_ENDS_AFTER = timedelta(days=1)

_ALERT_KEY = "mail trouble:"


def sent(letter: Letter, answer: Accepted) -> None:
    now = timezone.now()
    with transaction.atomic():
        Letter.objects.filter(pk=letter.pk).update(
            state=Letter.State.SENT, sent_at=now, due_at=now + KEPT_WHOLE_FOR, **answer._asdict()
        )
        Dispatch.objects.exclude(down_since=None).update(down_since=None)


@transaction.atomic
def refused(letter: Letter, refusal: Refusal) -> None:
    """The server would not take this one letter."""
    this = Letter.objects.filter(pk=letter.pk)
    Dispatch.objects.exclude(down_since=None).update(down_since=None)
    if is_final(refusal, letter.address):
        _bounced(this, letter, refusal)
        return
    longest = LONGEST_WAIT if refusal.cause == Cause.HOST else LONGEST_WAIT_FOR_A_MAILBOX
    _postpone(this, refusal, _next_try(letter.failing_since, longest))


@transaction.atomic
def server_failed(letter: Letter, refusal: Refusal) -> None:
    """No letter can go, so all wait together, and the server is asked once for all of them."""
    now = timezone.now()
    Dispatch.objects.filter(down_since=None).update(down_since=now)
    due_at = _next_try(Dispatch.objects.get().down_since, LONGEST_WAIT)
    if refusal.cause == Cause.BROKEN:
        Letter.objects.filter(pk=letter.pk).update(broke_at=now)
    tried_before = Q(failing_since__isnull=False, due_at__lt=due_at)
    queued = Letter.objects.filter(state=Letter.State.QUEUED)
    _postpone(queued.filter(Q(pk=letter.pk) | Q(due_at__lte=now) | tried_before), refusal, due_at)


@transaction.atomic
def returned(letter: Letter, refusal: Refusal) -> None:
    """A report has come that a letter which was accepted did not arrive. It may come twice."""
    this = Letter.objects.filter(pk=letter.pk, state=Letter.State.SENT)
    if not this.select_for_update().exists():
        return
    if is_final(refusal, letter.address):
        _bounced(this, letter, refusal)
    elif letter.html and letter.returns < len(WAITS_AFTER_RETURN):
        this.update(
            state=Letter.State.QUEUED,
            due_at=timezone.now() + WAITS_AFTER_RETURN[letter.returns],
            returns=F("returns") + 1,
            **_failure(refusal),
        )
    else:
        this.update(state=Letter.State.FAILED, html="", picture="", **_failure(refusal))


def is_final(refusal: Refusal, address: str) -> bool:
    """A provider blocks an address that has bounced, so that is how it bounces again."""
    if refusal.cause == Cause.SUPPRESSED:
        return bouncing.bounced_lately(address)
    return refusal.cause == Cause.BAD_MAILBOX


def bring_forward(due: QuerySet[Letter]) -> None:
    """A new letter takes along those that wait for the same reader, so that they come in order."""
    readers = due.filter(failing_since=None).values("entry__recipient")
    waiting = Letter.objects.filter(state=Letter.State.QUEUED, returns=0)
    earlier = waiting.filter(failing_since__isnull=False, entry__recipient__in=readers)
    if earlier.exists():
        earlier.update(due_at=timezone.now())


def trim_sent() -> None:
    """The inbox on the site needs only a letter's text."""
    old = Letter.objects.filter(state=Letter.State.SENT, due_at__lte=timezone.now())
    if old.exists():
        old.update(html="", picture="", due_at=None)


def failing_letters() -> QuerySet[Letter]:
    """Those that wait through a fault of the host's, unless their reader has had one since."""
    since = Letter.objects.filter(
        entry__recipient=OuterRef("entry__recipient"),
        state=Letter.State.SENT,
        sent_at__gt=OuterRef("refused_at"),
    )
    failing = Letter.objects.filter(~Exists(since), state=Letter.State.QUEUED, host_at_fault=True)
    return failing.exclude(entry__key__startswith=_ALERT_KEY).defer("text", "html", "picture")


def alert_if_failing() -> None:
    """Tell the administrators and the moderators concerned, once for each spell of trouble."""
    now = timezone.now()
    lasting = failing_letters().filter(failing_since__lte=now - ALERT_AFTER)
    latest = lasting.order_by("refused_at").last()
    if latest is None:
        return
    prefix = f"{_ALERT_KEY}{_start_of_spell().timestamp()}:"
    played = Campaign.objects.filter(factions__seat__user__in=lasting.values("entry__recipient"))
    concerned = Q(is_staff=True) | Q(moderated__in=played.exclude(phase="ended"))
    for reader in User.objects.filter(concerned, is_active=True).distinct():
        key = f"{prefix}{reader.pk}"
        if outbox.unposted([key]):
            alerts.flag(reader, _alert(reader, latest), key=key, about="mail out")


def _start_of_spell() -> datetime:
    now, dispatch = timezone.now(), Dispatch.objects.get_or_create(pk=1)[0]
    quiet_for = now - dispatch.troubled_at if dispatch.troubled_at else SPELL_ENDS_AFTER
    began = dispatch.alerted_at if dispatch.alerted_at and quiet_for < SPELL_ENDS_AFTER else now
    if quiet_for > timedelta(hours=1):
        Dispatch.objects.update(alerted_at=began, troubled_at=now)
    return began


def _alert(reader: User, letter: Letter) -> outbox.Alert:
    if reader.is_staff:
        reason = with_words(letter.refusal, letter.server_said)
        advice = "Check the server's mail settings. The command admiralty doctor tries them."
    else:
        reason = letter.refusal
        advice = "The server's administrators have been told. Your post book shows who is waiting."
    state = (
        f"By {timezone.now():%H:%M UTC on %d %B}, some letters to players had been failing for"
        f" over {ALERT_AFTER.seconds // 60} minutes. They are tried again for up to"
        f" {GIVE_UP_AFTER.days} days, and each player can read theirs in their inbox on the site."
    )
    return outbox.Alert(subject="Letters are not getting out", paragraphs=[state, reason, advice])


def _bounced(this: QuerySet[Letter], letter: Letter, refusal: Refusal) -> None:
    """Queued again, it finds another address of its reader's, or is held."""
    failure = _failure(refusal) | {"host_at_fault": False}

    if letter.pinned or not letter.html:
        this.update(state=Letter.State.FAILED, html="", picture="", **failure)
    else:
        this.update(state=Letter.State.QUEUED, due_at=timezone.now(), **failure)
    bouncing.mark_bouncing(letter.address)


def _postpone(letters: QuerySet[Letter], refusal: Refusal, due_at: datetime) -> None:
    spent = letters.filter(failing_since__lt=timezone.now() - GIVE_UP_AFTER)
    spent.update(state=Letter.State.FAILED, html="", picture="")
    letters.update(attempts=F("attempts") + 1, due_at=due_at, **_failure(refusal))


def _failure(refusal: Refusal) -> dict[str, Any]:
    now = timezone.now()
    return {
        "refusal": refusal.summary,
        "server_said": refusal.said,
        "host_at_fault": refusal.cause != Cause.RECIPIENT,
        "failing_since": Coalesce("failing_since", Value(now)),
        "refused_at": now,
    }


def _next_try(failing_since: datetime | None, longest: timedelta) -> datetime:
    """After as long again as it has been failing, so that the waits double."""
    now = timezone.now()
    waits_so_far = (now - (failing_since or now)) // FIRST_WAIT
    return now + min(longest, FIRST_WAIT * (waits_so_far + 1))
