"""What these benchmarks share: their arguments, the ways to settle a battle, and a pool.

Seeds that begin with "tune" were used in tuning the admiral. Report on any others.
"""

import argparse
import math
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Literal, TypeVar, get_args

from campaign.simulation import Simulation
from computer.advice.odds import wilson_interval
from computer.battle import computer_orders
from computer.battle.fighting import Record, play_on
from rulebook.battle.aftermath import outcome
from rulebook.battle.machine import start
from rulebook.battle.model.engagement import Engagement, Fate, Force, Outcome, ShipOutcome
from rulebook.dice import Dice
from rulebook.ships.classes import size_group
from rulebook.ships.pricing import points_with_fighters
from rulebook.strategy.founding import Founder
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.turn import BattlesFought

Battles = Literal["admiral", "cadet", "points"]
"""Who fights both sides of each battle. By "points" none is fought, which is only for tuning."""

Job = TypeVar("Job")
Result = TypeVar("Result")

_LUCK = 0.1  # the spread of a force's worth on the day


class War(Simulation):
    def __init__(
        self,
        founders: Sequence[Founder],
        options: CampaignOptions,
        seed: str,
        battles: Battles,
        cadets: Sequence[str] = (),
    ) -> None:
        super().__init__(founders, options, seed, cadets=cadets)
        self._battles, self._luck = battles, Random(seed)

    def _fight(self, engagement: Engagement, dice: Dice) -> Record:
        if self._battles == "admiral":
            return super()._fight(engagement, dice)
        played = play_on(start(engagement, dice)[0], dice, partial(computer_orders, level="cadet"))
        return Record(played.state, played.events, played.inputs, outcome(played.state))

    def _outcomes(self) -> BattlesFought:
        if self._battles != "points":
            return super()._outcomes()
        outcomes = {}
        for battle in self._battles_that_end():
            engagement = max(
                battle.engagements().values(), key=lambda e: sum(map(_points, e.forces))
            )
            outcomes[battle.key] = _by_points(engagement, self._luck)
        self.battles += len(outcomes)
        return BattlesFought(outcomes)


def _points(force: Force) -> int:
    fighting = (ship.design for ship in force.ships if size_group(ship.design) != "civilian")
    return 1 + sum(map(points_with_fighters, fighting))


def _by_points(engagement: Engagement, luck: Random) -> Outcome:
    """Roughly as admirals' battles go: the winner loses little, and a hopeless side flees."""
    worth = {f.tag: _points(f) * math.exp(luck.gauss(0, _LUCK)) for f in engagement.forces}
    winner = max(engagement.forces, key=lambda force: worth[force.tag])
    holders = (winner.tag, *winner.allies)
    odds = worth[winner.tag] / max(worth[tag] for tag in worth if tag not in holders)
    ships = []
    for force in engagement.forces:
        holds = force.tag in holders
        risk = 0.25 / odds**3 if holds else 0.85 if odds < 2 else 0.35
        for ship in force.ships:
            safe: Fate = "holding" if holds else "retreating" if ship.design.ftl else "destroyed"
            fate: Fate = "destroyed" if luck.random() < risk else safe
            ships.append(ShipOutcome(ship.id, fate, ship.condition))
    return Outcome(holders, 5, tuple(ships))


def arguments(description: str | None, runs: int, battles: Battles) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--runs", type=int, default=runs, help="campaigns for each row")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--battles", choices=get_args(Battles), default=battles)
    parser.add_argument("--processes", type=int, help="by default, one for each core")
    return parser


def played(
    play: Callable[[Job], Result], jobs: Iterable[Job], processes: int | None
) -> list[Result]:
    with ProcessPoolExecutor(processes) as pool:
        return list(pool.map(play, jobs))


def share(count: int, runs: int) -> str:
    """With its 95 % Wilson interval."""
    low, high = wilson_interval(count, runs)
    return f"{count} of {runs}, {count / runs:.0%} ({low:.0%} to {high:.0%})"
