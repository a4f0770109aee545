"""When to work the optional systems: one small judgement for each type of system."""

from collections.abc import Callable, Iterator

from computer.battle.appraisal import Appraisal
from computer.battle.holding import may_hide
from rulebook.battle.engine.kinds import KINDS, ammunition
from rulebook.battle.model.geometry import CLOCK, along, arc_of, distance, distance_to_line
from rulebook.battle.model.pieces import FTL, Fitting, Known, Ship
from rulebook.battle.systems.core import POWER_CORE
from rulebook.battle.systems.sensors import ACTIVE_RANGE
from rulebook.battle.systems.tenders import berths
from rulebook.battle.weapons import heavy_missile, mines, nova_cannon, wave_gun
from rulebook.orders.battle import BattleOrder, Deploy, Dock, Ram, Scan, Undock, Use

Judgement = Callable[[Appraisal, Ship, Fitting], Use | None]


def _use(ship: Ship, fitting: Fitting, options: str | None = None, at: Ship | None = None) -> Use:
    return Use(ship.id, fitting.name.upper(), at.id if at else None, options)


def _gap(appraisal: Appraisal, ship: Ship) -> float:
    return appraisal.gap(appraisal.next_position(ship))


def _nova(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> Use | None:
    bow, at = CLOCK[ship.facing], ship.coasted()
    start, end = along(at, bow, nova_cannon.ARMING_DISTANCE), along(at, bow, 48)

    def in_line(other: Ship, slack: float) -> bool:
        return distance_to_line(start, end, other.coasted()) <= slack

    fouled = any(in_line(friend, 4) for friend in appraisal.friends if friend.id != ship.id)
    aimed = any(in_line(enemy, 2) for enemy in appraisal.enemies)
    return _use(ship, fitting) if aimed and not fouled else None


def _wave(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> Use | None:
    if not wave_gun.is_charged(fitting):
        return _use(ship, fitting, "CHARGE")
    flight = appraisal.flights.get(ship.id)
    at, facing = (flight.end, flight.facing) if flight else (ship.coasted(), ship.facing)

    def caught(ships: list[Ship]) -> bool:
        others = (appraisal.next_position(other) for other in ships if other.id != ship.id)
        return any(wave_gun.wave_dice(at, facing, point) for point in others)

    clear_shot = caught(appraisal.enemies) and not caught(appraisal.friends)
    return _use(ship, fitting, "FIRE") if clear_shot else None


def _missile(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> Use | None:
    ahead = [
        enemy
        for enemy in appraisal.enemies
        if distance(ship.at, appraisal.expected_at(enemy)) <= 2 * heavy_missile.MOVE
        and arc_of(ship.at, ship.facing, appraisal.expected_at(enemy)) == "F"
    ]
    return _use(ship, fitting, at=max(ahead, key=appraisal.strength)) if ahead else None


def _mine(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> Use | None:
    crossed = any(
        distance_to_line(enemy.coasted(), enemy.coasted(3), ship.at) <= 2 * mines.RADIUS
        for enemy in appraisal.enemies
    )
    return _use(ship, fitting) if crossed else None


def _sweeper(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> Use | None:
    view = appraisal.view
    laid = any(m.kind == mines.MINE and view.hostile(ship.side, m.side) for m in view.markers)
    return _use(ship, fitting) if laid else None


def _jammer(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> Use | None:
    return _use(ship, fitting)


def _cloak(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> Use | None:
    """Cross the ground where the enemy can shoot and this ship cannot."""
    gap = _gap(appraisal, ship)
    closing = gap < min((distance(ship.at, enemy.at) for enemy in appraisal.enemies), default=0)
    outranged = not appraisal.guns[ship.id].at("F", max(0, gap - ship.speed))
    worth_it = closing and outranged and gap <= 40
    return _use(ship, fitting, "2") if worth_it and may_hide(appraisal) else None


def _reflex(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> Use | None:
    """Better to give up its own fire than to take three times as much."""
    at = appraisal.next_position(ship)
    taken = sum(
        appraisal.guns[enemy.id].at("F", distance(at, appraisal.expected_at(enemy)))
        for enemy in appraisal.enemies
    )
    given = appraisal.guns[ship.id].at("F", _gap(appraisal, ship))
    return _use(ship, fitting) if taken > 3 * given + 1 else None


def _core(appraisal: Appraisal, ship: Ship, fitting: Fitting) -> Use | None:
    """A hulk is worth saving only if its side will hold the field without it."""
    safe = appraisal.odds > 1.5 and len(appraisal.friends) > 1
    return _use(ship, fitting, "DUMP") if fitting.hits and safe else None


BEFORE_PLOTTING: dict[str, Judgement] = {nova_cannon.TYPE: _nova}
AFTER_PLOTTING: dict[str, Judgement] = {
    wave_gun.TYPE: _wave,
    heavy_missile.TYPE: _missile,
    mines.LAYER: _mine,
    mines.SWEEPER: _sweeper,
    POWER_CORE: _core,
    "ecm": _jammer,
    "cloak": _cloak,
    "reflex_field": _reflex,
}


def uses(appraisal: Appraisal, ship: Ship, judgements: dict[str, Judgement]) -> Iterator[Use]:
    for fitting in ship.systems:
        kind = KINDS[fitting.type]
        if (judge := judgements.get(fitting.type)) and kind.allowed(appraisal.view.options):
            ready = kind.usable(fitting) and ammunition(ship, fitting) != 0
            if ready and (order := judge(appraisal, ship, fitting)):
                yield order


def close_actions(appraisal: Appraisal, ship: Ship) -> Iterator[BattleOrder]:
    view, at = appraisal.view, appraisal.next_position(ship)
    wanted = Known.EVERYTHING if ship.working("sensors") else Known.REVEALED
    if any(
        e.known < wanted and distance(at, appraisal.expected_at(e)) <= ACTIVE_RANGE
        for e in appraisal.enemies
    ):
        yield Scan((ship.id,))
    if view.options.ramming and appraisal.odds < 1:
        for enemy in appraisal.nearest_enemies(at, 1):
            prize = appraisal.strength(enemy) > 2 * appraisal.strength(ship)
            if prize and distance(at, appraisal.expected_at(enemy)) <= 4:
                yield Ram(ship.id, enemy.id)


def passages(appraisal: Appraisal, ship: Ship) -> Iterator[Dock]:
    """A ship that will not fight and cannot jump starts in the first tender that has room."""
    for tender in appraisal.view.ships if not ship.working(FTL) else ():
        placed = appraisal.book.find(ship.id, Dock) or appraisal.book.find(ship.id, Deploy)
        if tender.side == ship.side and berths(tender) and not placed:
            yield Dock(ship.id, tender.id)


def tender_launches(appraisal: Appraisal, tender: Ship) -> Iterator[Undock]:
    stowed = (s for s in appraisal.view.ships if s.status == "stowed" and s.host == tender.id)
    if warship := next((ship for ship in stowed if not ship.civilian), None):
        yield Undock(warship.id)
