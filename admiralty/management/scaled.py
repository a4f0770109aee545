from collections.abc import Callable

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from admiralty import heap
from admiralty.celery import app
from admiralty.newer import refuse_newer_database


def require_scaled(role: str) -> None:
    if not settings.SCALED:
        raise CommandError(
            f"`{role}` needs DATABASE_URL and REDIS_URL. Without them, `serve` does its work."
        )


def check_the_database(*more_checks: Callable[[], None]) -> None:
    """Refuse a newer one. One that does not answer is outwaited, and so is not refused."""
    try:
        for check in (refuse_newer_database, *more_checks):
            check()
    except DatabaseError:
        pass
    finally:
        connection.close()


def run_celery(role: str, *arguments: str) -> None:
    heap.settle()
    app.start(["--quiet", role, *arguments])
