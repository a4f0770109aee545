"""Changing a ship's course or speed against its plot, as several Splaarg weapons do."""

from math import floor

from msgspec.structs import replace

from rulebook.battle.engine.flight import coast
from rulebook.battle.engine.obstacles import stopped_short
from rulebook.battle.engine.step import Step
from rulebook.battle.model.events import Moved
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import (
    CLOCK,
    TOLERANCE,
    Leg,
    Point,
    along,
    direction_to,
    distance,
    path_length,
    turned,
)
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene

SIDE_SPIN = 2  # the points by which an infraball turns what it hits


def pilot_of(scene: Scene, ship: Ship) -> Ship:
    """The ship whose move this one follows, or itself."""
    return scene.ship_by_id[ship.host] if ship.host else ship


def side_of(at: Point, course: Point, point: Point) -> int:
    """1 if the point lies to starboard of that course, or on it, and -1 if to port."""
    abeam = (point[0] - at[0]) * course[1] - (point[1] - at[1]) * course[0]
    return -1 if abeam < -TOLERANCE else 1


def swung(course: Point, points: int) -> Point:
    """A direction, turned that many points to starboard."""
    sine, cosine = CLOCK[turned(12, points)]
    return along(along((0, 0), course, cosine), (course[1], -course[0]), sine)


def set_velocity(ship: Ship, velocity: Point) -> None:
    """Rounded as a vector move is (B19)."""
    length = distance((0, 0), velocity)
    ship.course = direction_to((0, 0), velocity) if length > TOLERANCE else ship.course
    ship.speed = floor(length + 0.5 + TOLERANCE)


def deflect_ship(step: Step, ship: Ship, index: int, point: Point, owner_at: Point) -> None:
    """It flies what is left of its move in a straight line, and that replaces the move as told."""
    path = step.paths[ship.id]
    broken = path[index]
    legs = (*path[:index], Leg(broken.start, point, broken.facing))
    if ship.on_table:
        heading = direction_to(broken.start, broken.end)
        points = SIDE_SPIN * side_of(point, heading, owner_at)
        ship.course = swung(heading, points)
        ship.facing = turned(broken.facing, points)
        end = along(point, ship.course, path_length(path) - path_length(legs))
        rest = replace(coast(ship), legs=(Leg(point, end, ship.facing),), end=end)
        rest = stopped_short(step.battle, ship, rest)
        ship.at, legs = rest.end, legs + rest.legs
    step.paths[ship.id] = legs
    for event in step.events:
        if isinstance(event, Moved) and event.ship == ship.id:
            event.legs, event.facing = legs, ship.facing


def deflect_rock(rock: Feature, point: Point, owner_at: Point) -> None:
    left = distance(point, rock.shape.centre)
    rock.drift = swung(rock.drift, SIDE_SPIN * side_of(point, rock.drift, owner_at))
    rock.shape = replace(rock.shape, centre=along(point, direction_to(STILL, rock.drift), left))
