from typing import Any

from django.conf import settings

from admiralty.management.scaled import check_the_database, require_scaled, run_celery
from backbone.commands import PlainCommand


class Command(PlainCommand):
    help = "Keep the clock for deadlines, beside `serve` on PostgreSQL and Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        require_scaled("beat")
        check_the_database()
        run_celery("beat", f"--schedule={settings.DATA_DIR / 'beat-schedule'}")
