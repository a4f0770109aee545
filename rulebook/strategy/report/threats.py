"""The enemy ships that were lately seen within a jump of a faction's systems."""

from msgspec import Struct

from rulebook.ships.classes import WARSHIP_CLASSES
from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.view import SystemView, View
from rulebook.terms import Tag

# A sighting that is more turns old than this says little about where the ships are now.
_FRESH = 2


class Threat(Struct, frozen=True):
    hex: Hex
    tag: Tag
    forces: dict[str, int]  # warships, counted by class
    points: int  # a guess, from the middle of each class's range
    seen: int  # the turn
    reaches: tuple[Hex, ...]  # the faction's systems that are a jump from it

    @property
    def is_picket(self) -> bool:
        return is_lone_escort(self.forces)


def is_lone_escort(force: dict[str, int]) -> bool:
    escorts = (code for code, kind in WARSHIP_CLASSES.items() if kind.group == "escort")
    return any(force == {code: 1} for code in escorts)


def threats(view: View) -> list[Threat]:
    """The strongest first."""
    found = []
    for system in view.systems:
        if system.seen is None or view.turn - system.seen > _FRESH:
            continue
        for tag, seen in system.forces.items():
            forces = {code: count for code, count in seen.items() if code in WARSHIP_CLASSES}
            if not forces or (
                tag in view.faction.partners and tag not in view.faction.truces_ending
            ):
                continue
            if _has_moved_on(view, system, tag, forces):
                continue
            if reaches := tuple(filter(view.holds, view.neighbours[system.hex])):
                points = sum(n * WARSHIP_CLASSES[code].usual for code, n in forces.items())
                found.append(Threat(system.hex, tag, forces, points, system.seen, reaches))
    return sorted(found, key=lambda threat: -threat.points)


def _has_moved_on(view: View, old: SystemView, tag: Tag, forces: dict[str, int]) -> bool:
    """Whether its largest ship may have been seen since, somewhere that it could reach."""
    largest = max(forces, key=lambda code: WARSHIP_CLASSES[code].usual)
    return old.seen != view.turn and any(
        largest in later.forces.get(tag, ())
        and distance(old.hex, later.hex) <= view.options.jump_range * (later.seen - (old.seen or 0))
        for later in view.systems
        if later.seen is not None and later is not old
    )
