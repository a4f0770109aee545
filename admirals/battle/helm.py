"""Choosing a plot: each of a few dozen legal moves is scored, and the best is flown."""

from collections.abc import Callable
from dataclasses import dataclass

from admirals.battle.appraisal import STEP, STEPS, Appraisal
from admirals.battle.pilotage import Score as Score
from admirals.battle.pilotage import safest
from rulebook.battle.engagement import Stance
from rulebook.battle.flight import MODES, Flight
from rulebook.battle.geometry import (
    CLOCK,
    Point,
    along,
    arc_of,
    clock_to,
    direction_to,
    distance,
    offsets,
)
from rulebook.battle.pieces import Ship
from rulebook.battle.turn import Hook
from rulebook.battle.weapons import nova_cannon, salvo, wave_gun

HAZARDS: Hook[Callable[[Appraisal, Ship], Score | None]] = Hook()
"""Each may give a danger to take off the score of any move, whatever the ship is about."""

RIVALS = 4  # enemy ships weighed for each move
CARRIER_RANGE = 34
MISSILE_RANGE = 20
SPINAL_RANGE = 12
DODGING = 0.5  # the worth of not being where salvos are likely to be aimed
SPINAL = (nova_cannon.TYPE, wave_gun.TYPE)


@dataclass(frozen=True)
class Temper:
    caution: float  # what fire taken weighs against fire given
    cruising_speed: int


TEMPERS: dict[Stance, Temper] = {
    "aggressive": Temper(0.0, 14),
    "balanced": Temper(0.5, 10),
    "cautious": Temper(1.0, 8),
    "evade": Temper(1.0, 8),
}


def best_flight(appraisal: Appraisal, ship: Ship, score: Score, stay: bool = True) -> Flight:
    """With `stay`, the ship keeps off the edges of a fixed table."""
    for hazard in HAZARDS:
        if danger := hazard(appraisal, ship):
            score = _less(score, danger)
    mode, table = MODES[ship.movement], appraisal.view.table
    flights = [mode.fly(ship, plot) for plot in mode.shortlist(ship)]

    def with_edges(flight: Flight) -> float:
        if table is None or not stay:
            return score(flight)
        stopping = flight.speed**2 / (2 * max(1, ship.thrust))
        overrun = -table.margin(along(flight.end, flight.course, stopping + flight.speed / 2))
        return score(flight) - 100 * (not table.holds(flight.end)) - max(0, overrun) / 4

    if appraisal.view.terrain:
        return safest(appraisal, ship, flights, with_edges, stay)
    return max(flights, key=with_edges)


def _less(score: Score, danger: Score) -> Score:
    return lambda flight: score(flight) - danger(flight)


def _onward(flight: Flight) -> Point:
    return along(flight.end, flight.course, flight.speed)


def _pointing(flight: Flight, point: Point) -> float:
    """From 1, with the point dead ahead, to -1."""
    (bow_x, bow_y), (x, y) = CLOCK[flight.facing], direction_to(flight.end, point)
    return bow_x * x + bow_y * y


def _has_spinal_weapon(appraisal: Appraisal, ship: Ship) -> bool:
    return any(getattr(appraisal.view.options, each) and ship.working(each) for each in SPINAL)


def _lined_up(ship: Ship, flight: Flight, quarry: Ship) -> float:
    """The worth of having the quarry dead ahead, now or next turn.

    Facings are 30° apart, so a slow ship also values a spot where it could stop and swing on.
    """

    def in_line(at: Point, facing: int, target: Point) -> bool:
        ahead, aside = offsets(at, CLOCK[facing], target)
        return 6 <= ahead <= 30 and aside <= 1

    soon, later = quarry.coasted(), quarry.coasted(2)
    could_swing = in_line(flight.end, clock_to(flight.end, later), later)
    return (
        in_line(flight.end, flight.facing, soon)
        + in_line(_onward(flight), flight.facing, later)
        + could_swing * (flight.speed <= ship.thrust) / 2
    ) / 2


def closing_on(next_at: Point, after: Point, wanted: float = 0) -> Score:
    """Be that far from something next turn, and still so the turn after."""

    def score(flight: Flight) -> float:
        miss = abs(distance(flight.end, next_at) - wanted)
        later = abs(distance(_onward(flight), after) - wanted)
        return (2 * _pointing(flight, after) - miss - later * 0.7) / 40

    return score


def keeping_station(appraisal: Appraisal, ship: Ship, leader: Ship) -> Score:
    """Hold the present offset from the leader, drawn in to within 5 MU."""
    flight = appraisal.flights.get(leader.id)
    course, speed = (flight.course, flight.speed) if flight else (leader.course, leader.speed)
    bow = CLOCK[flight.facing if flight else leader.facing]
    offset = min(5, distance(leader.at, ship.at))
    station = along(appraisal.next_position(leader), direction_to(leader.at, ship.at), offset)
    after = along(station, course, speed)

    def score(flight: Flight) -> float:
        miss = distance(flight.end, station) + distance(_onward(flight), after)
        return (8 * _pointing(flight, along(flight.end, bow, 1)) - miss) / 20

    return score


def running(appraisal: Appraisal, ship: Ship) -> Score:
    """Open the range, and keep clear of friends, near whom a jump is dangerous (X3)."""
    enemies = appraisal.nearest_enemies(ship.at, RIVALS)
    threats = [(enemy.coasted(), enemy.coasted(2)) for enemy in enemies]
    friends = [appraisal.next_position(f) for f in appraisal.friends if f.id != ship.id]
    friends = sorted(friends, key=lambda point: distance(point, ship.coasted()))[:3]

    def score(flight: Flight) -> float:
        if not threats:
            return 0
        onward = _onward(flight)
        gap = min(distance(flight.end, soon) + distance(onward, later) for soon, later in threats)
        crowding = sum(max(0, 9 - distance(flight.end, friend)) for friend in friends)
        return (gap - 12 * _pointing(flight, threats[0][1]) - crowding) / 40

    return score


def fighting(
    appraisal: Appraisal,
    ship: Ship,
    stance: Stance,
    quarry: Ship,
    wanted: float | None = None,
    insistence: float = 5,
) -> Score:
    """Give more fire than is taken, while working towards the best range from the quarry."""
    temper, guns = TEMPERS[stance], appraisal.guns[ship.id]
    rivals = [
        (enemy, enemy.coasted(), appraisal.guns[enemy.id])
        for enemy in appraisal.nearest_enemies(ship.coasted(), RIVALS)
    ]
    most_given = guns.best[0] or 1
    most_taken = sum(theirs.best[0] for *_, theirs in rivals) or 1
    # A range that was ordered counts for more than the fire to be had at another.
    insistence = 1 if wanted is None else insistence
    wanted = best_range(appraisal, ship, stance, quarry) if wanted is None else wanted
    approach = closing_on(quarry.coasted(), quarry.coasted(2), wanted)
    spinal = _has_spinal_weapon(appraisal, ship)
    expected_at, homing_radius = ship.coasted(), MODES[ship.movement].homing_radius
    under_salvos = any(
        appraisal.launchers[enemy.id] and distance(enemy.at, expected_at) <= salvo.REACH + 3
        for enemy in appraisal.enemies
    )
    gap = distance(ship.at, quarry.at)
    receding = max(0, distance(ship.at, quarry.coasted()) - gap)
    top_speed = min(temper.cruising_speed, 2 * ship.thrust + 3) + receding + max(0, gap - 50) / 8

    def score(flight: Flight) -> float:
        given = taken = 0.0
        for enemy, at, theirs in rivals:
            length = distance(flight.end, at) + 1  # the enemy will not be just where expected
            if length < STEP * STEPS:
                arc = arc_of(flight.end, flight.facing, at, flight.rolled)
                if arc != "A" or flight.may_fire_aft:
                    given = max(given, guns.at(arc, length))
                if (arc := arc_of(at, enemy.facing, flight.end, enemy.rolled)) != "A":
                    taken += theirs.at(arc, length)
        exchange = given / most_given - temper.caution * taken / most_taken
        haste = max(0, flight.speed - top_speed) * 0.08
        if under_salvos and distance(flight.end, expected_at) > homing_radius + 1:
            exchange += DODGING
        if spinal:
            exchange += _lined_up(ship, flight, quarry)
        return exchange + insistence * approach(flight) - haste

    return score


def best_range(appraisal: Appraisal, ship: Ship, stance: Stance, quarry: Ship) -> float:
    ours, theirs = appraisal.guns[ship.id].best, appraisal.guns[quarry.id].best
    if _has_spinal_weapon(appraisal, ship):
        return SPINAL_RANGE
    if stance != "aggressive":
        if appraisal.fighters[ship.id] > max(6, ours[1]):
            return CARRIER_RANGE
        if appraisal.launchers[ship.id] * 3 > ours[1]:
            return MISSILE_RANGE
    if not ours[0]:
        return MISSILE_RANGE
    caution = TEMPERS[stance].caution
    index = max(
        (index for index in range(STEPS) if ours[index]),
        key=lambda i: (ours[i] / ours[0] - caution * theirs[i] / (theirs[0] or 1), i),
    )
    return (index + 1) * STEP - 3


def pick_quarry(appraisal: Appraisal, ship: Ship) -> Ship:
    """The armed enemy nearest to this ship and to its fleet, so that the fleet stays together."""
    fleet = appraisal.friends or [ship]
    centre = sum(f.at[0] for f in fleet) / len(fleet), sum(f.at[1] for f in fleet) / len(fleet)

    def remoteness(enemy: Ship) -> float:
        at = enemy.coasted()
        harmless = enemy.civilian or not appraisal.firepower(enemy)
        return distance(ship.at, at) + distance(centre, at) + 40 * harmless + 2 * enemy.speed

    return min(appraisal.enemies, key=remoteness)
