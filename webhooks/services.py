"""Making, testing and deleting a player's webhooks."""

import secrets
from datetime import timedelta
from typing import Annotated

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from msgspec import Meta, Struct

from backbone.errors import Conflict, NotFound, bad_field
from backbone.jobs import enqueue
from campaign.services.access import campaign_for
from players.models import User
from webhooks import bodies, tasks
from webhooks.addresses import BadAddress, read_url
from webhooks.models import LONGEST_URL, PUBLIC_TOPICS, SECRET_TOPICS, Format, Topic, Webhook

MAX_WEBHOOKS = 10
MAX_PINGS_PER_HOUR = 10


class NewWebhook(Struct, forbid_unknown_fields=True):
    """With `with_secrets`, calls also carry your report and name your battles.

    The event `battle` lets a reader see when you fight, so unless `events` names it, it is sent
    only with secrets. The events `notice` and `gazette` are sent only if `events` names them.
    """

    url: Annotated[str, Meta(max_length=LONGEST_URL)]
    events: Annotated[tuple[Topic, ...], Meta(min_length=1)] | None = None
    format: Format = "json"
    with_secrets: bool = False


def webhooks_of(user: User, slug: str = "") -> QuerySet[Webhook]:
    """All of them, or those for one campaign."""
    hooks = user.webhooks.select_related("campaign")
    return hooks.filter(campaign=campaign_for(user, slug)) if slug else hooks


def add_webhook(user: User, wanted: NewWebhook, slug: str = "") -> Webhook:
    campaign, url = campaign_for(user, slug) if slug else None, wanted.url.strip()
    try:
        read_url(url)
    except BadAddress as refusal:
        raise bad_field("url", str(refusal)) from None
    if user.webhooks.count() >= MAX_WEBHOOKS:
        raise Conflict(f"You can have {MAX_WEBHOOKS} webhooks. Delete one first.")
    usual = SECRET_TOPICS if wanted.with_secrets else PUBLIC_TOPICS
    return user.webhooks.create(
        campaign=campaign,
        url=url,
        events=list(dict.fromkeys(wanted.events or usual)),
        format=wanted.format,
        with_secrets=wanted.with_secrets,
    )


def webhook(user: User, number: int, slug: str = "") -> Webhook:
    found = webhooks_of(user, slug).filter(pk=number).first()
    if found is None:
        raise NotFound("You have no such webhook.")
    return found


@transaction.atomic
def ping(hook: Webhook) -> None:
    if hook.stopped:
        raise Conflict(f"{hook.stopped}. Delete this webhook, and add a new one.")
    now = timezone.now()
    recent = hook.deliveries.filter(event="ping", created_at__gt=now - timedelta(hours=1))
    if recent.count() >= MAX_PINGS_PER_HOUR:
        raise Conflict(f"A webhook can be tested {MAX_PINGS_PER_HOUR} times an hour.")
    body = bodies.written(bodies.ping(hook.owner.username), hook.format)
    hook.deliveries.create(occasion=secrets.token_hex(8), event="ping", body=body, due_at=now)
    enqueue(tasks.call_for, hook.owner_id)
