import os
import signal
from argparse import ArgumentParser
from typing import Any

from celery.exceptions import Ignore
from django.conf import settings
from django.core.management import CommandError
from kombu.transport.virtual import QoS

from admiralty import startup, web_record
from admiralty.management.scaled import check_the_database, require_scaled, run_celery
from backbone import lanes
from backbone.commands import PlainCommand, whole_number
from backbone.documents import stored_version
from backbone.jobs import LaneTask
from backbone.processes import cores
from rulebook.versions import RULES_VERSION


class Command(PlainCommand):
    help = "Run turns and battles, beside `serve` on PostgreSQL and Redis."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--concurrency",
            type=whole_number(1, 256),
            metavar="N",
            default=cores(),
            help="cores to use for turns and battles (default: all)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        require_scaled("worker")
        startup.require_workable_settings()
        # A connection for each thread, or those that wait on a mail server could take them all.
        pool = settings.DATABASES["default"]["OPTIONS"]["pool"]
        pool["max_size"] = lanes.thread_count(options["concurrency"]) + 1
        check_the_database(_require_the_web_servers_key)
        _check_before_each_task()
        # It would try to put its tasks back even in a Redis that has gone. The sweeper finds them.
        QoS.restore_at_shutdown = False
        with lanes.opened(options["concurrency"]):
            run_celery("worker", "--pool=solo", "--without-mingle", "--without-gossip")
        check_the_database(_require_the_web_servers_key)  # This may be why it stopped.


def _require_the_web_servers_key() -> None:
    if web_record.key_differs():
        raise CommandError(web_record.KEY_DIFFERS)


def _check_before_each_task() -> None:
    """`serve` may start after the worker, or restart with another key or other rules."""
    worker = os.getpid()

    def check(*_: object) -> None:
        # The sweeper queues an ignored task again, for a worker that agrees with `serve`.
        version = stored_version()
        if web_record.key_differs() or version > RULES_VERSION:
            os.kill(worker, signal.SIGTERM)
            raise Ignore
        if version < RULES_VERSION:
            raise Ignore

    LaneTask.before_start = check  # type: ignore[method-assign, assignment]
