"""Which of the ships that a faction has seen are still to be reckoned with (C4)."""

from collections.abc import Iterator

from rulebook.ships.classes import WARSHIP_CLASSES
from rulebook.strategy.hexes import distance
from rulebook.strategy.view import SystemView, View
from rulebook.terms import Tag

# A sighting that is more turns old than this says little about where the ships are now.
_FRESH = 2


def enemies_at(view: View, system: SystemView) -> Iterator[tuple[Tag, dict[str, int], int]]:
    """Each enemy lately seen there, with its warships counted by class, and the turn."""
    if system.seen is None or view.turn - system.seen > _FRESH:
        return
    for tag, seen in system.forces.items():
        forces = {code: count for code, count in seen.items() if code in WARSHIP_CLASSES}
        is_enemy = tag not in view.faction.partners or tag in view.faction.truces_ending
        if forces and is_enemy and not _has_moved_on(view, system, tag, forces):
            yield tag, forces, system.seen


def _has_moved_on(view: View, old: SystemView, tag: Tag, forces: dict[str, int]) -> bool:
    """Whether its largest ship may have been seen since, somewhere that it could reach."""
    largest = max(forces, key=lambda code: WARSHIP_CLASSES[code].usual)
    return old.seen != view.turn and any(
        largest in later.forces.get(tag, ())
        and distance(old.hex, later.hex) <= view.options.jump_range * (later.seen - (old.seen or 0))
        for later in view.systems
        if later.seen is not None and later is not old
    )
