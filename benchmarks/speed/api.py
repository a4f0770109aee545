"""Requests a second for a faction's view, against a trivial view that checks the same token."""

from concurrent.futures import ThreadPoolExecutor
from statistics import median
from time import perf_counter

from benchmarks.rig import Rig
from benchmarks.speed import positions, staging
from benchmarks.speed.caller import Caller, by_token
from benchmarks.speed.tables import print_table

CONNECTIONS, ROUNDS, SECONDS = 10, 5, 2


def measure(site: Rig) -> None:
    players = staging.seated()
    campaign = staging.replayed(list(positions.history(positions.MID_GAME)), players)
    site.serve()
    tokens = [by_token(player) for player in players]
    callers = [Caller(site, tokens[n % len(tokens)]) for n in range(CONNECTIONS)]
    paths = "/bare/", f"/api/v1/campaigns/{campaign.slug}/view/"
    size = median(len(caller.call(paths[1])) for caller in callers)
    rates = [[_rate(callers, path) for path in paths] for _ in range(ROUNDS)]
    bare, view = map(median, zip(*rates, strict=True))
    headings = "Trivial view, a second", "Faction's view, a second", "Ratio", "View, kB"
    print_table(headings, [(bare, view, view / bare, size / 1000)])


def _rate(callers: list[Caller], path: str) -> float:
    began = perf_counter()

    def keep_calling(caller: Caller) -> int:
        answered = 0
        while perf_counter() < began + SECONDS:
            caller.call(path)
            answered += 1
        return answered

    with ThreadPoolExecutor(len(callers)) as threads:
        return sum(threads.map(keep_calling, callers)) / (perf_counter() - began)
