"""Keeping out from under salvos, bolts and nova rounds, which are aimed before ships move."""

from computer.battle import habits
from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score
from computer.battle.guns import boxes
from computer.battle.motion import Motion
from computer.battle.ordnance import SALVO_DAMAGE, likely_position
from rulebook.battle.engine.flight import MODES, Flight
from rulebook.battle.model.geometry import CLOCK, Point, along, distance, distance_to_line, towards
from rulebook.battle.model.pieces import Ship
from rulebook.battle.weapons import nova_cannon, salvo

OWN_SALVO, STRAY_SALVO = 2.5, 0.4  # the dread of one aimed at this ship, and at a friend
DREAD = 6  # what losing the whole ship weighs, where a turn's best fire weighs 1


def after_a_charge(appraisal: Appraisal, ship: Ship) -> Point:
    """Where it would be if it came straight on, which is what many a gunner expects."""
    (now, *_), (foe, *_) = appraisal.tracks(ship, appraisal.enemies)
    move = habits.charge(appraisal.handling(ship), Motion.of(now), Motion.of(foe))
    return move.x, move.y


def salvo_danger(appraisal: Appraisal, ship: Ship) -> Score:
    """Gunners aim at where a ship would coast or charge to, and share their salvos out."""
    radius = MODES[ship.movement].homing_radius
    aims: dict[str, tuple[Point, float]] = {}
    exposed = ship, *appraisal.consorts(ship)
    for enemy in appraisal.enemies:
        if count := appraisal.launchers[enemy.id]:
            leads = {f.id: likely_position(enemy, f) for f in exposed}
            reach = max((load.reach for load in salvo.ready_loads(enemy)), default=salvo.REACH)
            targets = {i: at for i, at in leads.items() if distance(enemy.at, at) <= reach + 3}
            for target, at in targets.items():
                before = aims[target][1] if target in aims else 0
                aims[target] = towards(enemy.at, at, reach), before + count / len(targets)
    harm = min(boxes(ship), SALVO_DAMAGE) * appraisal.worths[ship.id]
    threats = [
        ((at, ship.coasted(), after_a_charge(appraisal, ship)), count * OWN_SALVO)
        if target == ship.id
        else ((at,), count * STRAY_SALVO)
        for target, (at, count) in aims.items()
    ]

    def danger(flight: Flight) -> float:
        total = 0.0
        for places, dread in threats:
            if (gap := min([distance(flight.end, at) for at in places])) <= radius + 0.5:
                total += dread * (1 - gap / radius / 3)
        return harm * total

    return danger


def nova_danger(appraisal: Appraisal, ship: Ship) -> Score | None:
    """A round that is already in flight sweeps a known lane, whoever fired it (B72)."""
    view, lanes = appraisal.view, []
    for marker in view.markers if appraisal.skilled else ():
        if marker.kind == nova_cannon.NOVA:
            length, radius, dice = nova_cannon.SWEEPS[view.turn - marker.placed]
            end = along(marker.at, CLOCK[marker.facing], length)
            lanes.append((marker.at, end, radius, DREAD * min(1, 3.5 * dice / boxes(ship))))

    def danger(flight: Flight) -> float:
        return sum(
            dread
            for start, end, radius, dread in lanes
            if distance_to_line(start, end, flight.end) <= radius + 0.1
        )

    return danger if lanes else None
