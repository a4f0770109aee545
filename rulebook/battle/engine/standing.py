"""Who is still in the fight, and how far from the enemy (C30)."""

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.model.geometry import distance
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import BattleState, Scene
from rulebook.terms import ShipId, Tag


def in_play(ship: Ship) -> bool:
    on_its_way = ship.status in ("undeployed", "inbound", "returning")
    return (ship.active or on_its_way) and can(ship, "fight on")


def fighting_ships(battle: BattleState) -> list[Ship]:
    return [ship for ship in battle.ships if in_play(ship)]


def sides_in_play(battle: BattleState) -> tuple[Tag, ...]:
    present = {ship.side for ship in fighting_ships(battle)}
    return tuple(tag for tag in battle.tags if tag in present)


def able_to_fire(scene: Scene, ship: Ship) -> bool:
    """It has a weapon that it could fire, or fighters to fight for it."""
    if not can(ship, "hold the field"):
        return False
    for fitting in ship.systems:
        kind = KINDS[fitting.type]
        if kind.armament(ship, fitting) and not fitting.hits and kind.allowed(scene.options):
            return True
    return any(group.carrier == ship.id and group.strength for group in scene.groups)


def gaps(battle: BattleState) -> dict[ShipId, float]:
    """How far each ship on the table is from its nearest enemy."""
    result = {}
    for tag in battle.tags:
        if enemies := [enemy.at for enemy in battle.enemies_of(tag) if not enemy.neutral]:
            for ship in battle.ships_of(tag):
                result[ship.id] = min(distance(ship.at, enemy) for enemy in enemies)
    return result
