from celery import shared_task

from backbone.jobs import enqueue, sweeper
from campaign.services import seats, turns


@shared_task
def advance(campaign_id: int) -> None:
    turns.advance(campaign_id)


@sweeper
def end_leave() -> None:
    seats.end_expired_leave()


@sweeper
def queue_due_turns() -> None:
    for campaign_id in turns.due_campaigns().values_list("pk", flat=True):
        enqueue(advance, campaign_id)
