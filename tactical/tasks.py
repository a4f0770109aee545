from celery import shared_task

from backbone.jobs import enqueue, sweeper
from tactical.services import play


@shared_task
def advance(battle_id: int) -> None:
    play.advance(battle_id)


@sweeper
def queue_due_battles() -> None:
    for battle_id in play.due_battles().values_list("pk", flat=True):
        enqueue(advance, battle_id)
