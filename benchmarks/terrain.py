"""Ships that the computer loses to terrain: `python -m benchmarks.terrain`."""

import argparse
from collections import Counter

from msgspec.structs import replace

from computer.battle import computer_orders
from rulebook.battle.machine import start, step
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.events import Destroyed, Left
from rulebook.battle.model.features import Ground
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.scenario import force_of
from rulebook.battle.views.view import view
from rulebook.dice import KeyedDice
from rulebook.ships.stock import navies, stock_task_force
from rulebook.terms import Place

PLACES: dict[str, tuple[Place, BattleOptions]] = {
    "Compact world": ("world", BattleOptions()),
    "True-scale world": ("world", BattleOptions(planets="true-scale")),
    "True-scale world, vector": ("world", BattleOptions(planets="true-scale", movement="vector")),
    "Belt": ("belt", BattleOptions()),
    "Belt, vector": ("belt", BattleOptions(movement="vector")),
    "Gas giant": ("giant", BattleOptions()),
    "Random phenomena": ("space", BattleOptions(phenomena=True)),
}
HAZARDS = ("WLD", "MOON", "ROCK", "ROG", "HOLE", "GAS")


def losses(engagement: Engagement, dice: KeyedDice) -> Counter[str]:
    """A loss is avoidable if the ship began that turn with thrust, and had not struck."""
    state, _ = start(engagement, dice)
    count = Counter(ships=len(state.ships))
    while state.waiting:
        orders = {tag: computer_orders(view(state, tag)) for tag in state.waiting.sides}
        before, (state, events) = state, step(state, orders, dice)
        for event in events:
            crashed = isinstance(event, Destroyed) and event.source.split("-")[0] in HAZARDS
            if isinstance(event, Destroyed) and crashed:
                ship = before.ship_by_id[event.ship]
                count["avoidable" if ship.thrust and ship.status != "struck" else "adrift"] += 1
            count["sank"] += isinstance(event, Left) and "gas giant" in event.how
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=60, help="battles at each place")
    parser.add_argument("--points", type=int, default=1500)
    given = parser.parse_args()
    fleets = [stock_task_force(each.race, given.points, each.id) for each in navies().values()]
    print("| Place | Ships | Lost under thrust | Lost adrift | Left by the giant's edge |")
    print("|---|---|---|---|---|")
    for name, (place, options) in PLACES.items():
        count = Counter[str]()
        for run in range(given.runs):
            red, blue = fleets[run % len(fleets)], fleets[run // len(fleets) % len(fleets)]
            forces = force_of("RED", red), force_of("BLU", blue)
            engagement = Engagement(forces, "BLU", place, options)
            ground = Ground(habitable=run % 3 > 0, close=run % 2 == 1)
            count += losses(replace(engagement, ground=ground), KeyedDice.from_seed((name, run)))
        share = f"{count['avoidable']} ({count['avoidable'] / count['ships']:.1%})"
        cells = name, count["ships"], share, count["adrift"], count["sank"]
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
