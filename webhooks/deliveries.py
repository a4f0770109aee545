"""From an outbox entry to a signed call, tried until it is taken."""

import hmac
import re
import ssl
from datetime import timedelta
from http.client import HTTPException
from urllib.parse import urlsplit

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from backbone import lanes
from players.models import OutboxEntry
from webhooks import bodies, calling, stopping
from webhooks.addresses import BadAddress
from webhooks.models import Delivery, Webhook

WAITS = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 720)]
KEPT_FOR = timedelta(days=7)
LONGEST_WAIT = timedelta(days=1)
# After this, being told to wait costs an attempt, so that no receiver is called for ever.
_WAITS_ARE_FREE_FOR = timedelta(hours=1)
# Discord restricts a server that goes on calling after either of these.
_GONE_FROM_DISCORD = {401: "its address is no longer valid", 404: "it has been deleted there"}


def note(entries: list[OutboxEntry]) -> set[int]:
    """In the transaction that posted them, so that no call is lost. Gives the hooks' owners."""
    owners = {entry.recipient_id for entry in entries}
    hooks = Webhook.objects.filter(owner__in=owners, owner__is_active=True, stopped="")
    due = [
        Delivery(webhook=hook, occasion=entry.key, due_at=timezone.now())
        for entry in entries
        for hook in hooks
        if hook.owner_id == entry.recipient_id
    ]
    Delivery.objects.bulk_create(due, ignore_conflicts=True)
    return {delivery.webhook.owner_id for delivery in due}


def due() -> QuerySet[Delivery]:
    now = timezone.now()
    ready = Delivery.objects.filter(due_at__lte=now).exclude(webhook__not_before__gt=now)
    return ready.order_by("attempts", "pk")


def send_due(owner_id: int) -> None:
    while not lanes.stopping.is_set() and (
        delivery := due().filter(webhook__owner=owner_id).select_related("webhook").first()
    ):
        _attempt(delivery)


def forget_old() -> None:
    old = Delivery.objects.filter(due_at=None, created_at__lt=timezone.now() - KEPT_FOR)
    if old.exists():
        old.delete()


def signature(secret: str, timestamp: int, body: bytes) -> str:
    mac = hmac.new(secret.encode(), b"%d.%b" % (timestamp, body), "sha256")
    return f"t={timestamp},v1={mac.hexdigest()}"


def _attempt(delivery: Delivery) -> None:
    """The next attempt is booked first. That claims this one, and outlives a killed worker."""
    row, made = Delivery.objects.filter(pk=delivery.pk), delivery.attempts
    again = timezone.now() + WAITS[made] if made < len(WAITS) else None
    if not row.filter(attempts=made).update(attempts=made + 1, due_at=again):
        return
    if not (delivery.body or _write(delivery)):
        row.delete()
        return
    answer = _call(delivery)
    if isinstance(answer, str):
        row.update(outcome=answer)
    else:
        _record(delivery, answer)


def _write(delivery: Delivery) -> bool:
    hook = delivery.webhook
    entry = OutboxEntry.objects.filter(key=delivery.occasion).first()
    call = entry and bodies.call_for(entry, hook)
    if not call or call.event not in hook.events:
        return False
    if hook.campaign and hook.campaign.slug != call.campaign:
        return False
    delivery.event, delivery.body = call.event, bodies.written(call, hook.format)
    rows = Delivery.objects.filter(pk=delivery.pk)
    return bool(rows.update(event=delivery.event, body=delivery.body))


def _call(delivery: Delivery) -> calling.Answer | str:
    """The answer, or why there was none."""
    hook, body = delivery.webhook, delivery.body.encode()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Admiralty",
        "Admiralty-Event": delivery.event,
        "Admiralty-Delivery": delivery.uid,
        "Admiralty-Signature": signature(hook.secret, int(timezone.now().timestamp()), body),
    }
    try:
        return calling.post(hook.url, body, headers)
    except BadAddress as refusal:
        return str(refusal)
    except ssl.SSLCertVerificationError:
        return "Its certificate is not trusted"
    except (OSError, HTTPException):
        return "It could not be reached, or did not answer in time"


def _record(delivery: Delivery, answer: calling.Answer) -> None:
    row, hook, status = Delivery.objects.filter(pk=delivery.pk), delivery.webhook, answer.status
    redirect = ", and redirects are not followed" if 300 <= status < 400 else ""
    row.update(outcome=f"It answered {status}{redirect}")
    if 200 <= status < 300:
        row.update(delivered=True, due_at=None)
    elif hook.format == "discord" and status in _GONE_FROM_DISCORD:
        stopping.stop(hook.url, f"Discord answered {status}: {_GONE_FROM_DISCORD[status]}")
    elif status in (429, 503) and (wait := _wait_asked(answer.headers.get("Retry-After", ""))):
        until = timezone.now() + wait
        _sharing_the_limit(hook, answer).update(not_before=until)
        if timezone.now() < delivery.created_at + _WAITS_ARE_FREE_FOR:
            row.update(attempts=delivery.attempts, due_at=until)


def _wait_asked(header: str) -> timedelta | None:
    """`Retry-After` is a number of seconds, or a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", header.strip()):
        seconds = float(header)
    elif (moment := parse_http_date_safe(header)) is not None:
        seconds = moment - timezone.now().timestamp()
    else:
        return None
    return timedelta(seconds=min(max(seconds, 1), LONGEST_WAIT.total_seconds()))


def _sharing_the_limit(hook: Webhook, answer: calling.Answer) -> QuerySet[Webhook]:
    """Discord limits each address, whoever added it. Its global limit is on this whole server."""
    if hook.format == "discord" and answer.headers.get("X-RateLimit-Global") == "true":
        site = f"{urlsplit(hook.url).scheme}://{hook.host}/"
        return Webhook.objects.filter(Q(url__startswith=site, format="discord") | Q(url=hook.url))
    return Webhook.objects.filter(url=hook.url)
