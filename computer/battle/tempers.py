"""What each stance asks of a fleet's plan, of a ship's helm, and of its nerve.

A margin is the share of its strength that a side has left at the end, less the enemy's.
"""

from typing import NamedTuple

from rulebook.terms import Stance


class Temper(NamedTuple):
    caution: float  # what damage taken weighs against damage given, at the helm
    haste: float  # the margin that it would give to end the battle a turn sooner
    restlessness: float  # the margin that it would give to have a fight, and not a stalemate
    worst_margin: float  # under which it refuses battle
    worth_saving: float  # the share of the fleet that must be spared by that, or it stays
    breaking_odds: float  # under which its side is beaten
    breaking_hull: float  # the share of its hull with which a ship is


_CAUTIOUS = Temper(1.7, 0.0, 0.0, 0.3, 0.1, 0.7, 0.4)
TEMPERS: dict[Stance, Temper] = {
    "aggressive": Temper(1.0, 0.03, 1.0, -1.0, 1.0, 0.0, 0.0),
    "balanced": Temper(1.45, 0.006, 0.0, -0.7, 0.4, 0.35, 0.25),
    "cautious": _CAUTIOUS,
    "evade": _CAUTIOUS,
}
