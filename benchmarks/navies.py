"""The computer with navies that have odd gaps, or with navy files: `python -m benchmarks.navies`.

Each navy plays an admiral's seat and a cadet's, in a campaign with a stock navy's admiral.
Every other run has fleet caps and lasting damage. It exits with 1 if any order is refused.
"""

import argparse
import sys
import time
import traceback
from typing import NamedTuple

from campaign.simulation import navies_named
from rulebook.errors import BadInput
from rulebook.ships.navy import Navy
from rulebook.ships.roll import navies
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.view import View
from tests.support.navy_trials import Trial
from tests.support.odd_navies import GAPS, odd_navy

_HEADINGS = (
    "Navy | Mode | Refused | Crashed | Fewest ships gained | Fewest systems | Fewest battles"
    " | Most RP unspent | Most fleets waiting | Most ms for orders"
)


class Run(NamedTuple):
    """Each pair is the admiral's figure, and the cadet's."""

    refused: int
    ships: tuple[int, ...]
    systems: tuple[int, ...]  # the most that it held at once
    battles: tuple[int, ...]
    unspent: tuple[int, ...]  # at the end, beyond that turn's income
    waiting: tuple[int, ...]
    milliseconds: float  # of processor time, for one faction's orders in a mean turn


class TimedTrial(Trial):
    spent = 0.0
    sets = 0

    def _orders_of(self, known: View) -> str:
        started = time.process_time()
        orders = super()._orders_of(known)
        self.spent += time.process_time() - started
        self.sets += 1
        return orders


def play(navy: str | Navy, mode: str, turns: int, seed: int) -> Run:
    is_strict = seed % 2 == 1
    options = CampaignOptions(
        mode=mode, max_turns=turns, fleet_caps=is_strict, lasting_damage=is_strict
    )
    rival = list(navies())[seed % len(navies())]
    trial = TimedTrial([navy, navy, rival], options, f"navies/{seed}", cadets=[1])
    summary = trial.run()
    factions = list(trial.state.factions.values())[:2]
    conduct = [trial.conduct[faction.tag] for faction in factions]
    incomes = {row.tag: row.income for row in summary.standings}
    return Run(
        summary.refused_orders,
        tuple(each.ships.total() for each in conduct),
        tuple(each.most_systems for each in conduct),
        tuple(each.battles for each in conduct),
        tuple(max(0, faction.treasury - incomes[faction.tag]) for faction in factions),
        tuple(len(faction.reinforcements) for faction in factions),
        1000 * trial.spent / trial.sets,
    )


def row(runs: list[Run], crashes: int) -> list[object]:
    worst = {"ships": min, "systems": min, "battles": min, "unspent": max, "waiting": max}
    pairs = [
        " / ".join(str(pick(seat)) for seat in zip(*(getattr(r, key) for r in runs), strict=True))
        for key, pick in worst.items()
    ]
    slowest = max((run.milliseconds for run in runs), default=0)
    return [sum(run.refused for run in runs), crashes, *pairs, f"{slowest:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("navies", nargs="*", help="navy files or stock ids, in place of the gaps")
    parser.add_argument("--gaps", nargs="+", choices=list(GAPS), default=list(GAPS))
    parser.add_argument("--modes", nargs="+", default=["resource", "resource-free"])
    parser.add_argument("--seeds", type=int, nargs="+", default=list(range(4)))
    parser.add_argument("--turns", type=int, default=12)
    given = parser.parse_args()
    try:
        named = dict(zip(given.navies, navies_named(given.navies, CampaignOptions()), strict=True))
    except BadInput as error:
        sys.exit(str(error))
    print(f"| {_HEADINGS} |\n{'|---' * (_HEADINGS.count('|') + 1)}|")
    faults = 0
    for name in named or given.gaps:
        for mode in given.modes:
            runs = []
            for seed in given.seeds:
                navy = named.get(name) or odd_navy(name, seed)
                try:
                    runs.append(play(navy, mode, given.turns, seed))
                except Exception:
                    print(f"{name}, {mode}, seed {seed}: {traceback.format_exc()}", file=sys.stderr)
            crashes = len(given.seeds) - len(runs)
            faults += crashes + sum(run.refused for run in runs)
            print(f"| {' | '.join(map(str, [name, mode, *row(runs, crashes)]))} |", flush=True)
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
