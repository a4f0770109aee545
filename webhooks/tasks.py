from django.dispatch import receiver

from backbone import lanes
from backbone.jobs import enqueue, sweeper, task
from players.models import OutboxEntry
from players.outbox import posted
from webhooks import deliveries


@task(lanes.WEBHOOKS)
def call_for(owner_id: int) -> None:
    """A task for each player, so that one player's slow receivers hold only one thread."""
    deliveries.send_due(owner_id)


@receiver(posted)
def note_the_news(entries: list[OutboxEntry], **_: object) -> None:
    for owner_id in deliveries.note(entries):
        enqueue(call_for, owner_id)


@sweeper
def queue_calls() -> None:
    deliveries.forget_old()
    for owner_id in set(deliveries.due().values_list("webhook__owner", flat=True)):
        enqueue(call_for, owner_id)
