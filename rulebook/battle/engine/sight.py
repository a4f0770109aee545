"""What terrain forbids: lines of fire, and FTL (P5, X9, C29)."""

from rulebook.battle.engine.terrain import TERRAIN, name_of
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import (
    Leg,
    Point,
    distance,
    first_within,
    path_length,
    point_on_path,
    shown,
    within,
)
from rulebook.battle.model.state import Scene
from rulebook.orders.names import Refusal

_LOOK_EVERY = 0.25  # MU along a path


def obstruction(scene: Scene, start: Point, end: Point, ignoring: str = "") -> Feature | None:
    """What blocks fire and scans between two points."""
    for feature in scene.terrain:
        if feature.kind != ignoring and TERRAIN[feature.kind].blocks(feature, start, end):
            return feature
    return None


def body_between(scene: Scene, start: Point, end: Point) -> Feature | None:
    """A solid body in the way, which stops even what clouds and fields do not."""
    for feature in scene.terrain:
        kind = TERRAIN[feature.kind]
        if kind.solid and kind.blocks(feature, start, end):
            return feature
    return None


def first_in_sight(
    scene: Scene, legs: tuple[Leg, ...], point: Point, radius: float
) -> float | None:
    """The share of a path flown when it is first that near a point, with no body between."""
    share = first_within(legs, point, radius)
    if share is None or not body_near(scene, point, radius):
        return share
    length = path_length(legs)
    looks = range(int((1 - share) * length / _LOOK_EVERY) + 2)
    for flown in (min(length, share * length + look * _LOOK_EVERY) for look in looks):
        at = point_on_path(legs, flown)
        if within(distance(at, point), radius) and not body_between(scene, point, at):
            return flown / (length or 1)
    return None


def bar_to_ordnance(scene: Scene, start: Point, end: Point) -> Feature | None:
    """Ordnance cannot be placed beyond a body, and would be wasted beyond a field or rift."""
    for feature in scene.terrain:
        kind = TERRAIN[feature.kind]
        if (kind.solid or kind.stops_missiles) and kind.blocks(feature, start, end):
            return feature
    return None


def require_clear_shot(scene: Scene, start: Point, end: Point) -> None:
    if feature := bar_to_ordnance(scene, start, end):
        raise Refusal(f"{name_of(feature)} lies in the way of a shot at {shown(end)}")


def ftl_ban(scene: Scene, point: Point) -> str | None:
    """Why no ship may power up or jump there."""
    if scene.place == "giant":
        return "FTL drives do not work at a gas giant"
    for feature in scene.terrain:
        ban = TERRAIN[feature.kind].ftl_ban
        if ban and within(feature.shape.gap(point), ban):
            return f"FTL drives do not work within {ban} MU of {name_of(feature)}"
    return None


def body_near(scene: Scene, point: Point, reach: float) -> Feature | None:
    for feature in scene.terrain:
        if TERRAIN[feature.kind].solid and within(feature.shape.gap(point), reach):
            return feature
    return None
