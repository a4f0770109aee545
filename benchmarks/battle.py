"""Time two 2500-point stock task forces fighting to the end: `python -m benchmarks.battle`."""

import argparse
from statistics import fmean
from time import process_time
from typing import get_args

from computer.battle import Level, computer_orders
from rulebook.battle.machine import start, step
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.scenario import force_of
from rulebook.battle.views.view import view
from rulebook.dice import KeyedDice
from rulebook.ships.stock import navies, stock_task_force

POINTS = 2500


def timed_battle(engagement: Engagement, level: Level, seed: int) -> tuple[float, float, int]:
    """Processor seconds in the rules and in the computer's planning, and the turns fought."""
    dice, planning, began = KeyedDice.from_seed(seed), 0.0, process_time()
    state, _ = start(engagement, dice)
    while state.waiting:
        views = [view(state, tag) for tag in state.waiting.sides]
        thinking = process_time()
        orders = {each.tag: computer_orders(each, level) for each in views}
        planning += process_time() - thinking
        state, _ = step(state, orders, dice)
    return process_time() - began - planning, planning, state.turn


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=40)
    battles = parser.parse_args().battles
    forces = tuple(
        force_of(tag, stock_task_force("human", POINTS, navy))
        for tag, navy in zip(("RED", "BLU"), navies(), strict=False)
    )
    print("| Between | Turns | Rules | Planning | Whole battle | Slowest |")
    print("|---" * 6 + "|")
    for level in get_args(Level):
        timed = [timed_battle(Engagement(forces), level, seed) for seed in range(battles)]
        rules, planning, turns = zip(*timed, strict=True)
        whole = [each[0] + each[1] for each in timed]
        seconds = (f"{each:.2f} s" for each in (*map(fmean, (rules, planning, whole)), max(whole)))
        print(f"| {level.title()}s | {fmean(turns):.0f} | {' | '.join(seconds)} |")


if __name__ == "__main__":
    main()
