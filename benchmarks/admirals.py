"""The admiral against the cadet, and against itself: `python -m benchmarks.admirals`."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks.races import win_rate
from computer.battle import Level, computer_orders
from computer.battle.fighting import play_on
from rulebook.battle.machine import start
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.model.state import BattleState
from rulebook.battle.scenario import force_of
from rulebook.dice import KeyedDice
from rulebook.ships.stock import navies, stock_task_force

SEATS = ("RED", "BLU")


@dataclass(frozen=True)
class Match:
    """An admiral in one seat, with that share of the points, against a rival in the other."""

    seat: str
    rival: Level
    share: float = 1.0


MATCHES = {
    "First seat, against the cadet": Match("RED", "cadet"),
    "Second seat, against the cadet": Match("BLU", "cadet"),
    "15 % fewer points, against the cadet": Match("RED", "cadet", 0.85),
    "First seat, against itself": Match("RED", "admiral"),
}


def fought(match: Match, navy: str, points: int, options: BattleOptions, seed: str) -> BattleState:
    """Both sides draw on the one navy, so that only the commanders and the points differ."""
    race, dice = navies()[navy].race, KeyedDice.from_seed(seed)
    budgets = {tag: round(points * match.share) if tag == match.seat else points for tag in SEATS}
    forces = tuple(force_of(tag, stock_task_force(race, budgets[tag], navy)) for tag in SEATS)
    state, _ = start(Engagement(forces, options=options), dice)
    return play_on(
        state, dice, lambda v: computer_orders(v, "admiral" if v.tag == match.seat else match.rival)
    ).state


def wins(name: str, navy: str, given: argparse.Namespace) -> Iterator[bool]:
    match, options = MATCHES[name], BattleOptions(pace=given.pace, movement=given.movement)
    for points in given.points:
        for run in range(given.runs):
            seed = f"{given.seed}/{name}/{navy}/{points}/{run}"
            result = fought(match, navy, points, options, seed).result
            yield result is not None and match.seat in result.holders


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, nargs="+", default=[1000, 1500, 2500])
    parser.add_argument("--runs", type=int, default=10, help="for each match, navy and size")
    parser.add_argument("--pace", choices=("one-step", "two-step"), default="one-step")
    parser.add_argument("--movement", choices=("cinematic", "vector"), default="cinematic")
    parser.add_argument("--seed", default="0")
    given = parser.parse_args()
    if given.runs < 1:
        parser.error("--runs must be at least 1")
    print(f"| The admiral | All | {' | '.join(navy.title() for navy in navies())} |")
    print("|---" * (2 + len(navies())) + "|")
    for name in MATCHES:
        by_navy = [list(wins(name, navy, given)) for navy in navies()]
        overall = win_rate([won for each in by_navy for won in each])
        cells = [f"{sum(each)}/{len(each)}" for each in by_navy]
        print(f"| {name} | {overall} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
