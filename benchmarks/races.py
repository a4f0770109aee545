"""Win rates for every pair of races, at equal points: `python -m benchmarks.races`."""

import argparse
from collections.abc import Iterator
from itertools import combinations

from computer.advice.odds import wilson_interval
from computer.battle import fight
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.scenario import force_of
from rulebook.dice import KeyedDice
from rulebook.ships.races import RACES
from rulebook.ships.roll import usual_navy
from rulebook.ships.stock import stock_task_force


def wins(race: str, rival: str, points: int, runs: int, seed: str) -> Iterator[bool]:
    """Whether `race` holds the field. The two swap ends, and take their navies in turn."""
    for run in range(runs):
        tags = ("RED", "BLU") if run % 2 else ("BLU", "RED")
        forces = [
            force_of(tag, stock_task_force(each, points, usual_navy(run // 2, each).id))
            for tag, each in zip(tags, (race, rival), strict=True)
        ]
        engagement = Engagement(tuple(sorted(forces, key=lambda force: force.tag)))
        dice = KeyedDice.from_seed(f"{seed}/{race}/{rival}/{points}/{run}")
        yield tags[0] in fight(engagement, dice).outcome.holders


def win_rate(results: list[bool]) -> str:
    low, high = wilson_interval(sum(results), len(results))
    return f"{100 * sum(results) / len(results):.0f} % ({100 * low:.0f}-{100 * high:.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--points", type=int, nargs="+", default=[1500, 2500])
    parser.add_argument("--runs", type=int, default=100, help="battles for each pair and size")
    parser.add_argument("--races", nargs="+", choices=RACES, default=list(RACES))
    parser.add_argument("--against", choices=RACES, help="only the pairs with this race")
    parser.add_argument("--seed", default="0")
    given = parser.parse_args()
    if given.runs < 1:
        parser.error("--runs must be at least 1")
    pairs = [(race, rival) for rival, race in combinations(given.races, 2)]
    if given.against:
        pairs = [(race, given.against) for race in given.races if race != given.against]
    print("| Race | Against | " + " | ".join(f"{points} points" for points in given.points) + " |")
    print("|---" * (2 + len(given.points)) + "|")
    for race, rival in pairs:
        cells = [RACES[race].name, RACES[rival].name]
        for points in given.points:
            cells.append(win_rate(list(wins(race, rival, points, given.runs, given.seed))))
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
