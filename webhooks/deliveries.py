"""From an outbox entry to a signed call, tried until it is taken."""

import hmac
import ssl
import threading
from datetime import timedelta
from http.client import HTTPException

from django.db.models import QuerySet
from django.utils import timezone

from players.models import OutboxEntry
from webhooks import bodies, calling
from webhooks.addresses import BadAddress
from webhooks.models import Delivery, Webhook

WAITS = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 720)]
KEPT_FOR = timedelta(days=7)

# Slow receivers may hold one of a worker's threads, and never all that run turns.
_sending = threading.Lock()


def note(entries: list[OutboxEntry]) -> bool:
    """In the transaction that posted them, so that no call is lost. True if one is due."""
    owners = {entry.recipient_id for entry in entries}
    hooks = Webhook.objects.filter(owner__in=owners, owner__is_active=True)
    due = [
        Delivery(webhook=hook, occasion=entry.key, due_at=timezone.now())
        for entry in entries
        for hook in hooks
        if hook.owner_id == entry.recipient_id
    ]
    return bool(Delivery.objects.bulk_create(due, ignore_conflicts=True))


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now()).order_by("attempts", "pk")


def send_due() -> None:
    if _sending.acquire(blocking=False):
        try:
            while delivery := due().select_related("webhook").first():
                _attempt(delivery)
        finally:
            _sending.release()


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
    delivered, outcome = _call(delivery)
    row.update(delivered=delivered, outcome=outcome, due_at=None if delivered else again)


def _write(delivery: Delivery) -> bool:
    hook = delivery.webhook
    entry = OutboxEntry.objects.filter(key=delivery.occasion).first()
    call = entry and bodies.call_for(entry, hook.with_secrets)
    if not call or call.event not in hook.events:
        return False
    if hook.campaign and hook.campaign.slug != call.campaign:
        return False
    delivery.event, delivery.body = call.event, bodies.written(call, hook.format)
    rows = Delivery.objects.filter(pk=delivery.pk)
    return bool(rows.update(event=delivery.event, body=delivery.body))


def _call(delivery: Delivery) -> tuple[bool, str]:
    hook, body = delivery.webhook, delivery.body.encode()
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Admiralty",
        "Admiralty-Event": delivery.event,
        "Admiralty-Delivery": delivery.uid,
        "Admiralty-Signature": signature(hook.secret, int(timezone.now().timestamp()), body),
    }
    try:
        status = calling.post(hook.url, body, headers)
    except BadAddress as refusal:
        return False, str(refusal)
    except ssl.SSLCertVerificationError:
        return False, "Its certificate is not trusted"
    except (OSError, HTTPException):
        return False, "It could not be reached, or did not answer in time"
    redirect = ", and redirects are not followed" if 300 <= status < 400 else ""
    return 200 <= status < 300, f"It answered {status}{redirect}"
