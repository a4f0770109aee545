"""Another game's turn and page, while one player or one dead server does its worst."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from statistics import median
from unittest.mock import patch

from msgspec.structs import replace

from benchmarks import seeding
from benchmarks.rig import Rig, wait_until
from benchmarks.sink import mail_sink
from benchmarks.speed import hogs, positions, staging
from benchmarks.speed.caller import Caller, by_session, by_token
from benchmarks.speed.floods import FLOODS
from benchmarks.speed.tables import print_table
from campaign.models import Campaign
from players.models import User

TURNS = 5

Case = Callable[[Rig, User, Campaign], AbstractContextManager[None]]

CASES: dict[str, Case] = {
    "Quiet": lambda *_: nullcontext(),
    "A silent mail server, and 60 silent webhooks": hogs.silent_receivers,
    "Three battles of 192 ships": hogs.large_battles,
    "Three campaigns of 32 computers, run flat out": hogs.crowds_of_computers,
    "Twenty campaigns of 6 computers, run flat out": hogs.many_campaigns,
    "A rival sends the same orders, four at a time": hogs.resent_orders,
    "Maps of 99 × 99 are drawn": hogs.big_maps,
    **{title: partial(hogs.flooding, flood) for title, flood in FLOODS.items()},
}


def measure(site: Rig) -> None:
    rows = []
    for title, case in CASES.items():
        with _serving(site, silent=case is hogs.silent_receivers) as games:
            [hog] = seeding.players(1, "hog")
            _play(site, games.pop(0))  # The first turn starts the child processes.
            with case(site, hog, games[0]):
                turns, pages = _bystander(site, games)
        rows.append((title, median(turns), max(turns), median(pages), max(pages)))
    print_table(("Meanwhile", "Turn: median, s", "longest", "Page: median, s", "longest"), rows)


@contextmanager
def _serving(site: Rig, silent: bool) -> Iterator[list[Campaign]]:
    """With copies of one game, whose next turn has twelve battles for the computer to fight."""
    position = positions.at_war(12)
    options = replace(position.state.options, choice_time=0)
    position = position._replace(state=replace(position.state, options=options))
    games = [staging.staged(position) for _ in range(TURNS + 1)]
    with ExitStack() as stack:
        port = (
            stack.enter_context(hogs.silent_server())
            if silent
            else stack.enter_context(mail_sink()).port
        )
        environment = {
            "EMAIL_URL": f"smtp://127.0.0.1:{port}",
            "ADMIRALTY_MAIL_FROM": "turns@example.org",
            "ADMIRALTY_WEBHOOK_NETWORKS": "127.0.0.1/32",
            "ADMIRALTY_API_RATE": "1200",
            "ADMIRALTY_PAGE_RATE": "1200",
        }
        stack.enter_context(patch.dict(os.environ, environment))
        stack.callback(site.clear)
        site.serve_with_jobs()
        yield games


def _bystander(site: Rig, games: list[Campaign]) -> tuple[list[float], list[float]]:
    """Seconds for each turn, and for each look at the map meanwhile."""
    browser, pages = Caller(site, by_session(staging.seated()[2])), list[float]()

    def look() -> None:
        began = time.monotonic()
        browser.call(games[-1].get_absolute_url())
        pages.append(time.monotonic() - began)

    look()
    pages.clear()
    with hogs.repeatedly(look, rest=0.6):
        turns = []
        for game in games:
            time.sleep(1)  # for the last turn's letters
            turns.append(_play(site, game))
    return turns, pages


def _play(site: Rig, game: Campaign) -> float:
    """From the last Ready until the battles are over and the next turn is open."""
    last = staging.seated()[0]
    game.factions.exclude(seat__user=last).update(ready=True)
    text = game.factions.get(seat__user=last).order_sets.last().text
    caller, began = Caller(site, by_token(last)), time.monotonic()
    orders = {"turn": game.turn, "text": text, "ready": True}
    caller.call(f"/api/v1/campaigns/{game.slug}/orders/", "PUT", orders)
    opened = Campaign.objects.filter(pk=game.pk, turn=game.turn + 1, phase="orders")
    wait_until(opened.exists, "the turn", 300, rest=0.02)
    return time.monotonic() - began
