"""The cheap tricks. Each steers by a line or two, and most leave the rest to the cadet."""

from collections.abc import Callable, Iterator
from functools import partial

from computer.battle import Level, computer_orders
from computer.battle.fighting import Player
from computer.battle.guns import guns_of
from rulebook.battle.engine.flight import Flight, shortlisted
from rulebook.battle.model.book import subject_of
from rulebook.battle.model.geometry import (
    CLOCK,
    Point,
    along,
    direction_to,
    distance,
    dot,
    rounded,
    towards,
)
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import View
from rulebook.battle.races.splaarg.nova_cannon import FIRE, LAID
from rulebook.battle.weapons.salvo import ready_loads
from rulebook.orders.battle import BattleOrder, Deploy, Fire, Launch, Plot, Salvo, Use

Helm = Callable[[Ship, Ship, Flight], float]
"""Scores a ship's move, given the nearest enemy."""

WALL_SPEED = 4
PASS_SPEED = 20
CARRIER_RANGE = 45
AMBUSH_RANGE = 30


def _bow_on(flight: Flight, point: Point) -> float:
    return dot(CLOCK[flight.facing], direction_to(flight.end, point))


def _heading_for(flight: Flight, point: Point, speed: float) -> float:
    wanted = along((0, 0), direction_to(flight.end, point), speed)
    return -distance(along((0, 0), flight.course, flight.speed), wanted)


def _stop(ship: Ship, enemy: Ship, flight: Flight) -> float:
    return _bow_on(flight, enemy.coasted()) - 3 * flight.speed


def _brake(ship: Ship, enemy: Ship, flight: Flight) -> float:
    return (flight.facing == ship.facing) - 3 * flight.speed


def _wall(ship: Ship, enemy: Ship, flight: Flight) -> float:
    at = enemy.coasted()
    speed = WALL_SPEED if distance(ship.at, at) > 10 else 0
    return _heading_for(flight, at, speed) + 3 * _bow_on(flight, at)


def _keeping(wanted: float, ship: Ship, enemy: Ship, flight: Flight) -> float:
    """It matches the enemy's speed at that range."""
    at, oncoming = enemy.coasted(), dot(enemy.velocity, direction_to(enemy.at, ship.at))
    closing = (distance(ship.at, enemy.at) - wanted) / 3 - oncoming
    return _heading_for(flight, at, closing) + 2 * _bow_on(flight, at)


def _kite(ship: Ship, enemy: Ship, flight: Flight) -> float:
    return _keeping(max(12, guns_of(ship).reach) - 4, ship, enemy, flight)


def _stern_chase(ship: Ship, enemy: Ship, flight: Flight) -> float:
    """It waits tail on, and runs straight in full bursts, since each costs its shot (B23)."""
    gap, reach = distance(flight.end, enemy.coasted()), guns_of(ship).reach
    gaining = dot(enemy.velocity, direction_to(enemy.at, ship.at)) - ship.speed
    coasting = distance(ship.coasted(), enemy.coasted())
    if not (ship.speed or enemy.speed) and gap > reach:
        return 9 + _heading_for(flight, enemy.at, min(ship.thrust, gap - reach + 2))
    speed = ship.speed
    if coasting - max(0, gaining) < guns_of(enemy).reach + enemy.thrust and gaining > -2:
        speed += ship.thrust
    elif coasting > reach and gaining <= 0:
        speed = max(0, speed - ship.thrust)
    astern = min(0.9, -_bow_on(flight, enemy.coasted()))
    return 20 * astern + (flight.facing == ship.facing) - abs(flight.speed - speed)


def _pass(ship: Ship, enemy: Ship, flight: Flight) -> float:
    astern = along(enemy.coasted(), CLOCK[enemy.facing], -6)
    speed = min(PASS_SPEED, distance(ship.at, astern))
    miss = distance(flight.end, astern)
    return _heading_for(flight, astern, speed) / 3 - miss + 4 * _bow_on(flight, enemy.coasted())


def _stand_off(ship: Ship, enemy: Ship, flight: Flight) -> float:
    if ship.working("hangar") or ship.working("womb"):
        return _keeping(CARRIER_RANGE, ship, enemy, flight)
    return _stop(ship, enemy, flight)


def _ambush(ship: Ship, enemy: Ship, flight: Flight) -> float:
    """It looks like a fleet that will sit still, and then it lunges."""
    at = enemy.coasted()
    if distance(ship.at, at) > AMBUSH_RANGE:
        return _stop(ship, enemy, flight)
    return 6 * _bow_on(flight, at) - abs(distance(flight.end, at) - 5)


def _nearest(ship: Ship, view: View) -> Ship:
    return min(view.enemies_of(view.tag), key=lambda enemy: distance(ship.at, enemy.coasted()))


def _steered(view: View, helm: Helm) -> Iterator[BattleOrder]:
    stage = view.waiting.stage if view.waiting else None
    if helm in (_stop, _brake, _stand_off, _ambush, _stern_chase):
        yield from (Deploy(ship.id, rounded(ship.at), 0) for ship in view.undeployed(view.tag))
    for ship in view.ships_of(view.tag) if stage == "orders" and view.enemies_of(view.tag) else ():
        best = max(shortlisted(ship), key=partial(helm, ship, _nearest(ship, view)))
        yield Plot((ship.id,), best.plot)


def _script(helm: Helm, view: View, guns: Level = "cadet") -> list[BattleOrder]:
    return computer_orders(view, guns, _with_novas(view, list(_steered(view, helm))))


def _with_novas(view: View, orders: list[BattleOrder]) -> list[BattleOrder]:
    """A saucer must coast to fire its nova cannon, so that takes the place of its plot."""
    if not any(LAID in ship.effects for ship in view.ships_of(view.tag)):
        return orders
    novas = [o for o in computer_orders(view, "cadet") if isinstance(o, Use) and o.options == FIRE]
    firing = {nova.ship for nova in novas}
    return [*novas, *(order for order in orders if subject_of(order) not in firing)]


def _salvos(view: View) -> list[BattleOrder]:
    orders = _script(_stop, view)
    if not (view.waiting and view.waiting.stage == "orders" and view.enemies_of(view.tag)):
        return orders
    salvos = [
        Salvo(ship.id, rounded(towards(ship.at, at, load.reach - 0.01)))
        for ship in view.ships_of(view.tag)
        for load in ready_loads(ship)
        if distance(ship.at, at := _nearest(ship, view).coasted()) <= load.reach + 2
    ]
    return [*(order for order in orders if not isinstance(order, Salvo)), *salvos]


def _stand_still(view: View) -> list[BattleOrder]:
    aboard = [group for group in view.groups if group.side == view.tag and not view.turn]
    return [*_steered(view, _brake), *(Launch((group.id,)) for group in aboard)]


def _focused_wall(view: View) -> list[BattleOrder]:
    own, orders = view.ships_of(view.tag), _with_novas(view, list(_steered(view, _wall)))
    if orders and (targets := view.targets()):
        targets.sort(key=lambda enemy: sum(distance(ship.at, enemy.coasted()) for ship in own))
        orders += [Fire((ship.id,), tuple(enemy.id for enemy in targets[:4])) for ship in own]
    return computer_orders(view, "cadet", orders)


stern_chase: Player = partial(_script, _stern_chase)
pivot: Player = partial(_script, _stop)

TUNED_ON: dict[str, Player] = {
    "pivot": pivot,
    "pivot-auto": partial(_script, _stop, guns="admiral"),
    "salvos": _salvos,
    "stand-still": _stand_still,
    "wall": _focused_wall,
    "kite": partial(_script, _kite),
}
HELD_OUT: dict[str, Player] = {
    "fast-pass": partial(_script, _pass),
    "stand-off": partial(_script, _stand_off),
    "ambush": partial(_script, _ambush),
}
"""Never tune against these, so that they show how the admiral meets a trick that is new to it."""
