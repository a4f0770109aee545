"""The course of the drill: a stormy run, a calm one, and the reckoning."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime
from statistics import median
from urllib.error import HTTPError

from django.utils import timezone

from admiralty import gauges
from benchmarks import seeding
from benchmarks.drill import audit
from benchmarks.drill.audit import Game
from benchmarks.drill.havoc import Havoc
from benchmarks.drill.players import Club, Player
from benchmarks.rig import Rig, wait_until
from benchmarks.sink import Sink
from mailroom.models import IncomingMail, Letter
from mailroom.sending import LEASE
from players.accounts import create_player
from players.models import OutboxEntry
from players.tokens import make_token
from rulebook.strategy.options import CampaignOptions

STALLED_AFTER = 90  # seconds in which no game goes on


class Exercise:
    def __init__(self, server: Rig, sink: Sink, smtp_port: int, tables: int, turns: int) -> None:
        self.server, self.sink, self.tables, self.turns = server, sink, tables, turns
        self.club = Club(server.url, smtp_port)
        self._threads = ThreadPoolExecutor(2 * tables)
        self._playing: list[list[Future[None]]] = []

    def run(self, havoc: Havoc, kills: int, seed: str) -> list[str]:
        """Print the figures, and give what went wrong."""
        self.server.serve_with_jobs(2, "--smtp-port", str(self.club.smtp_port))
        stormy, faults = list[Game](), list[str]()
        try:
            self._storm(havoc, kills, lambda: stormy.append(self._open(seed, len(stormy), "storm")))
            calm, storm_ended = [], timezone.now()
            for number in range(len(stormy)):
                self._wait(lambda: len(self._playing) < self.tables)
                calm.append(self._open(seed, number, "calm"))
            self._wait(lambda: not self._playing)
            self._let_the_post_go(storm_ended)
            faults += audit.differences(stormy, calm)
        except HTTPError as error:
            faults.append(f"{error.url} answered {error.code}: {error.read().decode()}")
        except (TimeoutError, RuntimeError) as error:
            faults.append(str(error))
        finally:
            self.club.closed.set()
            self._threads.shutdown()
        print(audit.tally(stormy, self.sink))
        if self.club.setbacks["HTTP 500"]:
            faults.append("The server answered 500, with no cause named.")
        return faults + audit.losses(stormy, self.sink) + audit.log_faults(self.server, stormy)

    def _storm(self, havoc: Havoc, kills: int, open_another: Callable[[], None]) -> None:
        def keep_tables_full() -> None:
            while len(self._playing) < self.tables:
                open_another()

        began, recoveries = time.monotonic(), []
        for number in range(1, kills + 1):
            keep_tables_full()
            if number % 2:
                havoc.repeat_tasks()
            havoc.strike()
            # Nothing helps the server here: it must find its own way back.
            started = time.monotonic()
            self._wait(lambda at=started: self.club.moved_at > at or not self._playing)
            recoveries.append(time.monotonic() - started)
            if number % 10 == 0:
                print(f"{number} kills in {time.monotonic() - began:.0f} s", flush=True)
        self._wait(lambda: not self._playing)
        print(f"Kills: {dict(havoc.kills)}, of which {havoc.ambushes} on sight of an open write")
        print(f"Duplicate tasks: {havoc.duplicates}. Tried again: {dict(self.club.setbacks)}")
        print(f"From a restart to play: median {median(recoveries):.1f} s", end=", ")
        print(f"longest {max(recoveries):.1f} s", flush=True)

    def _open(self, seed: str, number: int, weather: str) -> Game:
        """Two players, one of them by mail. In every third campaign they command their battles."""
        names = [f"{weather}-{number}-{seat}" for seat in "ab"]
        users = [create_player(name, f"{name}@example.org", verified=True) for name in names]
        options = CampaignOptions(
            max_turns=self.turns,
            systems_per_player=4,
            starting_rp=900,
            battles="command" if number % 3 == 2 else "auto",
        )
        campaign = seeding.campaign(users, f"{seed} {number}", options)
        players = [
            Player(self.club, campaign.slug, seat.tag, make_token(user, "drill"), user.email, mails)
            for user, seat, mails in zip(users, campaign.factions.all(), (False, True), strict=True)
        ]
        self._playing.append([self._threads.submit(player.play) for player in players])
        return Game(campaign, players)

    def _wait(self, condition: Callable[[], object]) -> None:
        began = time.monotonic()
        while not condition():
            for table in list(self._playing):
                if len([each.result() for each in table if each.done()]) == len(table):
                    self._playing.remove(table)
            if time.monotonic() > max(began, self.club.moved_at) + STALLED_AFTER:
                raise TimeoutError(f"No game has gone on for {STALLED_AFTER} s. {self._symptoms()}")
            time.sleep(0.05)

    def _symptoms(self) -> str:
        dead = [name for name, each in self.server.processes.items() if each.poll() is not None]
        return f"Dead: {dead}. Gauges: { {name: value for name, value, _ in gauges.read()} }"

    def _let_the_post_go(self, storm_ended: datetime) -> None:
        """A letter that a killed worker held waits out a lease. We bring its end forward."""
        unsent = Letter.objects.filter(state=Letter.State.QUEUED)
        held = unsent.filter(due_at__range=(timezone.now(), storm_ended + LEASE))
        print(f"Letters still under a lease at the end: {held.update(due_at=timezone.now())}")
        promised = OutboxEntry.objects.filter(kind__in=["report", "result", "receipt"])
        waiting = IncomingMail.objects.filter(fate="waiting"), promised.filter(letter=None), unsent
        wait_until(lambda: not any(rows.exists() for rows in waiting), "the post", 120, rest=0.5)
