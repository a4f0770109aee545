from celery import shared_task

from backbone.jobs import run_sweepers


@shared_task
def sweep() -> None:
    run_sweepers()
