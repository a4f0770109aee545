"""Firing through dust (X19), and shots that terrain blocks."""

from msgspec.structs import replace

from rulebook.battle.engine.gunnery import COVER, possible_shots
from rulebook.battle.engine.knowledge import targets_for
from rulebook.battle.engine.sight import obstruction
from rulebook.battle.engine.step import Step
from rulebook.battle.engine.terrain import TERRAIN, acted, name_of, tally
from rulebook.battle.model.events import TerrainActed
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import Point, distance
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.fire import LOCKING_ON, TAKING_TURN
from rulebook.battle.sequence import LockingOn, ShipsTurnToFire
from rulebook.battle.terrain.hazards import TRAILING_DUST
from rulebook.orders.battle import Cease


def dust_at(scene: Scene, *points: Point) -> Feature | None:
    for feature in scene.terrain:
        if TERRAIN[feature.kind].dusty and any(map(feature.shape.holds, points)):
            return feature
    return None


@COVER.add()
def veiled(scene: Scene, ship: Ship, origin: Point) -> bool:
    firers = (each for each in scene.ships if each.at == origin and each.active)
    return _trailing(ship, *firers) or dust_at(scene, ship.at, origin) is not None


def _trailing(*ships: Ship) -> bool:
    return any(TRAILING_DUST in ship.effects for ship in ships)


@LOCKING_ON.add(LockingOn.THROUGH_DUST)
def lock_on_through_dust(step: Step, ship: Ship, target: Ship) -> bool:
    cloud = dust_at(step.battle, ship.at, target.at)
    if cloud is None and not _trailing(ship, target):
        return True
    locked = step.roll() >= 4
    verb = "locks" if locked else "fails to lock"
    if cloud:
        acted(step, cloud, ship, f"{verb} on to {target.id} through {{it}}", "X19")
    else:
        step.note(ship, "H6", f"{verb} on to {target.id} through trailing dust")
    return locked


@TAKING_TURN.add(ShipsTurnToFire.BLOCKED_FIRE_IS_REPORTED)
def report_blocked_fire(step: Step, ship: Ship) -> bool:
    """Tell a side why its ship cannot fire at the nearest target that it bears on."""
    battle = step.battle
    if not any(TERRAIN[f.kind].opaque for f in battle.terrain) or step.book.find(ship.id, Cease):
        return False
    hidden = [
        (target, feature)
        for target in targets_for(battle, ship.side)
        if (feature := obstruction(battle, ship.at, target.at))
    ]
    for target, feature in sorted(hidden, key=lambda pair: distance(ship.at, pair[0].at)):
        if possible_shots(replace(battle, terrain=[]), ship, [target]):
            tally(step, feature)
            note = f"cannot fire at {target.id}: {name_of(feature)} is in the way"
            rule = TERRAIN[feature.kind].rule
            step.tell_friends(TerrainActed(feature.id, ship.id, rule, note), ship.side)
            break
    return False
