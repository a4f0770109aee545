"""Where the fleet's plan, or a ship's own errand, would have that ship be."""

from typing import NamedTuple

from computer.battle.appraisal import Appraisal
from computer.battle.courses import onward
from computer.battle.formation import is_carrier
from computer.battle.habits import Habit, approach_speed, making_for
from computer.battle.motion import Motion
from computer.battle.wargame import Plan
from rulebook.battle.engine.flight import Flight
from rulebook.battle.model.features import STILL
from rulebook.battle.model.geometry import (
    Point,
    along,
    direction_to,
    distance,
    dot,
    points_between,
    starboard_of,
)
from rulebook.battle.model.pieces import Ship
from rulebook.battle.systems.fire_control import ADFC

FRONTAGE = 6  # of the line, which keeps its ships under one another's area defence
CARRIERS_BEHIND = 4
ELBOW_ROOM = 4  # from its station, beyond which a ship may put on speed to catch up
STRAGGLING = 12  # from it, beyond which a ship steers for it and not with it


class Station(NamedTuple):
    soon: Point  # after this move
    later: Point  # after the next
    facing: int
    speed: float  # the most that it should have

    def miss(self, flight: Flight) -> float:
        """In MU."""
        astray = distance(flight.end, self.soon) + distance(onward(flight), self.later)
        askew = abs(points_between(flight.facing, self.facing))
        return astray + askew

    def overrun(self, flight: Flight, braking: int) -> float:
        """The further MU that it would need to stop in, for any speed that it has too much."""
        excess = max(0.0, flight.speed - self.speed)
        return excess * (1 + (flight.speed + self.speed) / 2 / max(1, braking))


def station_in(appraisal: Appraisal, plan: Plan, ship: Ship) -> Station:
    """In line abreast, so that all come under fire together. Flankers gather at one point."""
    if ward := _ward_of(appraisal, ship):
        flight = appraisal.flights[ward.id]
        station = Station(flight.end, onward(flight), flight.facing, flight.speed)
        return _within_reach(appraisal, ship, ward.at, station)
    now, soon, later = plan.course
    half = 0 if plan.aim == "flank" else FRONTAGE / 2
    ahead = direction_to((now.x, now.y), (plan.enemy.x, plan.enemy.y))
    abeam = starboard_of(ahead)
    aside = dot((ship.at[0] - now.x, ship.at[1] - now.y), abeam)
    offset = along(STILL, abeam, max(-half, min(half, aside)))
    x, y = along(offset, ahead, -CARRIERS_BEHIND if is_carrier(appraisal, ship) else 0)
    station = Station((soon.x + x, soon.y + y), (later.x + x, later.y + y), soon.facing, soon.speed)
    return _within_reach(appraisal, ship, (now.x + x, now.y + y), station)


def _ward_of(appraisal: Appraisal, ship: Ship) -> Ship | None:
    """An area-defence ship stays by a carrier whose move is settled."""
    consorts = appraisal.consorts(ship) if ship.working(ADFC) else []
    settled = (each for each in consorts if each.id in appraisal.flights)
    return next((each for each in settled if is_carrier(appraisal, each)), None)


def _within_reach(appraisal: Appraisal, ship: Ship, place: Point, station: Station) -> Station:
    """A straggler is given the first two moves of its way back, which may begin with a pivot."""
    lag = distance(ship.at, place)
    if lag <= STRAGGLING:
        spare = approach_speed(appraisal.handling(ship), max(0.0, lag - ELBOW_ROOM))
        return station._replace(speed=station.speed + spare)
    moving = Motion(*place, station.soon[0] - place[0], station.soon[1] - place[1], station.facing)
    return _following(appraisal, ship, moving, making_for(0, 0))


def station_alone(appraisal: Appraisal, ship: Ship, quarry: Ship, habit: Habit) -> Station:
    return _following(appraisal, ship, Motion.of(quarry.fix()), habit)


def _following(appraisal: Appraisal, ship: Ship, mark: Motion, habit: Habit) -> Station:
    handling = appraisal.handling(ship)
    soon = habit(handling, Motion.of(ship.fix()), mark)
    later = habit(handling, soon, mark.coasted())
    return Station((soon.x, soon.y), (later.x, later.y), soon.facing, soon.speed)
