"""What the computer makes of its view: distances, enemy strength, and room left in each hex."""

from collections import deque
from functools import cached_property

from rulebook.ships.classes import WARSHIP_CLASSES
from rulebook.ships.design import Design
from rulebook.ships.limits import in_task_force, task_force_breaches
from rulebook.ships.pricing import points_with_fighters
from rulebook.strategy.fleets import Ship, priced, ship_points, ships_of
from rulebook.strategy.hexes import Hex
from rulebook.strategy.routes import reach
from rulebook.strategy.view import SystemView, View

UNREACHABLE = 99
_OTHER_POINTS = {"BASE": 300, "MS": 400, "MER": 0}
_UNCHARTED_RP = 55
# A fleet seen this many turns ago has most likely moved on.
_MEMORY = 6


class Situation:
    def __init__(self, view: View) -> None:
        self.view = view
        self.held = [system.hex for system in view.systems if view.holds(system.hex)]
        self.foreign = [system for system in view.systems if not view.holds(system.hex)]
        self._neighbours: dict[Hex, list[Hex]] = {}
        self._jumps: dict[Hex, dict[Hex, int]] = {}
        # Where ships will end the turn, by the orders given so far.
        self._berthed: dict[Hex, list[tuple[Design, int]]] = {}
        for fleet in view.fleets:
            self._berthed.setdefault(fleet.hex, []).extend(priced(fleet.ships, view.designs))

    @cached_property
    def warship_designs(self) -> list[Design]:
        """What it can build, cheapest first."""
        designs = (self.view.designs[name] for name in self.view.faction.catalogue)
        return sorted((d for d in designs if in_task_force(d) and d.ftl), key=points_with_fighters)

    @property
    def picket_design(self) -> Design:
        return self.warship_designs[0]

    def is_picket(self, ship: Ship) -> bool:
        return self.points([ship]) <= 1.5 * points_with_fighters(self.picket_design)

    def points(self, ships: list[Ship]) -> int:
        return sum(ship_points(ship, self.view.designs) for ship in ships)

    def ships_at(self, hex: Hex) -> list[Ship]:
        return list(ships_of(self.view.fleets, hex))

    def worth(self, system: SystemView) -> int:
        return (system.rp or _UNCHARTED_RP) + 40 * system.yard

    def enemy_points(self, hex: Hex) -> int:
        """A guess from the classes last seen there."""
        system = self.view.system_at.get(hex)
        if system is None or system.seen is None:
            return 0
        seen = sum(
            count * _class_points(code)
            for force in system.forces.values()
            for code, count in force.items()
        )
        return seen if self.view.turn - system.seen < _MEMORY else min(seen, 200 + seen // 3)

    def neighbours(self, hex: Hex) -> list[Hex]:
        if hex not in self._neighbours:
            self._neighbours[hex] = [h for h in reach(self.view, hex) if h in self.view.system_at]
        return self._neighbours[hex]

    def jumps(self, start: Hex, goal: Hex) -> int:
        """By way of systems."""
        if start not in self._jumps:
            found, queue = {start: 0}, deque([start])
            while queue:
                here = queue.popleft()
                for there in self.neighbours(here):
                    if there not in found:
                        found[there] = found[here] + 1
                        queue.append(there)
            self._jumps[start] = found
        return self._jumps[start].get(goal, UNREACHABLE)

    def next_stop(self, start: Hex, goal: Hex, ships: list[tuple[Design, int]]) -> Hex | None:
        """A jump nearer the goal that has room for these ships and no enemy too strong for them."""
        strength = sum(points for _, points in ships)
        stops = [
            hex
            for hex in self.neighbours(start)
            if self.jumps(hex, goal) < self.jumps(start, goal)
            and self.enemy_points(hex) * 1.2 <= strength
            and self.has_room(hex, ships)
        ]
        return min(stops, key=self.view.holds, default=None)

    def has_room(self, hex: Hex, ships: list[tuple[Design, int]]) -> bool:
        return not task_force_breaches([*self._berthed.get(hex, ()), *ships])

    def will_hold(self, hex: Hex) -> bool:
        return any(in_task_force(design) for design, _ in self._berthed.get(hex, ()))

    def berth(self, ships: list[tuple[Design, int]], hex: Hex, leaving: Hex | None = None) -> None:
        self._berthed.setdefault(hex, []).extend(ships)
        for ship in ships if leaving else ():
            self._berthed[leaving or hex].remove(ship)


def _class_points(code: str) -> int:
    if code in WARSHIP_CLASSES:
        return (WARSHIP_CLASSES[code].least + WARSHIP_CLASSES[code].most) // 2
    return _OTHER_POINTS[code]
