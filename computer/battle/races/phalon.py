"""The Phalons close behind their shrouds, and lob plasma where the enemy is thickest.

An admiral of any race that faces them keeps out from under it.
"""

from collections.abc import Iterator
from itertools import combinations
from statistics import median

from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score
from computer.battle.dodging import DREAD, after_a_charge
from computer.battle.guns import boxes
from computer.battle.helm import HAZARDS
from computer.battle.ordnance import chance_within, likely_position
from computer.battle.playbook import Playbook, playbook
from rulebook.battle.engine.flight import MODES, Flight
from rulebook.battle.engine.gunnery import open_arc
from rulebook.battle.engine.kinds import KINDS, ordered_uses
from rulebook.battle.model.geometry import Point, distance, rounded, towards
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.races.phalon.bolt_launcher import LAUNCHER, RADIUS, REACH
from rulebook.battle.races.phalon.pulser import LAST_TURN_TO_TUNE, PULSER
from rulebook.battle.races.phalon.shroud import SHROUD
from rulebook.battle.weapons.salvo import ready_loads
from rulebook.orders.aliens import Tune
from rulebook.orders.battle import BattleOrder, Use
from rulebook.ships.races.phalon import PHALON

MIN_CATCH = 0.4  # of one full burst on one ship
SHROUD_SAVES = 0.4  # of the beam fire aimed at it
BOLT_DIE = (21 / 6, 15 / 6, 10 / 6)  # its mean, by the level of screen (A16)
AIMED_HERE = 0.08  # the share of the enemy's ready bolts that one ship expects
MAX_FEARED = 0.5  # of the ship, or a small one would never come near
BERTH = 1.5 * RADIUS  # for the aim is only guessed
ORDNANCE_REACH = 30  # within which a ship keeps its point defence awake


@playbook(PHALON.id)
class Phalon(Playbook):
    def before_plotting(self, appraisal: Appraisal, ship: Ship) -> Iterator[BattleOrder]:
        """A ship far slower than its enemies will never be let into close range."""
        if appraisal.view.turn > LAST_TURN_TO_TUNE or appraisal.book.find(ship.id, Tune):
            return
        theirs = median([enemy.thrust for enemy in appraisal.enemies] or [0])
        close = [each.name.upper() for each in ship.working(PULSER) if each.fields["mode"] == "C"]
        if close and 2 * ship.thrust < theirs:
            yield Tune((ship.id,), "m", tuple(close))

    def after_plotting(self, appraisal: Appraisal, ship: Ship) -> Iterator[BattleOrder]:
        if appraisal.book.find(ship.id, Use):
            return
        for launcher in ship.working(LAUNCHER):
            if KINDS[LAUNCHER].usable(launcher) and (point := _aim(appraisal, ship, launcher)):
                yield Use(ship.id, launcher.name.upper(), point=point)
        if ship.working(SHROUD) and _better_shrouded(appraisal, ship):
            yield Use(ship.id, SHROUD.upper())


def _aim(appraisal: Appraisal, ship: Ship, launcher: Fitting) -> Point | None:
    """At a ship or between two, where no friend will be."""
    burst = 3.5 * launcher.number("class")
    enemies = appraisal.nearest_enemies(ship.at, 6)
    likely = [
        appraisal.expected_at(e) if appraisal.skilled else likely_position(ship, e) for e in enemies
    ]
    between = [towards(a, b, distance(a, b) / 2) for a, b in combinations(likely, 2)]
    friends = [appraisal.next_position(friend) for friend in appraisal.friends]
    friends += [group.at for group in appraisal.view.flying_groups() if group.side == ship.side]

    def chance(enemy: Ship, point: Point) -> float:
        if appraisal.skilled:
            return appraisal.forecasts[enemy.id].chance_within(RADIUS - 0.5, point)
        return max(0, chance_within(RADIUS, ship, enemy, point))

    def catch(point: Point) -> float:
        return sum(chance(enemy, point) * min(1, boxes(enemy) / burst) for enemy in enemies)

    points = [
        point
        for spot in (*likely, *between)
        for point in [rounded(towards(ship.at, spot, REACH - 0.01))]
        if open_arc(ship, point, False) in launcher.arcs
        and all(distance(point, friend) > RADIUS + 0.1 for friend in friends)
    ]
    best = max(points, key=catch, default=None)
    return best if best and catch(best) >= MIN_CATCH else None


def _better_shrouded(appraisal: Appraisal, ship: Ship) -> bool:
    view, at = appraisal.view, appraisal.next_position(ship)
    if ordered_uses(ship, appraisal.book) or appraisal.launching(ship):
        return False
    raiders = [group for group in view.flying_groups() if view.hostile(ship.side, group.side)]
    if any(distance(at, group.at) <= ORDNANCE_REACH for group in raiders):
        return False
    homing = MODES[ship.movement].homing_radius
    if any(
        distance(e.at, at) <= max([ORDNANCE_REACH, *(s.reach + homing for s in ready_loads(e))])
        for e in appraisal.enemies
        if appraisal.launchers[e.id]
    ):
        return False
    gap = appraisal.gap(at)
    given = appraisal.guns[ship.id].at("F", max(0, gap - 3))
    return SHROUD_SAVES * appraisal.beams_drawn(ship) > given


@HAZARDS.add()
def bolt_danger(appraisal: Appraisal, ship: Ship) -> Score | None:
    """Bolts are placed before ships move, so the obvious moves are the ones to avoid."""
    reach = REACH + RADIUS + ship.thrust
    strength = sum(
        launcher.number("class")
        for enemy in (appraisal.enemies if appraisal.skilled else ())
        for launcher in enemy.working(LAUNCHER)
        if KINDS[LAUNCHER].usable(launcher) and distance(enemy.at, ship.coasted()) <= reach
    )
    if not strength:
        return None
    damage = strength * BOLT_DIE[appraisal.screens[ship.id]]
    dread = DREAD * min(MAX_FEARED, AIMED_HERE * damage / boxes(ship))
    expected = appraisal.forecasts_of([ship], appraisal.enemies)[ship.id].at
    obvious = expected, after_a_charge(appraisal, ship)

    def danger(flight: Flight) -> float:
        return dread * max(0, 1 - min(distance(flight.end, at) for at in obvious) / BERTH)

    return danger
