from django.conf import settings
from django.core.management import CommandError

from admiralty import heap
from admiralty.celery import app


def require_scaled(role: str) -> None:
    if not settings.SCALED:
        raise CommandError(
            f"`{role}` needs DATABASE_URL and REDIS_URL. Without them, `serve` does its work."
        )


def run_celery(role: str, *arguments: str) -> None:
    require_scaled(role)
    heap.settle()
    app.start(["--quiet", role, *arguments])
