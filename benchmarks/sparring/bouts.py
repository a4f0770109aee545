"""Series of seeded battles between two commanders, and what came of them."""

import argparse
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from statistics import fmean, stdev
from typing import NamedTuple

from msgspec.structs import replace

from computer.advice.odds import wilson_interval
from computer.battle import computer_orders
from computer.battle.fighting import Player, play_on
from rulebook.battle.aftermath import outcome
from rulebook.battle.machine import start
from rulebook.battle.model.engagement import Engagement, Force, Outcome, Tactics
from rulebook.battle.model.features import Ground
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.scenario import force_of
from rulebook.dice import KeyedDice
from rulebook.ships.design import Design
from rulebook.ships.pricing import npv
from rulebook.ships.stock import navies, stock_task_force
from rulebook.terms import Place, Stance, Tag

SEATS = Tag("RED"), Tag("BLU")
PUBLISHED_SEED = "published"
cadet: Player = partial(computer_orders, level="cadet")


@dataclass(frozen=True)
class Corner:
    ships: Sequence[Design]
    player: Player = computer_orders
    stance: Stance = "balanced"

    def force(self, tag: Tag) -> Force:
        force = force_of(tag, list(self.ships))
        ships = (replace(ship, tactics=Tactics(self.stance)) for ship in force.ships)
        return replace(force, ships=tuple(ships))


class Bout(NamedTuple):
    ours: Corner
    theirs: Corner
    options: BattleOptions
    seed: str
    seat: int
    place: Place = "space"
    ground: Ground = Ground()
    defender: Tag | None = None


class Verdict(NamedTuple):
    """For our corner. A ship is lost unless it holds the field or retreats."""

    won: bool
    beaten: bool
    lost: float  # the share of its points
    destroyed: float  # the share of the enemy's
    turns: int


def stock(navy: str, points: int) -> list[Design]:
    return stock_task_force(navies()[navy].race, points, navy)


def fought(bout: Bout) -> Verdict:
    ours, theirs = SEATS[bout.seat], SEATS[1 - bout.seat]
    corners = {ours: bout.ours, theirs: bout.theirs}
    forces = {tag: corners[tag].force(tag) for tag in SEATS}
    dice = KeyedDice.from_seed(bout.seed)
    setting = bout.defender, bout.place, bout.options, bout.ground
    state, _ = start(Engagement(tuple(forces.values()), *setting), dice)
    end = outcome(play_on(state, dice, lambda view: corners[view.tag].player(view)).state)
    losses = _share_lost(forces[ours], end), _share_lost(forces[theirs], end)
    return Verdict(ours in end.holders, theirs in end.holders, *losses, end.turns)


def _share_lost(force: Force, end: Outcome) -> float:
    kept = {ship.id for ship in end.ships if ship.fate in ("holding", "retreating")}
    lost = sum(npv(ship.design) for ship in force.ships if ship.id not in kept)
    return lost / sum(npv(ship.design) for ship in force.ships)


Series = Callable[[Corner, Corner, str], list[Verdict]]
"""Fights our corner against theirs, under a name that goes into each battle's seed."""


def series_of(given: argparse.Namespace, pool: ProcessPoolExecutor) -> Series:
    """The corners change seats from battle to battle."""
    options = BattleOptions(pace=given.pace, movement=given.movement)

    def series(ours: Corner, theirs: Corner, name: str) -> list[Verdict]:
        seeds = (f"{given.seed}/{name}/{run}" for run in range(given.runs))
        bouts = [Bout(ours, theirs, options, seed, run % 2) for run, seed in enumerate(seeds)]
        return list(pool.map(fought, bouts))

    return series


def series_parser(description: str | None, runs: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--runs", type=_count, default=runs, help="battles for each figure")
    parser.add_argument("--navies", nargs="+", choices=navies(), default=list(navies()))
    parser.add_argument("--pace", choices=("one-step", "two-step"), default="one-step")
    parser.add_argument("--movement", choices=("cinematic", "vector"), default="cinematic")
    parser.add_argument("--seed", default=PUBLISHED_SEED, help="tune on any but the default")
    parser.add_argument("--jobs", type=_count, default=os.cpu_count())
    return parser


def _count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def win_rate(results: Sequence[bool]) -> str:
    low, high = wilson_interval(sum(results), len(results))
    return f"{100 * sum(results) / len(results):.0f} % ({100 * low:.0f}-{100 * high:.0f})"


def mean_of(values: Sequence[float], digits: int = 0) -> str:
    """With the half-width of its 95 % interval."""
    error = 1.96 * stdev(values) / len(values) ** 0.5 if len(values) > 1 else 0
    return f"{fmean(values):.{digits}f} ± {error:.{digits}f}"


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_head(*cells: object) -> None:
    print_row(*cells)
    print("|---" * len(cells) + "|")
