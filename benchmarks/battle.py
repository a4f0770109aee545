"""Time two 2500-point stock task forces fighting to the end: `python -m benchmarks.battle`."""

import argparse
from statistics import median
from time import process_time

from admirals.battle import computer_orders
from rulebook.battle.engagement import Engagement
from rulebook.battle.machine import start, step
from rulebook.battle.scenario import force_of
from rulebook.battle.view import view
from rulebook.dice import KeyedDice
from rulebook.ships.stock import navies, stock_task_force

POINTS = 2500


def timed_battle(engagement: Engagement, seed: int) -> tuple[float, float, int]:
    """Processor seconds in the rules and in the computer's planning, and the turns fought."""
    dice, planning, began = KeyedDice.from_seed(seed), 0.0, process_time()
    state, _ = start(engagement, dice)
    while state.waiting:
        views = [view(state, tag) for tag in state.waiting.sides]
        thinking = process_time()
        orders = {each.tag: computer_orders(each) for each in views}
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
    rules, planning, turns = zip(
        *(timed_battle(Engagement(forces), seed) for seed in range(battles)), strict=True
    )
    ships = sum(len(force.ships) for force in forces)
    print(f"{battles} battles of {ships} ships; median {median(turns):g} turns, most {max(turns)}")
    for name, seconds in (("rules", rules), ("planning", planning)):
        print(f"{name}: median {median(seconds):.3f} s, slowest {max(seconds):.3f} s")


if __name__ == "__main__":
    main()
