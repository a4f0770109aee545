"""Where the computer sends the ships that it has: to resupply, to attack, to mass, to garrison."""

from admirals.campaign.situation import UNREACHABLE, Situation
from rulebook.orders.campaign import Move
from rulebook.ships.classes import is_auxiliary
from rulebook.ships.condition import GROUP_SIZE
from rulebook.ships.limits import in_task_force
from rulebook.strategy.fleets import Ship, can_jump, holds_systems
from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.routes import route
from rulebook.strategy.view import SystemView

# It attacks only with this much more than it expects to meet, or with a task force near full.
_ODDS = 1.4
_FULL_FORCE = 2000
# A smaller force than this waits for company, rather than go looking for fights.
_RAIDER_POINTS = 600
# Pickets that sail with a force, to be left in the systems that it takes.
ESCORTS = 2


class Deployment:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.view = situation.view
        self.orders: list[Move] = []
        self.claimed: set[Hex] = set()
        # The ships still without orders, by hex, the strongest first.
        self._forces: dict[Hex, list[Ship]] = {}
        self._pickets: list[tuple[Hex, Ship]] = []

    def deploy(self) -> None:
        situation = self.situation
        for hex in sorted({fleet.hex for fleet in self.view.fleets}):
            self._muster(hex)
        for hex in list(self._forces):
            if self._needs_yard(hex):
                self._withdraw(hex, self._forces.pop(hex))
        for target in sorted(situation.foreign, key=self._prize, reverse=True):
            self._attack(target.hex)
        for hex in sorted(self._forces, key=self._strength, reverse=True):
            self._march(hex)
        for hex, picket in self._pickets:
            self._post(hex, picket)

    def posts(self, start: Hex) -> list[Hex]:
        """The systems that want a picket, best first: those thought empty, and ours without one."""
        posts = [system for system in self.view.systems if self._wants_picket(system)]
        posts = [s for s in posts if 0 < self.situation.jumps(start, s.hex) < UNREACHABLE]
        return [s.hex for s in sorted(posts, key=lambda s: self._appeal(start, s), reverse=True)]

    def _wants_picket(self, system: SystemView) -> bool:
        situation, designs = self.situation, self.situation.designs_at(system.hex)
        if system.hex in self.claimed or any(map(situation.is_picket, designs)):
            return False
        if self.view.holds(system.hex):
            return self.view.options.garrisons
        return system.owner is None and not situation.enemy_points(system.hex)

    def _muster(self, hex: Hex) -> None:
        """The cheapest warship stays as the garrison, and spare pickets are set aside."""
        situation, design = self.situation, self.situation.design
        here = sorted(situation.ships_at(hex), key=lambda ship: -situation.strength([ship]))
        able = [ship for ship in here if can_jump(ship, self.view.designs) and not ship.retreated]
        free = [ship for ship in able if in_task_force(design(ship))]
        held = any(holds_systems(design(ship)) for ship in here if ship not in free)
        if free and not held and hex in self.view.system_at and self.view.options.garrisons:
            free.pop()
        # With no system left there is nothing to picket, and everything fights.
        pickets = [ship for ship in free if situation.is_picket(design(ship)) and situation.held]
        warships = [ship for ship in free if ship not in pickets]
        escorts = ESCORTS if warships and not self.posts(hex) else bool(warships)
        self._pickets += [(hex, picket) for picket in pickets[escorts:]]
        auxiliaries = [ship for ship in able if is_auxiliary(design(ship))]
        if force := warships + pickets[:escorts] + auxiliaries:
            self._forces[hex] = force

    def _strength(self, hex: Hex) -> int:
        return self.situation.strength(self._forces.get(hex, []))

    def _needs_yard(self, hex: Hex) -> bool:
        """Whether half of the force is short of something that it cannot get where it is."""
        if hex in self.view.workshops or not self.view.workshops:
            return False
        force, options = self._forces[hex], self.view.options
        reloads = not options.auxiliaries or any(map(is_auxiliary, self.situation.designs_at(hex)))

        def short(ship: Ship) -> bool:
            condition = ship.condition
            wing = [group.strength for group in condition.fighters]
            return (
                (bool(condition.spent) and not reloads)
                or 2 * sum(wing) < GROUP_SIZE * len(wing)
                or (options.lasting_damage and condition.damage.hull > 0)
            )

        return 2 * self.situation.strength(list(filter(short, force))) >= self._strength(hex)

    def _must_guard(self, hex: Hex) -> bool:
        """A force stays at a yard while an enemy fleet that it just saw is one jump off."""
        seen = (self.view.system_at[near] for near in self.situation.neighbours(hex))
        fresh = [system.hex for system in seen if (system.seen or 0) >= self.view.turn - 1]
        threat = max(map(self.situation.enemy_points, fresh), default=0)
        return hex in self.view.workshops and _ODDS * threat > self._strength(hex)

    def _needed(self, target: Hex) -> float:
        enemy = self.situation.enemy_points(target)
        if not enemy or not self.situation.held:
            return 1
        return min(max(_RAIDER_POINTS, _ODDS * enemy), _FULL_FORCE)

    def _prize(self, system: SystemView) -> float:
        """A fleet that can be beaten is worth beating, unless there is nowhere left to repair."""
        enemy = self.situation.enemy_points(system.hex)
        return self.situation.worth(system) + enemy / 20 if self.situation.held else -enemy

    def _attack(self, target: Hex) -> None:
        """The forces a jump away go in together, the strongest first, if they are enough."""
        situation = self.situation
        near = [h for h in self._forces if 0 < distance(h, target) <= self.view.options.jump_range]
        parties: dict[Hex, list[Ship]] = {}
        going: list[Ship] = []
        for hex in sorted(near, key=self._strength, reverse=True):
            wanted = max(self._needed(target), 2 * situation.enemy_points(target))
            if situation.strength(going) < wanted and not self._must_guard(hex):
                parties[hex] = self._those_that_fit(self._forces[hex], target, going)
                going += parties[hex]
        if situation.strength(going) >= self._needed(target):
            self.claimed.add(target)
            for hex, ships in parties.items():
                self._move(ships, hex, target)
                self._forces[hex] = [ship for ship in self._forces[hex] if ship not in ships]

    def _march(self, hex: Hex) -> None:
        """Toward a target that it can take, or else the one that it most wants help with."""
        situation, ships = self.situation, self._forces[hex]
        if not ships or self._must_guard(hex):
            return
        if hex not in self.view.system_at:
            self._withdraw(hex, ships)
            return

        def merit(system: SystemView) -> float:
            beatable = self._strength(hex) >= self._needed(system.hex)
            return self._appeal(hex, system) * (3 if beatable else 1)

        for target in sorted(situation.foreign, key=merit, reverse=True)[:4]:
            # Next to its target, it waits for the ships that are marching on it too.
            if situation.jumps(hex, target.hex) == 1 and target.hex not in self.claimed:
                return
            if situation.jumps(hex, target.hex) > 1 and self._advance(ships, hex, target.hex):
                return

    def _advance(self, ships: list[Ship], start: Hex, goal: Hex) -> bool:
        """If they cannot all go, the strongest fill what room there is ahead."""
        for count in range(len(ships), 0, -1):
            if stop := self.situation.next_stop(start, goal, self.situation.load(ships[:count])):
                self._move(self._those_that_fit(ships, stop, []), start, stop)
                return True
        return False

    def _withdraw(self, hex: Hex, ships: list[Ship]) -> None:
        situation = self.situation
        goal = situation.nearest(hex, self.view.workshops or situation.held)
        if goal is None or self._advance(ships, hex, goal) or hex in self.view.system_at:
            return
        # Cut off in deep space, it goes round the enemy.
        stops = route(self.view, hex, goal)
        if stops and situation.has_room(stops[0], situation.load(ships)):
            self._move(ships, hex, stops[0])

    def _post(self, hex: Hex, picket: Ship) -> None:
        for goal in self.posts(hex)[:3]:
            if self._advance([picket], hex, goal):
                self.claimed.add(goal)
                return
        self._withdraw(hex, [picket])

    def _appeal(self, start: Hex, system: SystemView) -> float:
        return self.situation.worth(system) / (1 + self.situation.jumps(start, system.hex)) ** 2

    def _those_that_fit(self, ships: list[Ship], hex: Hex, going: list[Ship]) -> list[Ship]:
        fit: list[Ship] = []
        for ship in ships:
            if self.situation.has_room(hex, self.situation.load([*going, *fit, ship])):
                fit.append(ship)
        return fit

    def _move(self, ships: list[Ship], start: Hex, stop: Hex) -> None:
        if ships:
            self.situation.berth(self.situation.load(ships), stop, leaving=start)
            self.orders.append(Move(tuple(ship.id for ship in ships), stop))
