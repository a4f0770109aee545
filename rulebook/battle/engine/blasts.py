"""Effects that fall on everything in an area."""

from collections.abc import Callable

from rulebook.battle.engine.damage import kill_fighters, strike
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.hooks import Hook
from rulebook.battle.engine.kinds import KINDS, Harm
from rulebook.battle.engine.ordnance import MARKERS, remove_marker
from rulebook.battle.engine.sight import body_between
from rulebook.battle.engine.step import Step
from rulebook.battle.model.events import Fired
from rulebook.battle.model.geometry import Point, distance
from rulebook.battle.model.pieces import Ship
from rulebook.terms import ShipId

SWEEP_ROLLED: Hook[Callable[[Step, Ship, Harm], None]] = Hook()
"""Each may change what a ship's template is about to do to one victim."""


def destroy_small_craft(step: Step, caught: Callable[[Point], bool], mines: bool = False) -> None:
    for group in step.battle.flying_groups():
        if caught(group.at):
            kill_fighters(step, group, group.strength)
    for marker in list(step.battle.markers):
        kind = MARKERS[marker.kind]
        if (kind.missiles or (mines and kind.solid)) and not kind.alive and caught(marker.at):
            remove_marker(step, marker, "is destroyed")


def sweep(
    step: Step, weapon: str, firer: ShipId, origin: Point, dice_at: Callable[[Point], int]
) -> None:
    """A template's damage, straight to the hull of friend and foe. `dice_at` is 0 outside it."""
    for ship in step.battle.active_ships():
        exposed = can(ship, "be seen") and can(ship, "be attacked")
        exposed = exposed and not body_between(step.battle, origin, ship.at)
        if ship.active and ship.id != firer and exposed and (dice := dice_at(ship.at)):
            harm, length = Harm(hull=step.total(dice)), distance(origin, ship.at)
            label = KINDS[weapon].title
            step.tell(Fired(firer, ship.id, weapon, label, origin, length, harm.total), ship)
            for change in SWEEP_ROLLED:
                change(step, step.battle.ship_by_id[firer], harm)
            strike(step, ship, harm, firer)
    destroy_small_craft(
        step, lambda at: dice_at(at) > 0 and not body_between(step.battle, origin, at), mines=True
    )
