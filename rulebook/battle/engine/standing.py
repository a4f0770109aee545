"""Who is still in the fight, and who would hold the field (C30, X7)."""

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.model.geometry import distance
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import BattleState, Scene
from rulebook.ships.pricing import npv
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
        if kind.allowed(scene.options) and not fitting.hits and kind.armament(ship, fitting):
            return True
    return any(group.carrier == ship.id and group.strength for group in scene.groups)


def claims(battle: BattleState) -> dict[tuple[Tag, ...], tuple[bool, int]]:
    """Each band of allies that could hold the field, with its claim.

    Any warship outranks civilians. After that the points of ships able to fire count.
    """
    tags = sides_in_play(battle)
    present = [ship for ship in fighting_ships(battle) if ship.active]
    result = {}
    for tag in tags:
        band = [tag]
        for other in tags:
            if other != tag and not any(battle.hostile(other, member) for member in band):
                band.append(other)
        ships = [ship for ship in present if ship.side in band]
        result[tuple(each for each in tags if each in band)] = (
            any(not ship.civilian for ship in ships),
            sum(npv(ship.design) for ship in ships if able_to_fire(battle, ship)),
        )
    return result


def gaps(battle: BattleState) -> dict[ShipId, float]:
    """How far each ship on the table is from its nearest enemy."""
    result = {}
    for tag in battle.tags:
        if enemies := [enemy.at for enemy in battle.enemies_of(tag) if not enemy.neutral]:
            for ship in battle.ships_of(tag):
                result[ship.id] = min(distance(ship.at, enemy) for enemy in enemies)
    return result
