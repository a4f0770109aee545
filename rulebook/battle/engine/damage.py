"""Armour, hull and threshold checks (B32-B37)."""

from collections.abc import Callable
from functools import partial
from itertools import accumulate

from rulebook.battle.engine.hooks import Hook
from rulebook.battle.engine.kinds import KINDS, Harm
from rulebook.battle.engine.race_rules import rules_of
from rulebook.battle.engine.step import Step
from rulebook.battle.model.events import (
    Damaged,
    Destroyed,
    FightersLost,
    SystemLost,
    ThresholdChecked,
)
from rulebook.battle.model.pieces import Fitting, Group, Known, Ship
from rulebook.battle.sequence import RowsLost, ShipDestroyed
from rulebook.ships.track import crew_boxes, hull_rows

ROWS_LOST: Hook[Callable[[Step, Ship, int], None]] = Hook(RowsLost)
"""Each runs after a threshold check, with the number of hull rows that the attack completed."""

DESTRUCTION: Hook[Callable[[Step, Ship], None]] = Hook(ShipDestroyed)
"""Each runs when a ship has been destroyed."""

OVERKILL: Hook[Callable[[Step, Ship, int], None]] = Hook()
"""Each runs when damage has destroyed a ship with some to spare, and is given that excess."""


def struck(step: Step, target: Ship) -> Ship:
    """The ship that an aimed or homing attack falls on."""
    return rules_of(target).struck(step, target)


def strike(step: Step, ship: Ship, harm: Harm, source: str) -> None:
    """One whole attack."""
    inflict(step, ship, [harm], source)
    end_attack(step)


def inflict(step: Step, ship: Ship, harms: list[Harm], source: str) -> None:
    """Part of an attack: `end_attack` makes the threshold check."""
    step.take_effect(partial(_mark_damage, step, ship, harms, source))


def _mark_damage(step: Step, ship: Ship, harms: list[Harm], source: str) -> None:
    if ship.status == "destroyed" or not any(harm.total for harm in harms):
        return
    step.battle.eventful = True
    step.hull_before.setdefault(ship.id, ship.hull)
    armour_before = sum(ship.armour)
    outer = max((layer for layer, boxes in enumerate(ship.armour) if boxes), default=-1)
    through = sum(_through_armour(ship, harm, outer) for harm in harms)
    to_hull = min(ship.hull, through)
    ship.hull -= to_hull
    event = Damaged(ship.id, source, armour_before - sum(ship.armour), to_hull, ship.hull)
    step.tell(event, ship, needs=Known.EVERYTHING)
    if not ship.hull:
        destroy(step, ship, source)
        for act in OVERKILL if through > to_hull else ():
            act(step, ship, through - to_hull)
        return
    for name in (name for harm in harms for name in harm.needled):
        fitting = ship.fitting(name)
        if fitting and fitting.lasting_hits < KINDS[fitting.type].endures:
            step.tell(SystemLost(ship.id, name), ship, needs=Known.EVERYTHING)
            knock_out(step, ship, fitting, lasting=True)


def _through_armour(ship: Ship, harm: Harm, outer: int) -> int:
    to_hull = harm.hull
    for depth, points in enumerate(harm.by_depth):
        for layer in range(outer - depth, -1, -1):
            absorbed = min(points, ship.armour[layer])
            ship.armour[layer] -= absorbed
            points -= absorbed
        to_hull += points
    for points in harm.piercing:
        pierced = [layer for layer, boxes in enumerate(ship.armour) if boxes][::-1][:points]
        for layer in pierced:
            ship.armour[layer] -= 1
        to_hull += points - len(pierced)
    return to_hull


def end_attack(step: Step) -> None:
    """B35: one check for each ship that lost a row, harder by one for each extra row."""
    while step.hull_before:
        ship = step.battle.ship_by_id[next(iter(step.hull_before))]
        rows_before = rows_lost(ship, step.hull_before.pop(ship.id))
        rows_now = rows_lost(ship, ship.hull)
        if ship.status != "destroyed" and rows_now > rows_before:
            check_systems(step, ship, 7 - rows_now - (rows_now - rows_before - 1))
            for act in ROWS_LOST:
                act(step, ship, rows_now - rows_before)


def rows_lost(ship: Ship, hull_left: int) -> int:
    lost = ship.design.hull - hull_left - ship.consumed
    return sum(end <= lost for end in accumulate(hull_rows(ship.design)))


def check_systems(step: Step, ship: Ship, needed: int, among: list[Fitting] | None = None) -> None:
    rolling = [
        fitting
        for fitting in (ship.systems if among is None else among)
        if KINDS[fitting.type].at_risk(ship, fitting)
        and needed + KINDS[fitting.type].sheltered <= 6
    ]
    lost = [each for each in rolling if step.roll() >= needed + KINDS[each.type].sheltered]
    event = ThresholdChecked(
        ship.id, needed, tuple(each.name for each in rolling), tuple(each.name for each in lost)
    )
    step.tell(event, ship, needs=Known.EVERYTHING)
    for fitting in lost:
        if ship.status != "destroyed":
            knock_out(step, ship, fitting)


def knock_out(step: Step, ship: Ship, fitting: Fitting, lasting: bool = False) -> None:
    kind = KINDS[fitting.type]
    fitting.lasting_hits += lasting
    if fitting.hits < kind.endures:
        fitting.hits += 1
        kind.on_hit(step, ship, fitting)


def destroy(step: Step, ship: Ship, source: str) -> None:
    step.battle.eventful = True
    ship.status, ship.hull, ship.effects = "destroyed", 0, {}
    step.tell(Destroyed(ship.id, source, ship.at), ship)
    for act in DESTRUCTION:
        act(step, ship)


def crew_left(ship: Ship) -> int:
    """B34: crew factors, each of which is a damage control party."""
    lost = ship.design.hull - ship.hull
    return max(0, sum(box > lost for box in crew_boxes(ship.design)) - ship.parties_lost)


def kill_fighters(step: Step, group: Group, kills: int) -> None:
    lost = min(kills, group.strength)
    if not lost:
        return
    step.battle.eventful = True
    group.strength -= lost
    event = FightersLost(group.id, lost, group.strength)
    if group.flying:
        step.tell_of(event, group.side)
    else:
        step.tell(event, step.battle.ship_by_id[group.carrier], needs=Known.EVERYTHING)
    if not group.strength:
        group.status, group.target, group.screening = "lost", None, None
        leave_dogfight(step, group)


def leave_dogfight(step: Step, group: Group) -> None:
    for opponent in group.dogfight:
        step.battle.group_by_id[opponent].dogfight.remove(group.id)
    group.dogfight = []
