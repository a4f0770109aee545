"""An admiral's salvos: placed where the enemy is going, and massed to swamp point defence."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from computer.battle.appraisal import Appraisal
from computer.battle.guns import boxes
from computer.battle.ordnance import SALVO_DAMAGE, can_launch
from rulebook.battle.engine.flight import MODES
from rulebook.battle.model.geometry import Point, distance, rounded, towards
from rulebook.battle.model.pieces import Ship
from rulebook.battle.weapons.salvo import ready_loads
from rulebook.orders.battle import Salvo

TARGETS = 8  # weighed for each ship
MIN_WORTH = 0.25  # of a sure hit on the best target near, under which a salvo is kept


class Aim(NamedTuple):
    point: Point
    victims: list[tuple[float, Ship]]  # each with its chance


def salvos(appraisal: Appraisal, ship: Ship, committed: Counter[str]) -> Iterator[Salvo]:
    """`committed` counts the side's salvos by their likeliest victims."""
    if not (appraisal.launchers[ship.id] and appraisal.enemies and (loads := ready_loads(ship))):
        return
    near = appraisal.nearest_enemies(ship.at, TARGETS)
    aims = _aims(appraisal, ship, near, max(load.reach for load in loads))
    sure = min(SALVO_DAMAGE, max(map(boxes, near))) * max(appraisal.worths[e.id] for e in near)

    @cache
    def gain(target: str, salvos: int) -> float:
        enemy = appraisal.view.ship_by_id[target]
        return appraisal.worths[target] * _added_damage(enemy, appraisal.flak(enemy), salvos)

    def worth(aim: Aim) -> float:
        return sum(chance * gain(enemy.id, committed[enemy.id]) for chance, enemy in aim.victims)

    points: list[Point] = []
    while aims and worth(aim := max(aims, key=worth)) >= MIN_WORTH * sure:
        if can_launch(appraisal, ship, [*points, aim.point]):
            points.append(aim.point)
            committed[aim.victims[0][1].id] += 1
            yield Salvo(ship.id, aim.point)
        else:
            aims.remove(aim)


def _aims(appraisal: Appraisal, ship: Ship, enemies: list[Ship], reach: int) -> list[Aim]:
    """At where each ship is expected."""
    spots = [appraisal.expected_at(enemy) for enemy in enemies]
    points = dict.fromkeys(rounded(towards(ship.at, spot, reach - 0.01)) for spot in spots)
    aims = (Aim(point, list(_victims(appraisal, enemies, point))) for point in points)
    return [aim for aim in aims if aim.victims]


def _victims(
    appraisal: Appraisal, enemies: list[Ship], point: Point
) -> Iterator[tuple[float, Ship]]:
    """Whom a marker there would attack (B48), after each of the enemy's likely moves."""
    for index in range(appraisal.guesses):
        gaps = [(distance(point, appraisal.forecasts[e.id].pose(index).at), e) for e in enemies]
        gap, nearest = min(gaps, key=lambda each: each[0])
        if gap <= MODES[nearest.movement].homing_radius - 0.5:
            yield 1 / appraisal.guesses, nearest


def _added_damage(enemy: Ship, flak: float, committed: int) -> float:
    """Roughly B78, with the point defence shared among the salvos."""
    kills = 0.6 * flak
    before, after = (
        min(boxes(enemy), 3.5 * max(0.8 * count, 3.5 * count - kills))
        for count in (committed, committed + 1)
    )
    return after - before
