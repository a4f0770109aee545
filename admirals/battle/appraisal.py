"""What the computer makes of the ships that it can see."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

from rulebook.battle.book import OrderBook
from rulebook.battle.effects import can
from rulebook.battle.fighters.types import TYPES
from rulebook.battle.flight import Flight
from rulebook.battle.geometry import Point, distance
from rulebook.battle.gunnery import FIRE_CONTROL, ready_weapons, weapon_of
from rulebook.battle.kinds import KINDS, ammunition
from rulebook.battle.pieces import Fitting, Known, Ship
from rulebook.battle.state import View
from rulebook.orders.battle import Launch
from rulebook.ships.design import ARCS, Arc

STEP = 6  # MU between the ranges at which firepower is tabulated
STEPS = 8
SALVO_WORTH = 3.0  # as mean damage a turn, allowing for misses and point defence
FIGHTER_WORTH = 0.5

_GUESSED_MASS = {"escort": 25, "cruiser": 65, "capital": 140, "civilian": 20}

Mount = tuple[str, tuple[Arc, ...], tuple[tuple[str, int | str | bool], ...]]


@dataclass(frozen=True)
class Guns:
    """Mean damage a turn, by arc and then by range."""

    by_arc: dict[Arc, tuple[float, ...]]
    best: tuple[float, ...]  # in whichever arc is strongest

    def at(self, arc: Arc, length: float) -> float:
        index = int(length // STEP)
        return self.by_arc[arc][index] if index < STEPS else 0.0


GUNNERS: dict[str, Callable[[Ship], Guns]] = {}
"""By race, for those whose firepower is not the sum of their mounts'."""


@lru_cache(maxsize=2048)
def _guns(mounts: tuple[Mount, ...]) -> Guns:
    by_arc = {arc: [0.0] * STEPS for arc in ARCS}
    for system_type, arcs, fields in mounts:
        fitting = Fitting("", system_type, arcs, dict(fields))
        weapon = weapon_of(fitting)
        for index in range(min(STEPS, weapon.reach_at_will(fitting) // STEP)):
            damage = weapon.expected(fitting, (index + 1) * STEP, 0)
            for arc in arcs:
                by_arc[arc][index] += damage
    best = tuple(max(row[index] for row in by_arc.values()) for index in range(STEPS))
    return Guns({arc: tuple(row) for arc, row in by_arc.items()}, best)


def guns_of(ship: Ship) -> Guns:
    if ship.known < Known.SYSTEMS:
        return _guns((("beam", ARCS, (("class", 2),)),) * (1 + _mass(ship) // 20))
    if gunner := GUNNERS.get(ship.design.race):
        return gunner(ship)
    weapons = ready_weapons(ship) if ship.working(FIRE_CONTROL) else []
    return _guns(tuple((f.type, f.arcs, tuple(sorted(f.fields.items()))) for f, _ in weapons))


def _mass(ship: Ship) -> int:
    return ship.design.mass or _GUESSED_MASS.get(ship.size, 140)


def boxes(ship: Ship) -> float:
    return ship.hull + sum(ship.armour) if ship.known >= Known.SYSTEMS else _mass(ship) / 3


def launchers(view: View, ship: Ship) -> int:
    """Working weapons that are not aimed by direct fire, and have something left to shoot."""
    aimed = {fitting.name for fitting, _ in ready_weapons(ship)}
    return sum(
        not fitting.hits
        and fitting.name not in aimed
        and (kind := KINDS[fitting.type]).allowed(view.options)
        and kind.armament(ship, fitting)
        for fitting in ship.systems
    )


def disarmed(ship: Ship) -> bool:
    """It has nothing to fight with, even after repairs."""
    return not any(
        KINDS[fitting.type].bands(fitting)
        and not fitting.lasting_hits
        and ammunition(ship, fitting) != 0
        for fitting in ship.systems
    )


class Appraisal:
    """One side's picture of a turn, with the plans that it has made so far."""

    def __init__(self, view: View, book: OrderBook) -> None:
        self.view = view
        self.book = book
        present = [ship for ship in view.active_ships() if can(ship, "fight on")]
        self.enemies = [ship for ship in present if view.hostile(view.tag, ship.side)]
        self.friends = [ship for ship in present if not view.hostile(view.tag, ship.side)]
        self.guns = {ship.id: guns_of(ship) for ship in view.active_ships()}
        self.launchers = {ship.id: launchers(view, ship) for ship in view.active_ships()}
        self.fighters = {ship.id: 0 for ship in view.ships}  # those that can strike at ships
        for group in view.groups:
            if TYPES[group.kind].against_ships is not None and group.ready_on is not None:
                self.fighters[group.carrier] = self.fighters.get(group.carrier, 0) + group.strength
        self.flights: dict[str, Flight] = {}
        theirs = sum(map(self.strength, self.enemies))
        self.odds = sum(map(self.strength, self.friends)) / theirs if theirs else float("inf")

    def firepower(self, ship: Ship) -> float:
        guns = self.guns[ship.id].best
        ordnance = SALVO_WORTH * self.launchers[ship.id] + FIGHTER_WORTH * self.fighters[ship.id]
        return (guns[1] + guns[3]) / 2 + ordnance

    def strength(self, ship: Ship) -> float:
        """Lanchester's measure, so that strengths add up."""
        return sqrt(self.firepower(ship) * boxes(ship))

    def beams_drawn(self, ship: Ship) -> float:
        """The fire that a screen would lessen next turn. Most falls on whoever is nearest."""
        at, total = self.next_position(ship), 0.0
        friends = [self.next_position(friend) for friend in self.friends]
        for enemy in self.enemies:
            length = distance(at, enemy.coasted())
            if fire := self.guns[enemy.id].at("F", length):
                beams = [kind.is_beam for _, kind in ready_weapons(enemy)] or [True]
                nearer = sum(distance(friend, enemy.coasted()) < length for friend in friends)
                total += fire * sum(beams) / len(beams) / 2 ** (nearer + 1)
        return total

    def launching(self, ship: Ship) -> bool:
        groups = (group.id for group in self.view.groups if group.carrier == ship.id)
        return any(self.book.find(group, Launch) for group in groups)

    def next_position(self, ship: Ship) -> Point:
        flight = self.flights.get(ship.id)
        return flight.end if flight else ship.coasted()

    def nearest_enemies(self, point: Point, count: int) -> list[Ship]:
        return sorted(self.enemies, key=lambda enemy: distance(point, enemy.coasted()))[:count]
