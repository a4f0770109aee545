from typing import Any

from django.conf import settings

from admiralty.management.scaled import run_celery
from backbone.commands import PlainCommand


class Command(PlainCommand):
    help = "Keep the clock for deadlines, beside `serve` on PostgreSQL and Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        run_celery("beat", f"--schedule={settings.DATA_DIR / 'beat-schedule'}")
