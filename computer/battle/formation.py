"""The parts that ships play in a fleet: which are to be protected, and from whom."""

from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score, onward, pointing
from computer.battle.guns import is_noncombatant
from rulebook.battle.engine.flight import Flight
from rulebook.battle.model.geometry import (
    CLOCK,
    along,
    direction_to,
    distance,
)
from rulebook.battle.model.pieces import Ship

MENACE = 30  # from an auxiliary, within which an enemy is dealt with first


def is_carrier(appraisal: Appraisal, ship: Ship) -> bool:
    """Its fighters count for more than its guns."""
    return appraisal.fighters[ship.id] > max(6, appraisal.guns[ship.id].best[1])


def is_ward(appraisal: Appraisal, ship: Ship) -> bool:
    return is_noncombatant(ship) or is_carrier(appraisal, ship)


def menaces(appraisal: Appraisal, enemy: Ship) -> bool:
    near = any(distance(enemy.coasted(), each.at) <= MENACE for each in appraisal.auxiliaries)
    return near and not enemy.civilian and appraisal.firepower(enemy) > 0


def pick_quarry(appraisal: Appraisal, ship: Ship) -> Ship:
    """An armed enemy that menaces an auxiliary, or else the nearest to this ship and its fleet."""
    fleet = appraisal.friends or [ship]
    centre = sum(f.at[0] for f in fleet) / len(fleet), sum(f.at[1] for f in fleet) / len(fleet)

    def remoteness(enemy: Ship) -> float:
        at = appraisal.coasting[enemy.id]
        harmless = enemy.civilian or not appraisal.firepower(enemy)
        gap = distance(ship.at, at) + distance(centre, at) + 2 * enemy.speed
        return gap + 40 * (harmless - menaces(appraisal, enemy))

    return min(appraisal.enemies, key=remoteness)


def keeping_station(appraisal: Appraisal, ship: Ship, leader: Ship) -> Score:
    """Hold the present offset from the leader, drawn in to within 5 MU."""
    flight = appraisal.flights.get(leader.id)
    course, speed = (flight.course, flight.speed) if flight else (leader.course, leader.speed)
    bow = CLOCK[flight.facing if flight else leader.facing]
    offset = min(5, distance(leader.at, ship.at))
    station = along(appraisal.next_position(leader), direction_to(leader.at, ship.at), offset)
    after = along(station, course, speed)

    def score(flight: Flight) -> float:
        miss = distance(flight.end, station) + distance(onward(flight), after)
        return (8 * pointing(flight, along(flight.end, bow, 1)) - miss) / 20

    return score
