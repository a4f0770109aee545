"""The computer on both sides of a deck assault: `python -m benchmarks.assault`.

It meets itself, the computer of release 0.1.0 and some scripts, at the sizes that campaigns give.
With `--tactics` it meets itself on the stock ship instead, with one tactic denied at a time.
Seeds below 2000, and the decks that they draw, are for tuning. The figures use those from 2000.
"""

import argparse
from collections import Counter
from statistics import fmean, median
from time import process_time

from benchmarks.boarders import release_0_1_0, scripts
from benchmarks.sparring.bouts import mean_of
from computer.advice.odds import wilson_interval
from computer.assault import deck_orders
from computer.assault.trials import Player, Run, play, summary
from rulebook.assault.plans import SHORTEST
from rulebook.assault.state import ROLES, Role, Setup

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
DENIALS: dict[Role, dict[str, Player]] = {
    "attacker": {"catwalk": scripts.without("catwalk"), "walls": scripts.without("walls")},
    "defender": {"catwalk": scripts.grounded, "walls": scripts.without("walls")},
}


def setup_of(size: tuple[int, int], seed: int) -> Setup:
    """A warship has a crew factor for each 20 of its mass, and a square of deck for each 4."""
    if size == STOCK:
        return Setup()
    length = max(SHORTEST, 5 * size[1])
    plan = f"deck {seed - seed % 1000 + seed % DECKS}"
    return Setup(length=length, plan=plan, attackers=size[0], defenders=size[1])


def fight(
    seeds: range,
    size: tuple[int, int] = STOCK,
    attacker: Player = deck_orders,
    defender: Player = deck_orders,
) -> list[Run]:
    sides = {"attacker": attacker, "defender": defender}
    return [
        summary(*play(setup_of(size, seed), seed, lambda view: sides[view.role](view)), seed)
        for seed in seeds
    ]


def wins(runs: list[Run], role: Role) -> list[bool]:
    return [run.winner == role for run in runs]


def share(count: int, runs: int) -> str:
    low, high = wilson_interval(count, runs)
    return f"{100 * count / runs:.0f} ({100 * low:.0f}-{100 * high:.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, help="of each pair at each size (16), or tactic (200)")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--stock-runs", type=int, default=200, help="of the computer with itself")
    parser.add_argument("--tactics", action="store_true", help="compare tactics on the stock ship")
    options = parser.parse_args()
    if any(count is not None and count < 1 for count in (options.runs, options.stock_runs)):
        parser.error("the number of runs must be 1 or more")
    first = options.first_seed
    if options.tactics:
        stock = _compare_tactics(range(first, first + (options.runs or options.stock_runs)))
    else:
        _compare_players(range(first, first + (options.runs or 16)))
        stock = fight(range(first, first + options.stock_runs))
        for (winner, ending), count in Counter((r.winner, r.ending) for r in stock).most_common():
            print(f"Stock scenario, {winner} ({ending}): {share(count, len(stock))}")
    if min(fmean(wins(stock, role)) for role in ROLES) < 0.25:
        raise SystemExit("A side wins less than a quarter of the time.")


def _compare_players(seeds: range) -> None:
    print("The attacker's wins in %, with 95 % Wilson intervals; by size; and processor time.")
    sizes = "".join(f"{f'{a}v{d}':>6}" for a, d in SIZES)
    print(f"{'attacker':10}{'defender':10}{'wins':14}{'by bridge':12}{sizes}    ms")
    for attacker, defender in PAIRS:
        began = process_time()
        results = [fight(seeds, size, PLAYERS[attacker], PLAYERS[defender]) for size in SIZES]
        runs = len(SIZES) * len(seeds)
        each = 1000 * (process_time() - began) / runs
        taken = [sum(wins(row, "attacker")) for row in results]
        bridges = sum(run.ending == "bridge" for row in results for run in row)
        cells = "".join(f"{100 * won / len(seeds):6.0f}" for won in taken)
        totals = f"{share(sum(taken), runs):14}{share(bridges, runs):12}"
        print(f"{attacker:10}{defender:10}{totals}{cells}{each:6.0f}", flush=True)


def _compare_tactics(seeds: range) -> list[Run]:
    """Each denial is fought on the same seeds. Returns the assaults fought with none."""
    began = process_time()
    runs = fight(seeds)
    each, turns = (process_time() - began) / len(runs), median(run.turns for run in runs)
    print(f"{len(runs)} assaults; median {turns:g} turns; {each:.2f} s each")
    for role in ROLES:
        usual = wins(runs, role)
        endings = Counter(run.ending for run in runs if run.winner == role)
        print(f"{role} wins {fmean(usual):.0%} {dict(endings)}")
        print(f"  moves on the catwalk: {fmean(run.catwalk_moves[role] for run in runs):.1f}")
        print(f"  shots at walls: {fmean(run.wall_shots[role] for run in runs):.1f}")
        for name, player in DENIALS[role].items():
            changed = wins(fight(seeds, STOCK, **{role: player}), role)
            gain = mean_of([100 * (new - old) for new, old in zip(changed, usual, strict=True)])
            print(
                f"  without the {name}: {fmean(changed):.0%}, a change of {gain} points", flush=True
            )
    return runs


if __name__ == "__main__":
    main()
