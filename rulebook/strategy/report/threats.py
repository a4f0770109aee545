"""The enemy ships that were lately seen within a jump of a faction's systems."""

from msgspec import Struct

from rulebook.ships.classes import WARSHIP_CLASSES
from rulebook.strategy.hexes import Hex
from rulebook.strategy.sightings import enemies_at
from rulebook.strategy.view import View
from rulebook.terms import Tag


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
    """The strongest first. Ships in a locked system are taken to be busy there."""
    found = []
    for system in (system for system in view.systems if system.hex not in view.locked):
        for tag, forces, seen in enemies_at(view, system):
            if reaches := tuple(filter(view.holds, view.neighbours[system.hex])):
                points = sum(n * WARSHIP_CLASSES[code].usual for code, n in forces.items())
                found.append(Threat(system.hex, tag, forces, points, seen, reaches))
    return sorted(found, key=lambda threat: -threat.points)
