"""Firing towards a sun, and the stars that change it (H8, H15, H17)."""

from rulebook.battle.engine.gunnery import COVER
from rulebook.battle.engine.step import Step
from rulebook.battle.engine.terrain import Terrain, acted, features, terrain
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import (
    CLOCK,
    TOLERANCE,
    Point,
    direction_to,
    distance,
    dot,
    within,
)
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.fire import LOCKING_ON, SHARP_SHOOTING
from rulebook.battle.sequence import LockingOn
from rulebook.battle.terrain.battlezone import BATTLEZONE, EDGES, Site, phenomenon

BINARY, DWARF, HOLE = "binary-star", "white-dwarf", "black-hole"
GLARE_BEYOND, SILHOUETTE_WITHIN = 12, 6
LAST_BRIGHT_ZONE = 3
_COS45 = 0.7071067811865476


@terrain(BINARY)
class BinaryStar(Terrain):
    title = "binary star"
    code = "STAR"
    rule = "H15"
    about = (
        "In the three inner zones, beams fired towards either sun meet one more level of screen"
        " beyond 12 MU, and roll 1s again within 6."
    )
    tangible = False

    def label(self, feature: Feature) -> str:
        return f"binary star, second sun to the {EDGES[feature.pointing]}"


@phenomenon(BINARY)
def lay_binary_star(site: Site) -> None:
    site.add(BINARY, pointing=CLOCK[3 * site.step.roll(4)])


@terrain(DWARF)
class WhiteDwarf(Terrain):
    title = "white dwarf"
    code = "STAR"
    rule = "H17"
    about = "The sun is too dim to help or hinder fire. Flares and radiation still come."
    tangible = False


@phenomenon(DWARF)
def lay_white_dwarf(site: Site) -> None:
    site.add(DWARF)


def _sun_behind(scene: Scene, origin: Point, target: Point) -> Feature | None:
    suns = features(scene, BINARY) + features(scene, BATTLEZONE)
    if not suns or suns[-1].strength > LAST_BRIGHT_ZONE or features(scene, HOLE):
        return None
    bearing = direction_to(origin, target)
    return next((sun for sun in suns if dot(bearing, sun.pointing) >= _COS45 - TOLERANCE), None)


def _sunward(scene: Scene, origin: Point, target: Point) -> bool:
    return _sun_behind(scene, origin, target) is not None and not features(scene, DWARF)


@COVER.add()
def in_the_glare(scene: Scene, ship: Ship, origin: Point) -> bool:
    return not within(distance(origin, ship.at), GLARE_BEYOND) and _sunward(scene, origin, ship.at)


@SHARP_SHOOTING.add()
def silhouetted(scene: Scene, ship: Ship, target: Ship) -> bool:
    near = within(distance(ship.at, target.at), SILHOUETTE_WITHIN)
    return near and _sunward(scene, ship.at, target.at)


@LOCKING_ON.add(LockingOn.AGAINST_THE_SUN)
def remark_on_the_sun(step: Step, ship: Ship, target: Ship) -> bool:
    length = distance(ship.at, target.at)
    sun = _sun_behind(step.battle, ship.at, target.at)
    if sun and (within(length, SILHOUETTE_WITHIN) or not within(length, GLARE_BEYOND)):
        if dwarfs := features(step.battle, DWARF):
            acted(step, dwarfs[0], ship, "fires towards {it}, which is too dim to matter")
        elif length > GLARE_BEYOND:
            acted(step, sun, ship, f"fires into the sun's glare at {target.id}", "H8")
        else:
            acted(step, sun, ship, f"has {target.id} black against the sun", "H8")
    return True
