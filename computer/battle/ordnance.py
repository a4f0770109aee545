"""Plain salvo fire, at about where a ship would coast to."""

from collections import Counter
from collections.abc import Iterator

from computer.battle.appraisal import Appraisal
from computer.battle.guns import boxes
from rulebook.battle.engine.flight import MODES
from rulebook.battle.engine.order_rules import declared
from rulebook.battle.model.geometry import Point, along, distance, rounded, towards
from rulebook.battle.model.pieces import Ship
from rulebook.battle.phases.movement import UNDER_THRUST
from rulebook.battle.weapons.salvo import assign_loads, ready_loads
from rulebook.orders.battle import Salvo

SALVO_DAMAGE = 8  # after some point defence
MIN_CHANCE = 0.45


def salvos(appraisal: Appraisal, ship: Ship, committed: Counter[str]) -> Iterator[Salvo]:
    """As many as are likely to find a target that has not already been given enough."""
    loads = ready_loads(ship)
    if not loads:
        return
    reach = max(load.reach for load in loads)
    aims = [
        (enemy, point, chance)
        for enemy in appraisal.nearest_enemies(ship.at, 6)
        for point in [rounded(towards(ship.at, likely_position(ship, enemy), reach - 0.01))]
        if (chance := chance_within(MODES[enemy.movement].homing_radius, ship, enemy, point))
        >= MIN_CHANCE
    ]
    points: list[Point] = []
    while aims:
        aim = max(aims, key=lambda a: a[2] * _appeal(appraisal, a[0], committed[a[0].id]))
        enemy, point, _ = aim
        enough = committed[enemy.id] * SALVO_DAMAGE >= 1.5 * boxes(enemy)
        if enough or not can_launch(appraisal, ship, [*points, point]):
            aims.remove(aim)
            continue
        points.append(point)
        committed[enemy.id] += 1
        yield Salvo(ship.id, point)


def can_launch(appraisal: Appraisal, ship: Ship, points: list[Point]) -> bool:
    """Whether it has a salvo for the last point, once the others have theirs."""
    may_fire_aft = UNDER_THRUST not in declared(appraisal.view, ship, appraisal.book)
    return list(assign_loads(ship, points, may_fire_aft))[-1] is not None


def likely_position(ship: Ship, enemy: Ship) -> Point:
    """A fast enemy that is close will probably brake or turn, and so fall short of coasting."""
    close = distance(ship.at, enemy.coasted()) < 24
    short = min(enemy.speed / 6, enemy.thrust / 3) if close else 0
    return along(enemy.at, enemy.course, enemy.speed - short)


def chance_within(radius: float, ship: Ship, enemy: Ship, point: Point) -> float:
    """Roughly: the radius against the spread of where the enemy could be."""
    slack = radius - distance(point, likely_position(ship, enemy))
    spread = enemy.thrust * (0.6 + enemy.speed / 16) + 0.01
    return min(1, slack / spread)


def _appeal(appraisal: Appraisal, enemy: Ship, committed: int) -> float:
    damage = min(SALVO_DAMAGE, max(0, boxes(enemy) - committed * SALVO_DAMAGE))
    return (damage + 0.1) * (0.2 + appraisal.firepower(enemy) / boxes(enemy))
