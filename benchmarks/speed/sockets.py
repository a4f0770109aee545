"""A battle's turn reaching 200 sockets, against a bare broadcast from a task to as many."""

import asyncio
import time
from collections.abc import Callable
from datetime import timedelta
from statistics import quantiles

from msgspec import json
from websockets.asyncio.client import ClientConnection, connect

from benchmarks import seeding
from benchmarks.rig import Rig, wait_until
from benchmarks.speed.caller import Caller, by_token
from benchmarks.speed.tables import print_table
from computer.battle import computer_orders
from players.models import User
from players.seats import claim_seat
from rulebook.orders.parser import canonical
from tactical.models import Battle, Side
from tactical.services.access import sides_of, view_for
from tactical.services.skirmishes import Skirmish, start_skirmish

SOCKETS, MAX_STEPS = 200, 30
REST = 0.3  # between broadcasts, so that none pays for the one before


class Audience:
    """Open sockets, served by an event loop only while they are being listened to."""

    def __init__(self, runner: asyncio.Runner, url: str, tokens: list[dict[str, str]]) -> None:
        self.runner = runner
        self.sockets = runner.run(self._open(url, tokens))

    def hear(self, cause: Callable[[], object], word: str) -> tuple[float, list[float], str]:
        """When `cause` began, when each socket then got a message with `word`, and the message."""

        async def arrival(socket: ClientConnection) -> tuple[float, str]:
            while word not in (message := str(await socket.recv())):
                pass
            return time.time(), message

        async def listen() -> tuple[float, list[float], str]:
            arrivals = asyncio.gather(*map(arrival, self.sockets))
            await asyncio.sleep(REST)
            began = time.time()
            await asyncio.to_thread(cause)
            times, messages = zip(*await asyncio.wait_for(arrivals, 30), strict=True)
            return began, list(times), messages[0]

        return self.runner.run(listen())

    def leave(self) -> None:
        for socket in self.sockets:
            self.runner.run(socket.close())

    async def _open(self, url: str, tokens: list[dict[str, str]]) -> list[ClientConnection]:
        return [
            await connect(url, additional_headers=tokens[n % len(tokens)], proxy=None)
            for n in range(SOCKETS)
        ]


def measure(site: Rig) -> None:
    site.serve_with_jobs()
    players = seeding.players(2)
    battle, tokens = _battle(players), [by_token(player) for player in players]
    callers = {p.pk: Caller(site, token) for p, token in zip(players, tokens, strict=True)}
    address = f"ws://127.0.0.1:{site.port}"
    bare_waits: list[tuple[float, float]] = []
    waits: list[tuple[float, float]] = []
    with asyncio.Runner() as runner:
        bare = Audience(runner, f"{address}/bare/", [{}])
        ours = Audience(runner, f"{address}/ws/battles/{battle.slug}/", tokens)
        while battle.step <= MAX_STEPS:
            last_order = _give_all_orders_but_one(battle, callers)
            asked, times, _ = ours.hear(last_order, '"changed":"step"')
            battle.refresh_from_db()
            if battle.deadline is None:
                break
            # The next deadline is set as the step is stored, just before the commit.
            stored = (battle.deadline - timedelta(minutes=battle.terms.turn_minutes)).timestamp()
            waits += [(heard - stored, heard - asked) for heard in times]
            ask = callers[players[0].pk].call
            asked, times, message = bare.hear(lambda ask=ask: ask("/bare/", "POST"), "sent")
            bare_waits += [(heard - json.decode(message)["sent"], heard - asked) for heard in times]
        bare.leave()
        ours.leave()
    rows = []
    for column, since in enumerate(("The task has its result", "The request that causes it")):
        bare_p95, p95 = (_p95([wait[column] for wait in each]) for each in (bare_waits, waits))
        rows.append((since, bare_p95, p95, p95 / bare_p95))
    print(f"{len(waits) // SOCKETS} steps to {SOCKETS} sockets\n")
    print_table(("95th percentile, from", "Bare, ms", "Battle, ms", "Ratio"), rows)


def _battle(players: list[User]) -> Battle:
    battle = start_skirmish(players[0], Skirmish(opponent="friend", points=1500))
    claim_seat(battle.sides.get(seat__user=None).seat.token, players[1])
    wait_until(lambda: battle.refresh_from_db() or battle.step, "the battle to start")
    return battle


def _give_all_orders_but_one(battle: Battle, callers: dict[int, Caller]) -> Callable[[], object]:
    """The players order as the computer would. What is returned gives the last set."""

    def giving(side: Side) -> Callable[[], object]:
        body = {
            "step": battle.step,
            "text": canonical(computer_orders(view_for(side))),
            "ready": True,
        }
        path = f"/api/v1/battles/{battle.slug}/orders/"
        return lambda: callers[side.seat.user_id].call(path, "PUT", body)

    *others, last = [giving(side) for side in sides_of(battle) if side.awaited]
    for give in others:
        give()
    return last


def _p95(seconds: list[float]) -> float:
    return 1000 * quantiles(seconds, n=20)[-1]
