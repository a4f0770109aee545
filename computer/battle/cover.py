"""Terrain as cover: the fire that it blocks, and a fleet's way round it."""

from math import sqrt

from computer.battle import habits
from computer.battle.habits import Habit
from computer.battle.motion import Motion
from rulebook.battle.engine.terrain import TERRAIN
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import Point, along, direction_to, distance, dot, starboard_of
from rulebook.battle.model.state import View
from rulebook.battle.terrain.places.gravity import falls
from rulebook.battle.terrain.places.worlds import surface_gravity

BERTH = 4  # MU that a fleet gives a body, so that gravity has some turns to act
IN_THE_CLEAR = 1.5  # MU from a body, beyond which a line of fire serves a whole fleet
PULL_TO_SPARE = 4  # the thrust that a fleet wants for each point of a world's pull
SMALLEST, LARGEST = 0.5, 15  # radii: less seldom hides a ship, and more has no way round
EITHER_WAY = (0.6, 0.8)  # the side that fleets take, if neither is the nearer


def cover_in(view: View) -> list[Feature]:
    return [f for f in view.terrain if TERRAIN[f.kind].opaque and f.shape.radius >= SMALLEST]


def masks(cover: Feature, start: Point, end: Point, margin: float = 0) -> bool:
    """Whether it blocks fire, with a margin if it is solid. The helm's innermost loop asks this."""
    (x, y), radius, kind = cover.shape.centre, cover.shape.radius + margin, TERRAIN[cover.kind]
    x, y, run_x, run_y = x - start[0], y - start[1], end[0] - start[0], end[1] - start[1]
    square, aside = run_x * run_x + run_y * run_y, x * run_y - y * run_x
    if aside * aside >= radius * radius * square:
        return False
    return 0 < x * run_x + y * run_y < square if kind.solid else kind.blocks(cover, start, end)


def masked(cover: list[Feature], start: Point, end: Point) -> bool:
    return any(masks(each, start, end) for each in cover)


def is_firing_position(view: View, at: Point, mark: Point) -> bool:
    """It is well inside the table, clear of all cover, and in sight of the mark."""
    return (not view.table or view.table.margin(at) > BERTH) and not any(
        each.shape.gap(at) < BERTH or masks(each, at, mark, IN_THE_CLEAR) for each in cover_in(view)
    )


def way_round(view: View, fleet: Motion, thrust: int, enemy: Motion) -> Habit | None:
    """If cover hides the enemy, it goes round the nearer limb.

    An enemy that does the same picks the same limb, so the two do not circle after each other.
    """
    start, end = (fleet.x, fleet.y), (enemy.x, enemy.y)
    between = [
        each
        for each in cover_in(view)
        if each.shape.radius <= LARGEST and masks(each, start, end, IN_THE_CLEAR)
        if TERRAIN[each.kind].solid or not each.shape.holds(end)
    ]
    if not (between and thrust):
        return None
    body = max(between, key=lambda each: each.shape.radius)
    centre, abeam = body.shape.centre, starboard_of(direction_to(start, end))
    side = dot(abeam, direction_to(centre, start)) * distance(centre, start)
    side = side if abs(side) > 0.5 else dot(abeam, EITHER_WAY)
    out, length = _safe_radius(view, body, thrust), distance(start, centre)
    # It flies the tangent, since the straight way to the limb would cut inside that radius.
    inward, sine = direction_to(start, centre), out / max(out, length)
    way = length * sqrt(1 - sine * sine) + out
    limb = along(start, inward, way * sqrt(1 - sine * sine))
    limb = along(limb, starboard_of(inward), way * sine * (1 if side > 0 else -1))
    place, habit = Motion(*limb, 0.0, 0.0, enemy.facing), habits.making_for(0, 0)
    return lambda ship, now, foe: habit(ship, now, place)


def _safe_radius(view: View, body: Feature, thrust: int) -> float:
    radius = body.shape.radius
    gravity = surface_gravity(body) if falls(body) and view.options.planets == "true-scale" else 0
    return max(radius + BERTH, radius * sqrt(PULL_TO_SPARE * gravity / thrust))
