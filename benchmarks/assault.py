"""The computer on both sides of a deck assault: `python -m benchmarks.assault`.

It meets itself, the computer of release 0.1.0 and some scripts, at the sizes that campaigns give.
Seeds below 2000, and the decks that they draw, are for tuning. The figures use those from 2000.
"""

import argparse
from collections import Counter
from time import process_time

from benchmarks.boarders import release_0_1_0, scripts
from computer.advice.odds import wilson_interval
from computer.assault import deck_orders
from computer.assault.trials import Player, play
from rulebook.assault.plans import SHORTEST
from rulebook.assault.state import Result, Setup

FIRST_SEED = 2000
STOCK = (7, 7)
SIZES = ((2, 1), (2, 2), (3, 2), (5, 4), (7, 4), (11, 7), STOCK)  # groups attacking and defending
DECKS = 10
PLAYERS: dict[str, Player] = {
    "computer": deck_orders,
    "0.1.0": release_0_1_0.deck_orders,
    "rush": scripts.rush,
    "aft": scripts.aft,
    "sit": scripts.sit,
    "meet": scripts.meet,
    "spread": scripts.spread,
    "grounded": scripts.grounded,
}
BOTH = ("0.1.0", "computer")
PAIRS = [
    *((attacker, defender) for defender in (*BOTH, "sit", "meet", "spread") for attacker in BOTH),
    *((attacker, defender) for attacker in ("rush", "aft") for defender in BOTH),
    *((attacker, "grounded") for attacker in ("aft", *BOTH)),
]


def setup_of(size: tuple[int, int], seed: int) -> Setup:
    """A warship has a crew factor for each 20 of its mass, and a square of deck for each 4."""
    if size == STOCK:
        return Setup()
    length = max(SHORTEST, 5 * size[1])
    plan = f"deck {seed - seed % 1000 + seed % DECKS}"
    return Setup(length=length, plan=plan, attackers=size[0], defenders=size[1])


def fight(attacker: str, defender: str, size: tuple[int, int], seed: int) -> Result:
    sides = {"attacker": PLAYERS[attacker], "defender": PLAYERS[defender]}
    state, _ = play(setup_of(size, seed), seed, lambda view: sides[view.role](view))
    assert state.result
    return state.result


def share(count: int, runs: int) -> str:
    low, high = wilson_interval(count, runs)
    return f"{100 * count / runs:.0f} ({100 * low:.0f}-{100 * high:.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=16, help="of each pair at each size")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--stock-runs", type=int, default=200, help="of the computer with itself")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.runs)
    print("The attacker's wins in %, with 95 % Wilson intervals; by size; and processor time.")
    sizes = "".join(f"{f'{a}v{d}':>6}" for a, d in SIZES)
    print(f"{'attacker':10}{'defender':10}{'wins':14}{'by bridge':12}{sizes}    ms")
    for attacker, defender in PAIRS:
        began = process_time()
        results = [[fight(attacker, defender, size, seed) for seed in seeds] for size in SIZES]
        runs = len(SIZES) * len(seeds)
        each = 1000 * (process_time() - began) / runs
        wins = [sum(result.winner == "attacker" for result in row) for row in results]
        bridges = sum(result.ending == "bridge" for row in results for result in row)
        cells = "".join(f"{100 * won / len(seeds):6.0f}" for won in wins)
        totals = f"{share(sum(wins), runs):14}{share(bridges, runs):12}"
        print(f"{attacker:10}{defender:10}{totals}{cells}{each:6.0f}", flush=True)
    _check_the_stock_scenario(range(seeds.start, seeds.start + options.stock_runs))


def _check_the_stock_scenario(seeds: range) -> None:
    endings = Counter(fight("computer", "computer", STOCK, seed) for seed in seeds)
    for result, count in endings.most_common():
        print(f"Stock scenario, {result.winner} ({result.ending}): {share(count, len(seeds))}")
    taken = sum(count for result, count in endings.items() if result.winner == "attacker")
    if not 0.25 <= taken / len(seeds) <= 0.75:
        raise SystemExit("A side wins less than a quarter of the time.")


if __name__ == "__main__":
    main()
