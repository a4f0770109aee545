"""Changing a ship's course or speed against its plot, as several Splaarg weapons do."""

from math import floor

from rulebook.battle.geometry import TOLERANCE, Point, direction_to, distance
from rulebook.battle.pieces import Ship
from rulebook.battle.state import Scene


def pilot_of(scene: Scene, ship: Ship) -> Ship:
    """The ship whose move this one follows, or itself."""
    return scene.ship_by_id[ship.host] if ship.host else ship


def points_between(course: int, wanted: int) -> int:
    """The shorter turn: to starboard, or to port if negative."""
    return (wanted - course + 5) % 12 - 5


def side_of(at: Point, course: Point, point: Point) -> int:
    """1 if the point lies to starboard of that course, or on it, and -1 if to port."""
    abeam = (point[0] - at[0]) * course[1] - (point[1] - at[1]) * course[0]
    return -1 if abeam < -TOLERANCE else 1


def set_velocity(ship: Ship, velocity: Point) -> None:
    """Rounded as a vector move is (B19)."""
    length = distance((0, 0), velocity)
    ship.course = direction_to((0, 0), velocity) if length > TOLERANCE else ship.course
    ship.speed = floor(length + 0.5 + TOLERANCE)
