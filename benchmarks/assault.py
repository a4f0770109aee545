"""The computer on both sides of the stock deck assault: `python -m benchmarks.assault`."""

import argparse
from collections import Counter
from statistics import mean, median
from time import process_time

from msgspec.structs import replace

from computer.assault import deck_orders
from computer.assault.trials import Player, Run, play, summary
from rulebook.assault.state import ROLES, DeckView, Role, Setup
from rulebook.orders.assault import AssaultOrder, GoalOrder


def without(role: Role, tactic: str) -> Player:
    def player(view: DeckView) -> list[AssaultOrder]:
        return [
            replace(order, **{tactic: False})
            if view.role == role and isinstance(order, GoalOrder)
            else order
            for order in deck_orders(view)
        ]

    return player


def fight(count: int, player: Player = deck_orders) -> list[Run]:
    return [summary(*play(Setup(), seed, player), seed) for seed in range(count)]


def share(runs: list[Run], role: Role) -> float:
    return mean(run.winner == role for run in runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--tactics", action="store_true", help="also deny each side each tactic")
    options, began = parser.parse_args(), process_time()
    runs = fight(options.runs)
    each = (process_time() - began) / len(runs)
    print(
        f"{len(runs)} assaults; median {median(r.turns for r in runs):g} turns; {each:.2f} s each"
    )
    for role in ROLES:
        endings = Counter(run.ending for run in runs if run.winner == role)
        print(f"{role} wins {share(runs, role):.0%} {dict(endings)}")
        print(f"  moves on the catwalk: {mean(run.catwalk_moves[role] for run in runs):.1f}")
        print(f"  shots at walls: {mean(run.wall_shots[role] for run in runs):.1f}")
        for tactic in ("catwalk", "walls") if options.tactics else ():
            denied = fight(options.runs, without(role, tactic))
            print(f"  without {tactic} it wins {share(denied, role):.0%}")
    if min(share(runs, role) for role in ROLES) < 0.25:
        raise SystemExit("A side wins less than a quarter of the time.")


if __name__ == "__main__":
    main()
