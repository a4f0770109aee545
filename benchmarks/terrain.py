"""How the admiral fares among terrain: `python -m benchmarks.terrain`."""

import argparse
from collections import Counter

from benchmarks.sparring.bouts import (
    PUBLISHED_SEED,
    SEATS,
    Bout,
    Corner,
    cadet,
    fought,
    print_head,
    print_row,
    stock,
    win_rate,
)
from computer.battle import computer_orders
from rulebook.battle.machine import start, step
from rulebook.battle.model.book import subject_of
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.events import Destroyed, Left
from rulebook.battle.model.features import Ground
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.scenario import force_of
from rulebook.battle.views.view import view
from rulebook.dice import KeyedDice
from rulebook.orders.battle import Dock
from rulebook.orders.terrain import Aerobrake, EnterOrbit, Land, Slingshot, Swing
from rulebook.ships.stock import navies
from rulebook.terms import Place

PLACES: dict[str, tuple[Place, BattleOptions]] = {
    "Compact world": ("world", BattleOptions()),
    "True-scale world": ("world", BattleOptions(planets="true-scale")),
    "True-scale world, vector": ("world", BattleOptions(planets="true-scale", movement="vector")),
    "Belt": ("belt", BattleOptions(slingshot=True)),
    "Belt, vector": ("belt", BattleOptions(slingshot=True, movement="vector")),
    "Gas giant": ("giant", BattleOptions()),
    "Random phenomena": ("space", BattleOptions(phenomena=True)),
}
HAZARDS = ("WLD", "MOON", "ROCK", "ROG", "HOLE", "GAS")
MANOEUVRES = (EnterOrbit, Land, Aerobrake, Slingshot, Swing, Dock)
DEFENDER = SEATS[1]


def tally(engagement: Engagement, dice: KeyedDice) -> Counter[str]:
    """A loss is avoidable if the ship began that turn with thrust, and had not struck."""
    state, _ = start(engagement, dice)
    count, flown = Counter(ships=len(state.ships)), set[tuple[str, str]]()
    while state.waiting:
        orders = {tag: computer_orders(view(state, tag)) for tag in state.waiting.sides}
        given = (each for side in orders.values() for each in side if isinstance(each, MANOEUVRES))
        flown |= {(each.verb(), subject_of(each)) for each in given}
        before, (state, events) = state, step(state, orders, dice)
        for event in events:
            crashed = isinstance(event, Destroyed) and event.source.split("-")[0] in HAZARDS
            if isinstance(event, Destroyed) and crashed:
                ship = before.ship_by_id[event.ship]
                count["avoidable" if ship.thrust and ship.status != "struck" else "adrift"] += 1
            count["sank"] += isinstance(event, Left) and "gas giant" in event.how
    count["stalemates"] += bool(state.result and state.result.ending == "stalemate")
    return count + Counter(verb for verb, _ in flown)


def report(name: str, given: argparse.Namespace) -> None:
    """Admirals of mixed navies fight each other, and then each navy's admiral its own cadet."""
    place, options = PLACES[name]
    fleets = [stock(navy, given.points) for navy in navies()]
    count, wins = Counter[str](), []
    for run in range(given.runs):
        rounds, index = divmod(run, len(fleets))
        red, blue = fleets[index], fleets[(index + rounds + 1) % len(fleets)]
        ground = Ground(habitable=run % 3 > 0, close=(run + rounds) % 2 == 1)
        forces, seed = tuple(map(force_of, SEATS, (red, blue))), f"{given.seed}/{name}/{run}"
        engagement = Engagement(forces, DEFENDER, place, options, ground)
        count += tally(engagement, KeyedDice.from_seed(seed))
        corners, seat = (Corner(red), Corner(red, cadet)), run // 2 % 2
        wins.append(fought(Bout(*corners, options, seed, seat, place, ground, DEFENDER)).won)
    avoidable = f"{count['avoidable']} ({count['avoidable'] / count['ships']:.1%})"
    verbs = (each.verb() for each in MANOEUVRES)
    flown = ", ".join(f"{verb} {count[verb]}" for verb in verbs if count[verb])
    losses = count["ships"], avoidable, count["adrift"], count["sank"]
    print_row(name, *losses, count["stalemates"], flown or "none", win_rate(wins))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=60, help="battles for each figure")
    parser.add_argument("--points", type=int, default=1500)
    parser.add_argument("--places", nargs="+", choices=PLACES, default=list(PLACES))
    parser.add_argument("--seed", default=PUBLISHED_SEED, help="tune on any but the default")
    given = parser.parse_args()
    losses = "Ships", "Lost under thrust", "Lost adrift", "Left by the giant's edge"
    print_head("Place", *losses, "Stalemates", "Ships that manoeuvred", "Beats the cadet")
    for name in given.places:
        report(name, given)


if __name__ == "__main__":
    main()
