"""Moves that take more than a plot, and how each is weighed against the best that does not."""

from collections.abc import Callable, Iterable
from statistics import fmean
from typing import NamedTuple

from computer.battle.appraisal import Appraisal
from computer.battle.morale import unarmed
from computer.battle.pilotage import SHIP_WORTH, Pilot
from computer.battle.survival import beams_stopped, chance_of_escape, chance_of_getting_home
from rulebook.battle.engine.flight import Flight
from rulebook.battle.model.geometry import Point
from rulebook.battle.model.pieces import Ship
from rulebook.orders.battle import BattleOrder, Form, Jump, Pursue

COMMITMENT = 0.25  # what a manoeuvre must gain, if it takes a turn to undo


class Manoeuvre(NamedTuple):
    flight: Flight
    orders: tuple[BattleOrder, ...] = ()  # besides any plot
    plot: str | None = None
    outcomes: tuple[Flight, ...] = ()  # equally likely, if the ship is not left as it flies
    loss: float = 0  # the share of the ship that it may expect to lose by the manoeuvre itself
    toll: float = 0  # off its score
    refuge: tuple[Point, ...] = ()  # where it would be on later turns, staying at the last
    screen: int = 0  # the level that it would share
    ferry: Ship | None = None  # that would take it through a jump


Offer = Callable[[Pilot, Flight], Iterable[Manoeuvre]]
"""Gives the manoeuvres of one kind that are open to a ship, from its best ordinary move."""


def is_free_agent(appraisal: Appraisal, ship: Ship) -> bool:
    """No order ties it to another ship, or to a jump that it could not make from a haven."""
    orders = appraisal.book.given_to(ship.id)
    return appraisal.skilled and not any(isinstance(o, Form | Pursue | Jump) for o in orders)


def seeks_safety(pilot: Pilot) -> bool:
    """It has given up the fight, or has nothing to fight with."""
    appraisal, ship = pilot.appraisal, pilot.ship
    return is_free_agent(appraisal, ship) and (not pilot.staying or unarmed(appraisal, ship))


def best_manoeuvre(pilot: Pilot, usual: Manoeuvre, others: list[Manoeuvre]) -> Manoeuvre:
    """By the ship's own score, plus the worth of what would be left of it. A tie goes to `usual`.

    Hazards cost the most to work out, so they are counted only for a move that could still win.
    """
    if not others:
        return usual
    scales = _Scales(pilot)
    best, most = usual, scales.worth(usual, scales.risk(usual))
    hopes = [(scales.worth(each, 0), each) for each in others]
    for hope, each in sorted(hopes, key=lambda pair: -pair[0]):
        if hope <= most:
            break
        if (worth := scales.worth(each, scales.risk(each))) > most:
            best, most = each, worth
    return best


class _Scales:
    def __init__(self, pilot: Pilot) -> None:
        self.pilot, self.seeks_safety = pilot, seeks_safety(pilot)
        self._prospects: dict[object, tuple[float, float]] = {}

    def worth(self, move: Manoeuvre, risk: float) -> float:
        prospects = [self._prospect(move, each) for each in move.outcomes or (move.flight,)]
        merit, kept = map(fmean, zip(*prospects, strict=True))
        return merit - move.toll + SHIP_WORTH * kept * (1 - move.loss) * (1 - risk)

    def risk(self, move: Manoeuvre) -> float:
        """A ship that ends in orbit need not fly on, so only this turn's dangers count."""
        lookout, outcomes = self.pilot.lookout, move.outcomes or (move.flight,)
        if outcomes[0].orbit:
            return lookout.risk(move.flight, 1)
        return fmean(lookout.risk(move.flight, left=each) for each in outcomes)

    def _prospect(self, move: Manoeuvre, flight: Flight) -> tuple[float, float]:
        """The score of ending the move so, and the chance of living through the battle."""
        key = flight, move.refuge, move.screen, move.ferry and move.ferry.id
        if key not in self._prospects:
            self._prospects[key] = self._work_out(move, flight)
        return self._prospects[key]

    def _work_out(self, move: Manoeuvre, flight: Flight) -> tuple[float, float]:
        appraisal, ship, merit = self.pilot.appraisal, self.pilot.ship, self.pilot.merit(flight)
        if self.seeks_safety:
            carrier = move.ferry or ship
            escape = chance_of_escape(appraisal, carrier, flight, move.refuge, move.screen)
            return merit, escape * chance_of_getting_home(appraisal, carrier)
        # A fighting ship's score counts the fire that it takes, but past its own screens only.
        if move.screen:
            stopped = beams_stopped(move.screen) - beams_stopped(appraisal.screens[ship.id])
            merit += stopped * appraisal.beams_drawn(ship) / max(1, appraisal.guns[ship.id].best[0])
        return merit, 1
