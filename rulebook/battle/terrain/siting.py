"""Keeping ships out of terrain as they deploy (H4)."""

from rulebook.battle.engine.terrain import each_feature
from rulebook.battle.model.geometry import Point
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.deployment import BARRED_GROUND

_CLEARANCE = 0.5


@BARRED_GROUND.add()
def inside_a_feature(scene: Scene, point: Point) -> str | None:
    for feature, kind in each_feature(scene):
        if kind.tangible and feature.shape.gap(point) < kind.reach + _CLEARANCE * kind.solid + 1e-3:
            return f"is {'too near' if kind.solid else 'inside'} {kind.name(feature)}"
    return None
