"""Taking systems: many at once, each with no more than is sure of it, and massing for the rest."""

from computer.campaign.forces import RAIDER_POINTS, Forces
from computer.campaign.home_guard import HomeGuard
from rulebook.strategy.fleets import Ship
from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.view import SystemView

# It attacks only with this much more than it expects to meet, or with a task force near full.
_ODDS, _FULL_FORCE = 1.4, 2000
_AMPLE = 1.6  # Ships beyond these odds are kept for other targets.
_EXPENDABLE = 500  # A smaller force may take its chance of meeting a larger one.
_COVER = 1.2  # A raider is made strong enough to beat any such force that is near.
_REMNANT = 200  # A force is not split so as to leave less than this.


class Offensive:
    def __init__(self, forces: Forces, guard: HomeGuard) -> None:
        self.forces, self.guard = forces, guard
        self.situation, self.view = forces.situation, forces.view

    def launch(self) -> None:
        for target in sorted(self.situation.foreign, key=self._prize, reverse=True):
            self._attack(target.hex)
        for hex in sorted(self.forces.at, key=self.forces.strength, reverse=True):
            if hex not in self.view.system_at:
                self.forces.withdraw(self.forces.at[hex], hex)
            elif self.forces.at[hex] and not self.guard.is_needed(hex) and not self._evade(hex):
                self._march(hex)

    def _prize(self, system: SystemView) -> float:
        """A fleet that can be beaten is worth beating, unless there is nowhere left to repair."""
        enemy = self.situation.enemy_points(system.hex)
        return self.situation.worth(system) + enemy / 20 if self.situation.held else -enemy

    def _needed(self, target: Hex) -> float:
        enemy = self.situation.enemy_points(target)
        if not enemy or not self.situation.held:
            return 1
        return min(max(RAIDER_POINTS, _ODDS * enemy), _FULL_FORCE)

    def _attack(self, target: Hex) -> None:
        """The forces a jump away go in together, if they are enough."""
        forces, situation = self.forces, self.situation
        wanted = max(self._needed(target), _AMPLE * situation.enemy_points(target))
        if situation.danger(target) < _EXPENDABLE:
            wanted = max(wanted, _COVER * situation.danger(target))

        def fitness(hex: Hex) -> tuple[bool, int]:
            """The least force that is enough by itself comes first, and then the strongest."""
            strength = forces.strength(hex)
            return strength < wanted, strength if strength >= wanted else -strength

        near = [h for h in forces.at if 0 < distance(h, target) <= self.view.options.jump_range]
        parties: dict[Hex, list[Ship]] = {}
        going: list[Ship] = []
        for hex in sorted(near, key=fitness):
            if (short := wanted - situation.strength(going)) > 0:
                party = self.detachment(self.guard.can_spare(hex), short)
                parties[hex] = forces.those_that_fit(party, target, going)
                going += parties[hex]
        strength = situation.strength(going)
        if strength >= self._needed(target) and self._is_safe(target, strength):
            forces.claimed.add(target)
            for hex, ships in parties.items():
                forces.move(ships, hex, target)

    def detachment(self, ships: list[Ship], wanted: float) -> list[Ship]:
        """The smallest ships that make up the points, with one picket to leave behind."""
        situation, catalogue = self.situation, self.situation.catalogue
        party: list[Ship] = []
        for ship in reversed(ships):
            if situation.strength(party) >= max(wanted, RAIDER_POINTS):
                break
            fights = catalogue.pickets_fight or not catalogue.is_picket(situation.design(ship))
            if fights or not party:
                party.insert(0, ship)
        rest = situation.strength(ships) - situation.strength(party)
        return party if rest >= _REMNANT else ships

    def _is_safe(self, hex: Hex, strength: int) -> bool:
        company = self.situation.fortification(hex)
        company += self.forces.strength(hex) * (hex in self.view.workshops)
        return strength < _EXPENDABLE or strength + company >= self.situation.danger(hex)

    def _evade(self, hex: Hex) -> bool:
        """A force that a stronger one could fall on goes out of its reach, toward a yard."""
        situation, ships = self.situation, self.forces.at[hex]
        strength = situation.strength(ships)
        if self._is_safe(hex, strength):
            return False
        ways = [
            way
            for way in situation.neighbours(hex)
            if situation.enemy_points(way) < _EXPENDABLE
            and situation.may_enter(way)
            and self._is_safe(way, strength)
            and situation.has_room(way, situation.load(ships))
        ]
        if way := situation.nearest(next(iter(self.view.workshops), hex), ways):
            self.forces.move(ships, hex, way)
        return bool(way)

    def _march(self, hex: Hex) -> None:
        """Toward a target that it can take, or else the one that it most wants help with."""
        forces, situation = self.forces, self.situation

        def merit(system: SystemView) -> float:
            beatable = forces.strength(hex) >= self._needed(system.hex)
            return situation.appeal(hex, system) * (3 if beatable else 1)

        for target in sorted(situation.foreign, key=merit, reverse=True)[:4]:
            jumps = situation.jumps(hex, target.hex)
            # Next to its target, it waits for the ships that are marching on it too.
            if jumps == 1 and target.hex not in forces.claimed:
                return
            if jumps > 1 and forces.advance(forces.at[hex], hex, target.hex):
                return
