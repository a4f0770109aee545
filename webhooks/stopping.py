"""Ending a webhook's calls when its owner has not asked for that."""

from django.db import transaction
from django.urls import reverse

from players import alerts, outbox
from webhooks.models import Webhook


@transaction.atomic
def stop(url: str, why: str) -> None:
    """Every player's Discord webhook to this address, since a club may share one."""
    running = Webhook.objects.filter(url=url, format="discord", stopped="")
    for hook in running.select_for_update():
        Webhook.objects.filter(pk=hook.pk).update(stopped=why)
        hook.deliveries.exclude(due_at=None).update(due_at=None, outcome=why)
        games = hook.campaign.name if hook.campaign else "all your games"
        alert = outbox.Alert(
            subject="Your Discord webhook has stopped",
            paragraphs=[
                f"{why}. Your webhook to {hook.host}, for {games}, will not be called again.",
                "Make a new one in Discord, and add its address here.",
            ],
            link=("Your webhooks", reverse("webhooks:webhooks")),
        )
        alerts.flag(hook.owner, alert, key=f"webhook stopped:{hook.pk}")
