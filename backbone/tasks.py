from celery import shared_task

from backbone.jobs import run_sweepers, sweeper
from backbone.sendings import forget_expired

sweeper(forget_expired)


@shared_task
def sweep() -> None:
    run_sweepers()
