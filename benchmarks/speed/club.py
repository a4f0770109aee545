"""A server of any release, with a mail sink, played on from outside as its players would."""

import os
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psycopg
from msgspec import json

from benchmarks.releases import THIS, Release
from benchmarks.rig import Rig, wait_until
from benchmarks.sink import Arrival, Sink, mail_sink
from benchmarks.speed import usage
from benchmarks.speed.caller import Caller

# It runs in the release's own shell, so it uses only names that 0.1.0 has too.
_FOUNDING = """
import json
from campaign.services import lobby
from players.accounts import create_player
from players.tokens import make_token
from rulebook.dice import key_from_seed
from rulebook.strategy.options import CampaignOptions

names = [f"war{seed}-{{seat}}" for seat in range({people} + 1)]
host, *players = [create_player(name, f"{{name}}@example.org", verified=True) for name in names]
made = lobby.create_campaign(host, "War", CampaignOptions(choice_time=0), play=False)
made.secret = key_from_seed("{seed}").hex()
made.save()
for player in players:
    lobby.add_seat(host, made.slug, player=player)
for _ in range({factions} - {people}):
    lobby.add_seat(host, made.slug, computer="admiral")
lobby.start_campaign(host, made.slug)
print(json.dumps([made.slug, [make_token(player, "benchmark") for player in players]]))
"""
_UNSENT = """
    SELECT count(*) FROM players_outboxentry entry
    LEFT JOIN mailroom_letter letter ON letter.entry_id = entry.id
    WHERE letter.state = 'queued' OR letter.id IS NULL AND kind IN ('report', 'battle', 'result')
"""
_TABLES_BYTES = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"


class Cost(NamedTuple):
    """Of one turn, from the last Ready to the last letter sent."""

    processor: float
    wait: float
    letters: list[Arrival]
    megabytes: float


class Club:
    def __init__(self, release: Release, server: Rig, sink: Sink, services: list[int]) -> None:
        self.release, self.server, self.sink, self.services = release, server, sink, services
        self.environment = os.environ | {
            "ADMIRALTY_DATA": str(server.folder / "data"),
            "ADMIRALTY_URL": server.url,
            "ADMIRALTY_BACKUPS_KEPT": "0",
            "ADMIRALTY_MAIL_FROM": "turns@example.org",
            "EMAIL_URL": sink.url,
        }
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # A host compiles the code once.
        if not server.scaled:
            self.environment |= {"DATABASE_URL": "", "REDIS_URL": ""}

    def start(self) -> None:
        def run(*arguments: str, ready: Any = lambda: True) -> None:
            command = [self.release.python, "manage.py", *arguments]
            self.server.add(
                arguments[0], command, ready, cwd=self.release.root, env=self.environment
            )

        run("serve", "--port", str(self.server.port), ready=self.server.answers)
        if self.server.scaled:
            run("worker")
            run("beat")

    def found(self, seed: int, factions: int, people: int) -> None:
        code = _FOUNDING.format(seed=seed, factions=factions, people=people)
        command = [self.release.python, "manage.py", "shell", "--no-imports", "-c", code]
        printed = subprocess.check_output(command, cwd=self.release.root, env=self.environment)
        slug, self.tokens = json.decode(printed)
        self.path = f"/api/v1/campaigns/{slug}/"
        wait_until(lambda: not self.count(_UNSENT), "the first letters", 600)

    def play_turn(self) -> Cost:
        """The players give the admiral's orders. Those of all but the last are not counted."""
        status = self._ask(self.tokens[0], "")
        turn, awaited = status["turn"], status["waiting_for"]
        seats = zip(status["seats"], self.tokens, strict=False)
        orders = [
            (token, self._ask(token, "orders/suggest/", "POST", {"text": ""})["text"])
            for seat, token in seats
            if seat["tag"] in awaited
        ]
        assert orders, f"no player is left at turn {turn}"
        for token, text in orders:
            spent, earlier, began = self._spent(), len(self.sink.arrivals), time.monotonic()
            saved = self._ask(token, "orders/", "PUT", {"turn": turn, "text": text, "ready": True})
            assert saved["ready"], saved["problems"]
        going_on = (
            f"SELECT count(*) FROM campaign_campaign WHERE turn = {turn} OR phase = 'battles'"
        )
        wait_until(lambda: not (self.count(going_on) or self.count(_UNSENT)), "the turn", 900)
        letters = self.sink.arrivals[earlier:]
        memory = usage.megabytes(self._own_processes())
        return Cost(self._spent() - spent, letters[-1].at - began, letters, memory)

    def count(self, query: str) -> int:
        with closing(self._connect()) as database:
            return int(database.execute(query).fetchone()[0])

    def stored_bytes(self) -> int:
        """SQLite's whole file, free pages and all; or PostgreSQL's tables and indexes."""
        if self.server.scaled:
            return self.count(_TABLES_BYTES)
        return self.count("PRAGMA page_count") * self.count("PRAGMA page_size")

    def _connect(self) -> Any:
        if self.server.scaled:
            return psycopg.connect(self.environment["DATABASE_URL"])
        return sqlite3.connect(self.server.folder / "data" / "admiralty.sqlite3", timeout=60)

    def _ask(self, token: str, route: str, method: str = "GET", body: object = None) -> Any:
        caller = Caller(self.server, {"Authorization": f"Token {token}"})
        with closing(caller.connection):
            return json.decode(caller.call(self.path + route, method, body))

    def _own_processes(self) -> list[int]:
        return [process.pid for process in self.server.processes.values()]

    def _spent(self) -> float:
        return usage.processor_seconds([*self._own_processes(), *self.services])


@contextmanager
def club(site: Rig, release: Release) -> Iterator[Club]:
    """Newly started, on an empty database. Only this checkout can use the site's services."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=site.folder)))
        server = Rig(folder, scaled=site.scaled and release == THIS)
        stack.callback(site.clear)
        sink = stack.enter_context(mail_sink())
        stack.callback(server.stop_all)
        services = [each.pid for each in site.processes.values()] if server.scaled else []
        made = Club(release, server, sink, services)
        made.start()
        yield made
