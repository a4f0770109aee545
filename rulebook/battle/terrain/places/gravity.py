"""Being drawn towards worlds, gas giants and black holes (P6, P12, H23)."""

from math import floor

from msgspec.structs import replace

from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import TERRAIN, Terrain, tally
from rulebook.battle.model.events import Displaced
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import TOLERANCE, Leg, Point, along, direction_to, distance
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import EndPhase, Phase, StartPhase
from rulebook.battle.terrain.passage import met_along


class Well(Terrain):
    """Something with a pull, which nothing that falls into it survives."""

    stops_ships = True
    pulls_in: type[Phase] = EndPhase

    def moves(self, ship: Ship) -> bool:
        """Bases keep station."""
        return not (ship.orbit or ship.neutral or ship.design.role == "base")

    def bends_course(self, scene: Scene, ship: Ship) -> bool:
        """Whether its pull is added to the ship's velocity, rather than to its place."""
        return False


def falls(feature: Feature) -> bool:
    return isinstance(TERRAIN[feature.kind], Well)


def _wells(scene: Scene, ship: Ship, phase: type[Phase]) -> list[tuple[Feature, Well]]:
    return [
        (feature, kind)
        for feature in scene.terrain
        if isinstance(kind := TERRAIN[feature.kind], Well)
        and kind.pulls_in == phase
        and kind.moves(ship)
    ]


def _pulled(scene: Scene, ship: Ship, phase: type[Phase]) -> Ship:
    at, bend = ship.at, STILL
    for feature, kind in _wells(scene, ship, phase):
        pull = kind.pull(scene, feature, ship.at)
        if kind.bends_course(scene, ship):
            bend = along(bend, pull, 1)
        else:
            at = along(at, pull, 1)
    if bend == STILL:
        return ship if at == ship.at else replace(ship, at=at)
    velocity = along(bend, ship.course, ship.speed)
    speed = floor(distance(STILL, velocity) + 0.5 + TOLERANCE)
    course = direction_to(STILL, velocity) if speed else ship.course
    return replace(ship, at=at, course=course, speed=speed)


def after_pulls(scene: Scene, ship: Ship) -> Ship:
    """A ship that has moved, as it will be when its next move begins."""
    return _pulled(scene, _pulled(scene, ship, EndPhase), StartPhase)


@during(StartPhase.GRAVITY_PULLS)
@during(EndPhase.GRAVITY_PULLS)
def draw_ships(step: Step) -> None:
    for ship in step.battle.ships_on_table() if step.battle.terrain else ():
        host = step.battle.ship_by_id.get(ship.host or "")
        wells = _wells(step.battle, ship, step.phase)
        if wells and ship.on_table and not (host and not _wells(step.battle, host, step.phase)):
            _draw(step, ship, [feature for feature, _ in wells])


def _draw(step: Step, ship: Ship, wells: list[Feature]) -> None:
    pulled = _pulled(step.battle, ship, step.phase)
    fall = (Leg(ship.at, pulled.at, ship.facing),)
    # The campaign's own worlds stay put, so any pull can draw a ship on to them (H23).
    fixed = [f for f in step.battle.terrain if falls(f) and f.origin == "world"]
    landing: list[Feature] = met_along(ship, fall, wells + fixed)[:1]
    end: Point = pulled.at
    for feature in landing:
        flown = TERRAIN[feature.kind].touched(feature, fall, ship) or 0
        end = along(ship.at, direction_to(ship.at, end), flown)
    for feature in {each.origin: each for each in wells}.values():
        tally(step, feature)
    step.tell(Displaced(ship.id, "is drawn by gravity", ship.at, end, pulled.speed), ship)
    ship.at, ship.course, ship.speed = end, pulled.course, pulled.speed
    for feature in landing:
        TERRAIN[feature.kind].meet(step, feature, ship)
