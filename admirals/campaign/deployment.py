"""Where the computer sends the ships that it has."""

from admirals.campaign.situation import UNREACHABLE, Situation
from rulebook.orders.campaign import Move
from rulebook.ships.classes import is_auxiliary
from rulebook.ships.limits import in_task_force
from rulebook.strategy.fleets import Ship, can_jump, holds_systems, priced
from rulebook.strategy.hexes import Hex
from rulebook.strategy.view import SystemView

# It attacks only with this much more than it expects to meet.
_ODDS = 1.4
# A smaller force than this does not go looking for fights alone.
_RAIDER_POINTS = 150
# It will leave a ship this dear behind as a garrison, but no dearer.
_GARRISON_POINTS = 150


class Deployment:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.view = situation.view
        self.orders: list[Move] = []
        self.claimed: set[Hex] = set()
        self._pickets: list[tuple[Hex, Ship]] = []

    def deploy(self) -> None:
        hexes = sorted({fleet.hex for fleet in self.view.fleets})
        forces = {hex: self._free_ships(hex) for hex in hexes}
        for hex in sorted(hexes, key=lambda hex: -self.situation.points(forces[hex])):
            if forces[hex]:
                self._send_force(hex, forces[hex])
        for hex, picket in self._pickets:
            goal = self.nearest_post(hex) or self._nearest_held(hex)
            if goal and goal != hex and self._send([picket], hex, goal):
                self.claimed.add(goal)

    def nearest_post(self, start: Hex) -> Hex | None:
        """The best system that wants a picket: one thought empty, or one of ours without any."""
        situation = self.situation
        posts = [
            system
            for system in self.view.systems
            if system.hex not in self.claimed
            and system.hex != start
            and situation.jumps(start, system.hex) < UNREACHABLE
            and self._wants_picket(system)
        ]
        best = max(posts, key=lambda system: self._appeal(start, system), default=None)
        return best.hex if best else None

    def _wants_picket(self, system: SystemView) -> bool:
        if not self.view.holds(system.hex):
            return not system.forces and system.owner is None
        ships = self.situation.ships_at(system.hex)
        posted = any(self.situation.is_picket(ship) or ship.orbiting for ship in ships)
        return self.view.options.garrisons and not posted

    def _free_ships(self, hex: Hex) -> list[Ship]:
        """The fighting ships that can leave. A garrison stays, and spare pickets are set aside."""
        situation, designs = self.situation, self.view.designs
        here = sorted(situation.ships_at(hex), key=lambda ship: situation.points([ship]))
        free = [
            ship
            for ship in here
            if in_task_force(designs[ship.design])
            and can_jump(ship, designs)
            and not ship.retreated
        ]
        staying = [s for s in here if s not in free and holds_systems(designs[s.design])]
        if hex in self.view.system_at and self.view.options.garrisons and free and not staying:
            has_yard = self.view.system_at[hex].yard
            if has_yard or situation.points(free[:1]) <= _GARRISON_POINTS:
                free.pop(0)
        pickets = [ship for ship in free if situation.is_picket(ship)]
        warships = [ship for ship in free if not situation.is_picket(ship)]
        # A strong force takes pickets along, to leave in the systems that it takes.
        escorts = 2 if situation.points(warships) > 4 * _RAIDER_POINTS else 0
        self._pickets += [(hex, picket) for picket in pickets[escorts:]]
        return warships + pickets[:escorts] if warships else []

    def _send_force(self, hex: Hex, ships: list[Ship]) -> None:
        situation = self.situation
        strength = situation.points(ships)
        if self._must_guard(hex, strength):
            return
        targets = [
            system
            for system in situation.foreign
            if strength >= max(_RAIDER_POINTS, _ODDS * situation.enemy_points(system.hex))
            and system.hex not in self.claimed
        ]
        targets.sort(key=lambda system: -self._appeal(hex, system))
        train = [s for s in situation.ships_at(hex) if is_auxiliary(self.view.designs[s.design])]
        train = [s for s in train if can_jump(s, self.view.designs) and not s.retreated]
        for target in targets[:6]:
            if self._send(ships + train[:1], hex, target.hex):
                self.claimed.add(target.hex)
                return
        if (rally := self._nearest_held(hex, yard=True)) and rally != hex:
            self._send(ships + train[:1], hex, rally)

    def _must_guard(self, hex: Hex, strength: int) -> bool:
        """A force stays at a yard that a nearby enemy could take, and that it could not attack."""
        situation = self.situation
        threat = max(map(situation.enemy_points, situation.neighbours(hex)), default=0)
        return self.view.holds(hex) and self.view.system_at[hex].yard and _ODDS * threat > strength

    def _appeal(self, start: Hex, system: SystemView) -> float:
        return self.situation.worth(system) / (1 + self.situation.jumps(start, system.hex)) ** 2

    def _nearest_held(self, start: Hex, yard: bool = False) -> Hex | None:
        held = self.situation.held
        held = [hex for hex in held if self.view.system_at[hex].yard or not yard] or held
        return min(held, key=lambda hex: self.situation.jumps(start, hex), default=None)

    def _send(self, ships: list[Ship], start: Hex, goal: Hex) -> bool:
        load = priced(ships, self.view.designs)
        stop = self.situation.next_stop(start, goal, load)
        if stop is None:
            return False
        self.situation.berth(load, stop, leaving=start)
        self.orders.append(Move(tuple(ship.id for ship in ships), stop))
        return True
