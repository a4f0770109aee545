"""Effects that fall on everything in an area."""

from collections.abc import Callable

from rulebook.battle.damage import kill_fighters, strike
from rulebook.battle.effects import can
from rulebook.battle.events import Fired
from rulebook.battle.geometry import Point, distance
from rulebook.battle.kinds import KINDS, Harm
from rulebook.battle.ordnance import MARKERS, remove_marker
from rulebook.battle.pieces import Ship
from rulebook.battle.terrain.sight import body_between
from rulebook.battle.turn import Hook, Turn

SWEEP_ROLLED: Hook[Callable[[Turn, Ship, Harm], None]] = Hook()
"""Each may change what a ship's template is about to do to one victim."""


def destroy_small_craft(turn: Turn, caught: Callable[[Point], bool], mines: bool = False) -> None:
    for group in turn.battle.flying_groups():
        if caught(group.at):
            kill_fighters(turn, group, group.strength)
    for marker in list(turn.battle.markers):
        kind = MARKERS[marker.kind]
        if (kind.missiles or (mines and kind.solid)) and not kind.alive and caught(marker.at):
            remove_marker(turn, marker, "is destroyed")


def sweep(
    turn: Turn, weapon: str, firer: str, origin: Point, dice_at: Callable[[Point], int]
) -> None:
    """A template's damage, straight to the hull of friend and foe. `dice_at` is 0 outside it."""
    for ship in turn.battle.active_ships():
        exposed = can(ship, "be seen") and can(ship, "be attacked")
        exposed = exposed and not body_between(turn.battle, origin, ship.at)
        if ship.active and ship.id != firer and exposed and (dice := dice_at(ship.at)):
            harm, length = Harm(hull=turn.total(dice)), distance(origin, ship.at)
            label = KINDS[weapon].title
            turn.tell(Fired(firer, ship.id, weapon, label, origin, length, harm.total), ship)
            for change in SWEEP_ROLLED:
                change(turn, turn.battle.ship_by_id[firer], harm)
            strike(turn, ship, harm, firer)
    destroy_small_craft(turn, lambda point: dice_at(point) > 0, mines=True)
