"""A drifting belt of asteroids (P13)."""

from itertools import zip_longest

from msgspec.structs import replace

from rulebook.battle.engine.order_rules import Draft, order_rule
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import Terrain, add, announce, features, terrain
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import (
    CLOCK,
    Point,
    along,
    direction_to,
    distance,
    offsets,
    shown,
    starboard_of,
)
from rulebook.battle.model.shapes import Shape, disc
from rulebook.battle.model.state import BattleState, Scene, Table
from rulebook.battle.sequence import DeploymentPhase, EndPhase, SetUpPhase
from rulebook.battle.terrain.hazards import prey
from rulebook.battle.terrain.places.asteroids import ASTEROID, Asteroid
from rulebook.orders.names import Refusal
from rulebook.orders.terrain import PlaceAsteroid
from rulebook.terms import Tag

BELT = "belt"
SPACING = 12
_TRIES = 60
_LANE = 1.0  # how far from a base a rock's line must pass


@terrain(BELT)
class Belt(Terrain):
    """Its shape is the circle inside the square field, and `strength` the number of rocks."""

    title = "asteroid belt"
    code = "BELT"
    rule = "P13"
    about = "Its asteroids all drift alike, and one that leaves comes in again on the other side."
    tangible = False

    def label(self, feature: Feature) -> str:
        speed = distance(STILL, feature.drift)
        return f"belt of {feature.strength} asteroids, drifting {speed:.0f} MU a turn"


def _field(belt: Feature) -> Table:
    return Table(belt.shape.centre, 2 * belt.shape.radius)


def _rocks(scene: Scene) -> list[Feature]:
    return [rock for rock in features(scene, ASTEROID) if rock.origin == BELT]


def _clear(point: Point, others: list[Point]) -> bool:
    return all(distance(point, other) >= SPACING for other in others)


def _scatter(step: Step, belt: Feature, points: list[Point]) -> list[Point]:
    """Fill up the number at random, on a field that grows if they do not fit."""
    misses = 0
    while len(points) < belt.strength:
        # A margin keeps the spacing when one side of the field wraps round to the other.
        side = int(2 * belt.shape.radius) - SPACING
        offset = step.dice.roll(side + 1) - 1 - side / 2, step.dice.roll(side + 1) - 1 - side / 2
        point = along(belt.shape.centre, offset, 1)
        if _clear(point, points):
            points, misses = [*points, point], 0
        elif (misses := misses + 1) == _TRIES:
            belt.shape, misses = replace(belt.shape, radius=belt.shape.radius + SPACING / 2), 0
    return points


@during(SetUpPhase.BELT_IS_LAID_OUT)
def lay_out_belt(step: Step) -> None:
    if step.battle.place == "belt":
        arena, count, speed = step.battle.arena, step.roll() * step.roll(), step.roll()
        drift = along(STILL, CLOCK[step.roll(12)], speed)
        belt = add(step, BELT, BELT, disc(arena.centre, arena.side), drift=drift, strength=count)
        announce(step, belt, f"has {count} asteroids here, drifting {speed} MU a turn")
        for point in _scatter(step, belt, []):
            add(step, ASTEROID, BELT, disc(point, Asteroid.usual_size), drift=drift)


@order_rule(PlaceAsteroid, "asteroid", given_to="side", stages=("deploy",))
def vet_place_asteroid(draft: Draft, tag: Tag, order: PlaceAsteroid) -> None:
    belts = features(draft.view, BELT)
    if not belts:
        raise Refusal("this battle is not in an asteroid belt")
    if not _field(belts[0]).holds(order.point):
        raise Refusal(f"{shown(order.point)} is outside the belt")
    earlier = [each.point for each in draft.book.orders if isinstance(each, PlaceAsteroid)]
    if len(earlier) >= belts[0].strength:
        raise Refusal(f"the belt has only {belts[0].strength} asteroids")
    if not _clear(order.point, earlier):
        raise Refusal(f"{shown(order.point)} is within 12 MU of another of your asteroids")


@during(DeploymentPhase.SIDES_PLACE_ASTEROIDS)
def place_as_wished(step: Step) -> None:
    """Sides take turns, the defender first. The server's rocks give way to theirs."""
    battle = step.battle
    tags = sorted(battle.tags, key=lambda tag: tag != battle.defender)
    wishes = [[o.point for o in battle.sides[t].orders if type(o) is PlaceAsteroid] for t in tags]
    for belt in features(battle, BELT) if any(wishes) else ():
        rocks, points = _rocks(battle), list[Point]()
        offered = [point for each in zip_longest(*wishes) for point in each if point]
        for point in offered + [rock.shape.centre for rock in rocks]:
            if len(points) < belt.strength and _clear(point, points):
                points.append(point)
        for rock, point in zip(rocks, _scatter(step, belt, points), strict=True):
            rock.shape = replace(rock.shape, centre=point)


@during(DeploymentPhase.BELT_FOLLOWS_THE_SHIPS)
@during(EndPhase.BELT_FOLLOWS_THE_SHIPS)
def renew_belt(step: Step) -> None:
    """The field follows the ships, and a rock that has left it comes in opposite."""
    battle = step.battle
    for belt in features(battle, BELT):
        if battle.table is None and step.phase == EndPhase:
            belt.shape = replace(belt.shape, centre=_middle(battle) or belt.shape.centre)
        for rock in _rocks(battle):
            wrapped = _wrapped(rock.shape.centre, belt.shape)
            if wrapped != rock.shape.centre or step.phase == DeploymentPhase:
                rock.shape = replace(rock.shape, centre=_past_bases(battle, wrapped, rock.drift))


def _middle(battle: BattleState) -> Point | None:
    """Of the ships that can be seen, so that the field gives away no cloaked one."""
    points = [ship.at for ship in prey(battle)]
    if not points:
        return None
    xs, ys = [x for x, _ in points], [y for _, y in points]
    # In whole bands, so that the field does not shift with every move.
    return (
        float(round((min(xs) + max(xs)) / 2 / SPACING) * SPACING),
        float(round((min(ys) + max(ys)) / 2 / SPACING) * SPACING),
    )


def _wrapped(point: Point, field: Shape) -> Point:
    side = 2 * field.radius
    x, y = (
        at - side * round((at - mid) / side) for at, mid in zip(point, field.centre, strict=True)
    )
    return x, y


def _past_bases(battle: BattleState, point: Point, drift: Point) -> Point:
    """The point, moved aside until a rock drifting from it would hit no base."""
    heading = direction_to(STILL, drift)
    bases = [ship.at for ship in battle.active_ships() if ship.design.role == "base"]
    while any(
        ahead > -_LANE and aside < _LANE
        for ahead, aside in (offsets(point, heading, b) for b in bases)
    ):
        point = along(point, starboard_of(heading), _LANE)
    return point
