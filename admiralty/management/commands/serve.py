from argparse import ArgumentParser
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, connections

from admiralty import addresses, startup, web_record
from admiralty.embedded import background_jobs
from admiralty.nightly import back_up_until
from admiralty.web_server import WebServer, listen
from advice.worker import work_until
from backbone.commands import ServerCommand, whole_number
from backbone.threads import in_a_thread
from campaign.demo import ensure_demo
from mailroom.inbound.smtp import taking_mail

MAX_DEMO_PLAYERS = 29  # With the three computer seats, the limit of 32 factions.


class Command(ServerCommand):
    help = "Run the server: pages, API, live updates and turns."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--demo", action="store_true", help="make a campaign to try, and print sign-in links"
        )
        parser.add_argument(
            "--demo-players",
            type=whole_number(1, MAX_DEMO_PLAYERS),
            metavar="N",
            help="human seats in the demo (default 1)",
        )
        host, port = settings.LISTEN
        parser.add_argument(
            "--host",
            default=host,
            help=f"address to listen on (default {host}; 127.0.0.1 is this machine only)",
        )
        parser.add_argument(
            "--port",
            type=whole_number(0, 65535),
            default=port,
            help=f"port to listen on (default {port}; 0 takes any free one)",
        )
        parser.add_argument(
            "--smtp-port",
            type=whole_number(0, 65535),
            metavar="PORT",
            help="also take mail, by SMTP on this port",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        host, smtp_port = options["host"], options["smtp_port"]
        startup.require_workable_settings(listening=smtp_port is not None)
        with ExitStack() as running:
            listener = running.enter_context(listen(host, options["port"]))
            port = listener.getsockname()[1]
            _adopt_address(host, port)
            _migrate()
            web_record.write()
            demo_players = options["demo_players"] or int(options["demo"])
            links = ensure_demo(demo_players) if demo_players else []
            connections.close_all()
            if not settings.SCALED:
                running.enter_context(background_jobs())
                running.enter_context(in_a_thread("odds", work_until))
                running.enter_context(in_a_thread("backups", back_up_until))
            if addresses.listening_url(host, port) != settings.BASE_URL:
                self.progress(f"Listening on {host}, port {port}.")
            if smtp_port is not None:
                postbox = running.enter_context(listen(host, smtp_port, "--smtp-port"))
                running.enter_context(taking_mail(postbox))
                smtp_port = postbox.getsockname()[1]
            WebServer(on_ready=lambda: self._greet(links, smtp_port)).serve_until_signalled(
                listener
            )
        self.progress("Admiralty has stopped.")

    def _greet(self, links: list[tuple[str, str]], smtp_port: int | None) -> None:
        if settings.SCALED:
            self.progress("On PostgreSQL and Redis. Run `worker`, `beat` and `odds` too.")
        else:
            self.progress(f"Games are kept in {settings.DATA_DIR}.")
        if not settings.MAIL_IS_SET_UP:
            self.progress(
                "EMAIL_URL is not set, so no mail is sent: it is kept in each player's inbox on the"
                " site, and password-reset mail is printed here. `setup` sets up mail."
            )
        if smtp_port is not None:
            self.progress(f"Taking mail on port {smtp_port}.")
        lines = [f"Admiralty is ready at {settings.BASE_URL}/ (Ctrl-C stops it)"]
        lines += [f"  {label}: {url}" for label, url in links]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _adopt_address(host: str, port: int) -> None:
    if not settings.PUBLIC_URL:
        settings.BASE_URL = addresses.listening_url(host, port)
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, addresses.listening_name(host)]


def _migrate() -> None:
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"Cannot open the database {name}: {error}") from None
    call_command("migrate", interactive=False, verbosity=0)
