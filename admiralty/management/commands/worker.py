from argparse import ArgumentParser
from typing import Any

from billiard import pool
from kombu.transport.virtual import QoS

from admiralty.management.scaled import run_celery
from backbone.commands import PlainCommand, whole_number


class Command(PlainCommand):
    help = "Run turns and battles, beside `serve` on PostgreSQL and Redis."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--concurrency",
            type=whole_number(1, 256),
            metavar="N",
            help="tasks to run at once (default: one for each core)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        # It would try to put its tasks back even in a Redis that has gone. The sweeper finds them.
        QoS.restore_at_shutdown = False
        # A child would wait 30 s for a stopping parent to read its last result, which nobody needs.
        pool.GUARANTEE_MESSAGE_CONSUMPTION_RETRY_LIMIT = 10  # of 0.1 s
        size = [f"--concurrency={options['concurrency']}"] if options["concurrency"] else []
        run_celery("worker", "--without-mingle", "--without-gossip", *size)
