"""Where the enemy's ships are likely to be, judged from their drives and from what they can see."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from computer.battle.courses import closing_on, pointing
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.flight import Flight, coast, shortlisted
from rulebook.battle.manoeuvres.ftl_exit import CHARGED
from rulebook.battle.model.geometry import Point, distance
from rulebook.battle.model.pieces import Ship

CHANCES = (0.6, 0.25, 0.15)
"""That a captain charges, that he stands off with his bow to the enemy, and that he holds on."""

STAND_OFF = 12


class Pose(NamedTuple):
    at: Point
    facing: int
    may_fire_aft: bool


class Forecast(NamedTuple):
    poses: tuple[Pose, ...]  # after this turn's move, one for each of `CHANCES`
    later: Pose  # a turn after the likeliest

    @property
    def at(self) -> Point:
        return self.poses[0].at

    def distinct(self) -> Iterator[tuple[float, Pose]]:
        """Each different pose, with its whole chance."""
        chances = dict.fromkeys(self.poses, 0.0)
        for chance, pose in zip(CHANCES, self.poses, strict=True):
            chances[pose] += chance
        return ((chance, pose) for pose, chance in chances.items())

    def chance_within(self, radius: float, point: Point) -> float:
        return sum(
            chance
            for chance, pose in zip(CHANCES, self.poses, strict=True)
            if distance(pose.at, point) <= radius
        )


def pose_after(flight: Flight) -> Pose:
    return Pose(flight.end, flight.facing, flight.may_fire_aft)


def certain(ship: Ship) -> Forecast:
    """Of a ship that can be counted on to coast."""
    pose = Pose(ship.coasted(), ship.facing, True)
    return Forecast((pose,) * len(CHANCES), pose._replace(at=ship.coasted(2)))


def forecast(enemy: Ship, friends: list[Ship], armed: bool) -> Forecast:
    """One that has nothing to fight with, or is about to jump, is not expected to come on."""
    free = can(enemy, "thrust") and not enemy.orbit and CHARGED not in enemy.effects
    if not (free and armed and friends):
        return certain(enemy)
    prey, flights = _nearest(enemy.at, friends), shortlisted(enemy)
    soon, after = prey.coasted(), prey.coasted(2)
    charge = max(flights, key=closing_on(soon, after))
    standing_off = closing_on(soon, after, STAND_OFF)
    wary = max(flights, key=lambda each: standing_off(each) + pointing(each, soon) / 4)
    moved = replace(
        enemy, at=charge.end, facing=charge.facing, course=charge.course, speed=charge.speed
    )
    prey = min(friends, key=lambda friend: distance(charge.end, friend.coasted()))
    then = max(shortlisted(moved), key=closing_on(prey.coasted(2), prey.coasted(3)))
    return Forecast(tuple(map(pose_after, (charge, wary, coast(enemy)))), pose_after(then))


def _nearest(point: Point, ships: list[Ship]) -> Ship:
    return min(ships, key=lambda ship: distance(point, ship.coasted()))
