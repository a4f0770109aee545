"""What an area effect does to the small things in it."""

from collections.abc import Callable

from rulebook.battle.damage import kill_fighters
from rulebook.battle.geometry import Point
from rulebook.battle.ordnance import MARKERS, remove_marker
from rulebook.battle.turn import Turn


def destroy_small_craft(turn: Turn, caught: Callable[[Point], bool], mines: bool = False) -> None:
    for group in turn.battle.flying_groups():
        if caught(group.at):
            kill_fighters(turn, group, group.strength)
    for marker in list(turn.battle.markers):
        kind = MARKERS[marker.kind]
        if (kind.missiles or (mines and kind.solid)) and caught(marker.at):
            remove_marker(turn, marker, "is destroyed")
