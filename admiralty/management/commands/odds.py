import signal
import threading
from typing import Any

from admiralty.management.scaled import check_the_database, require_scaled
from advice.worker import work_until
from backbone.commands import PlainCommand


class Command(PlainCommand):
    help = "Work out players' odds, beside `serve` on PostgreSQL and Redis."

    def handle(self, *args: Any, **options: Any) -> None:
        require_scaled("odds")
        check_the_database()
        stopping = threading.Event()
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, lambda *_: stopping.set())
        work_until(stopping)
