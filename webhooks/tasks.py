from celery import shared_task
from django.dispatch import receiver

from backbone.jobs import enqueue, sweeper
from players.models import OutboxEntry
from players.outbox import posted
from webhooks import deliveries


@shared_task
def send() -> None:
    deliveries.send_due()


@receiver(posted)
def note_the_news(entries: list[OutboxEntry], **_: object) -> None:
    if deliveries.note(entries):
        enqueue(send)


@sweeper
def queue_calls() -> None:
    deliveries.forget_old()
    if deliveries.due().exists():
        enqueue(send)
