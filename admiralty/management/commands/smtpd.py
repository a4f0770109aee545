import signal
import threading
from argparse import ArgumentParser
from typing import Any

from admiralty.management.scaled import check_the_database, require_scaled
from admiralty.web_server import listen
from backbone.commands import ServerCommand, whole_number
from mailroom.inbound.smtp import taking_mail


class Command(ServerCommand):
    help = "Take mail by SMTP, beside `serve` on PostgreSQL and Redis."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on")
        parser.add_argument(
            "--port", type=whole_number(0, 65535), default=2525, help="default 2525"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        require_scaled("smtpd")
        check_the_database()
        stopping = threading.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: stopping.set())
        with listen(options["host"], options["port"]) as listener, taking_mail(listener):
            self.progress(f"Taking mail on port {listener.getsockname()[1]}.")
            stopping.wait()
