"""Fighting a matchup many times, with dice of its own, and what that comes to."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import fmean

from msgspec import Struct

from computer.advice.matchups import Matchup
from computer.battle.fighting import play_on
from rulebook.battle.aftermath import outcome
from rulebook.battle.model.pieces import IN_THE_BATTLE
from rulebook.dice import KeyedDice
from rulebook.ships.pricing import npv
from rulebook.terms import ShipId

_Z = 1.96  # of a 95 % interval


class ShipFate(Struct, frozen=True):
    id: ShipId
    name: str
    points: int
    lost: bool
    hull_lost: float  # as a share of its whole hull


class Bout(Struct, frozen=True):
    """One run."""

    won: bool
    turns: int
    own: list[ShipFate]
    enemy: list[ShipFate]


class ShipRisk(Struct, frozen=True):
    id: ShipId
    name: str
    lost: float  # the share of runs in which it is destroyed, taken or stranded
    hull_lost: float  # the mean share of its whole hull that it goes on to lose


class Losses(Struct, frozen=True):
    """Means over the runs."""

    ships: float
    points: float
    of_points: float


class Prospects(Struct, frozen=True):
    runs: int
    win: float  # the share of runs in which you hold the field
    win_low: float  # the ends of its 95 % Wilson interval
    win_high: float
    turns: float
    own: Losses
    enemy: Losses
    ships_lost: list[float]  # the shares of runs in which you lose no ship, one, two and so on
    ships: list[ShipRisk]


def bout(matchup: Matchup, run: int) -> Bout:
    """The dice come from the run's number, so the same knowledge always gets the same answer."""
    dice = KeyedDice.from_seed(("odds", run))
    before = matchup.imagine(dice, run)
    after = play_on(before, dice).state
    result = outcome(after)
    lost = {each.id: each.fate not in ("holding", "retreating") for each in result.ships}
    own, enemy = [], []
    for ship in before.ships:
        if ship.neutral or ship.status not in IN_THE_BATTLE:
            continue
        damage = max(0, ship.hull - after.ship_by_id[ship.id].hull) / max(1, ship.design.hull)
        fate = ShipFate(ship.id, ship.name, npv(ship.design), lost[ship.id], damage)
        if ship.side == matchup.tag:
            own.append(fate)
        elif before.hostile(matchup.tag, ship.side):
            enemy.append(fate)
    return Bout(matchup.tag in result.holders, after.turn, own, enemy)


def prospects(bouts: Sequence[Bout]) -> Prospects:
    runs, wins = len(bouts), sum(each.won for each in bouts)
    toll = Counter(sum(ship.lost for ship in each.own) for each in bouts)
    return Prospects(
        runs,
        wins / runs,
        *wilson_interval(wins, runs),
        turns=fmean(each.turns for each in bouts),
        own=_losses([each.own for each in bouts]),
        enemy=_losses([each.enemy for each in bouts]),
        ships_lost=[toll[count] / runs for count in range(len(bouts[0].own) + 1)],
        ships=[
            ShipRisk(
                fates[0].id,
                fates[0].name,
                fmean(fate.lost for fate in fates),
                fmean(fate.hull_lost for fate in fates),
            )
            for fates in zip(*(each.own for each in bouts), strict=True)
        ],
    )


def wilson_interval(wins: int, runs: int) -> tuple[float, float]:
    middle = wins + _Z**2 / 2
    spread = _Z * sqrt(wins * (runs - wins) / runs + _Z**2 / 4)
    whole = runs + _Z**2
    return max(0.0, (middle - spread) / whole), min(1.0, (middle + spread) / whole)


def _losses(fleets: list[list[ShipFate]]) -> Losses:
    return Losses(
        ships=fmean(sum(ship.lost for ship in fleet) for fleet in fleets),
        points=fmean(sum(ship.points for ship in fleet if ship.lost) for fleet in fleets),
        of_points=fmean(sum(ship.points for ship in fleet) for fleet in fleets),
    )
