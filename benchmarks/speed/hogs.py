"""Ways for one player, or one dead server, to keep the background work busy.

Each is a block, during which the work goes on. Import this only once Django is set up.
"""

import socket
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count

from django.db import connections
from msgspec import json

from benchmarks import seeding
from benchmarks.rig import Rig, wait_until
from benchmarks.speed import floods, positions, staging
from benchmarks.speed.caller import Caller, by_token
from campaign.models import Campaign, Faction
from campaign.services import lobby
from mailroom.models import Dispatch
from players.models import User
from rulebook.strategy.options import CampaignOptions
from tactical.models import Battle
from webhooks import services as webhooks
from webhooks.models import Delivery


@contextmanager
def repeatedly(work: Callable[[], object], at_once: int = 1, rest: float = 0) -> Iterator[None]:
    over = threading.Event()

    def repeat() -> None:
        while not over.is_set():
            work()
            over.wait(rest)
        connections.close_all()

    with ThreadPoolExecutor(at_once) as threads:
        loops = [threads.submit(repeat) for _ in range(at_once)]
        try:
            yield
        finally:
            over.set()
    for loop in loops:
        loop.result()


@contextmanager
def silent_server() -> Iterator[int]:
    """The port of one that takes connections and never says a word."""
    with socket.create_server(("127.0.0.1", 0), backlog=100) as listener:
        yield listener.getsockname()[1]


@contextmanager
def silent_receivers(site: Rig, player: User, game: Campaign) -> Iterator[None]:
    """The site's mail server is to be silent too."""
    with silent_server() as port:
        for owner in staging.seated():
            for number in range(webhooks.MAX_WEBHOOKS):
                owner.webhooks.create(url=f"http://127.0.0.1:{port}/{number}", events=["your_turn"])
        staging.close_orders(staging.staged(positions.at_peace(positions.position(1))))
        wait_until(Dispatch.objects.exclude(leased_until=None).exists, "a letter to be stuck")
        wait_until(Delivery.objects.filter(attempts=1).exists, "a call to be stuck")
        yield


@contextmanager
def large_battles(site: Rig, player: User, game: Campaign) -> Iterator[None]:
    ships = [{"design": "Lancer"}] * 96
    scenario = json.encode({"sides": [{"tag": tag, "ships": ships} for tag in ("RED", "BLU")]})
    caller = Caller(site, by_token(player))

    def keep_three_going() -> None:
        if Battle.objects.filter(origin_url="", outcome=None).count() < 3:
            body = {"scenario": scenario.decode()}
            slug = json.decode(caller.call("/api/v1/battles/", "POST", body))["slug"]
            wait_until(Battle.objects.filter(slug=slug, step=1).exists, "the battle to begin")
            orders = {"step": 1, "text": "FIGHT AUTO", "ready": True}
            caller.call(f"/api/v1/battles/{slug}/orders/", "PUT", orders)

    with repeatedly(keep_three_going, rest=0.2):
        wait_until(lambda: Battle.objects.filter(step__gt=1).count() >= 3, "the fighting")
        yield


@contextmanager
def crowds_of_computers(site: Rig, player: User, game: Campaign) -> Iterator[None]:
    """Computers alone would be paced, so the player has a seat in each, and is always ready."""
    with _running_flat_out(site, player, campaigns=3, factions=32):
        yield


@contextmanager
def many_campaigns(site: Rig, player: User, game: Campaign) -> Iterator[None]:
    with _running_flat_out(site, player, campaigns=lobby.MAX_CAMPAIGNS, factions=6):
        yield


@contextmanager
def _running_flat_out(site: Rig, player: User, campaigns: int, factions: int) -> Iterator[None]:
    for number in range(campaigns):
        slug = lobby.create_campaign(player, f"Hog {number}", CampaignOptions(choice_time=0)).slug
        for _ in range(factions - 1):
            lobby.add_seat(player, slug, computer="admiral")
        lobby.start_campaign(player, slug)
    own, caller = Campaign.objects.filter(founder=player), Caller(site, by_token(player))
    awaited = Faction.objects.filter(
        seat__user=player, ready=False, out=False, campaign__phase="orders"
    )

    def run_those_waiting() -> None:
        for slug, turn in awaited.values_list("campaign__slug", "campaign__turn"):
            orders = {"turn": turn, "text": "", "ready": True}
            caller.call(f"/api/v1/campaigns/{slug}/orders/", "PUT", orders)

    with repeatedly(run_those_waiting, rest=0.5):
        wait_until(own.filter(phase="battles").exists, "the first battles", 300)
        yield


@contextmanager
def resent_orders(site: Rig, player: User, game: Campaign) -> Iterator[None]:
    """It is a rival in the very game that is timed."""
    rival = staging.seated()[1]
    token, own = by_token(rival), Campaign.objects.filter(pk__gte=game.pk, turn=game.turn)
    text = game.factions.get(seat__user=rival).order_sets.last().text

    def send() -> None:
        for slug in own.order_by("pk").values_list("slug", flat=True)[:1]:
            orders = {"turn": game.turn, "text": text, "ready": True}
            with suppress(RuntimeError):  # Orders have closed.
                Caller(site, token).call(f"/api/v1/campaigns/{slug}/orders/", "PUT", orders)

    with repeatedly(send, at_once=4):
        yield


@contextmanager
def big_maps(site: Rig, player: User, game: Campaign) -> Iterator[None]:
    """A report for each of six players, each second, with a map of 99 by 99 hexes."""
    position = positions.tenfold(positions.at_peace(positions.position(positions.MID_GAME)))
    big = staging.staged(position, seeding.players(positions.FACTIONS, "mapper"))
    rows = Campaign.objects.filter(pk=big.pk, phase="orders", leased_until=None)
    caller = Caller(site, by_token(big.moderator))

    def run() -> None:
        for turn in rows.filter(forced=False).values_list("turn", flat=True):
            caller.call(
                f"/api/v1/campaigns/{big.slug}/desk/", "POST", {"action": "run", "turn": turn}
            )

    with repeatedly(run, rest=1):
        wait_until(rows.filter(turn__gt=big.turn).exists, "the big turn")
        yield


@contextmanager
def flooding(
    flood: Callable[[Rig, User], None], site: Rig, player: User, game: Campaign
) -> Iterator[None]:
    """The rate limit would soon end a flood of pages or sockets, so new players keep those up."""
    rounds = count()

    def flood_again() -> None:
        is_limited = flood in (floods.pages, floods.sockets)
        flood(site, seeding.players(1, f"flood{next(rounds)}-")[0] if is_limited else player)

    with repeatedly(flood_again):
        yield
