"""Taking systems: many at once, each with no more than is sure of it, and massing for the rest."""

from collections import Counter

from computer.campaign.forces import RAIDER_POINTS, Forces
from computer.campaign.home_guard import HomeGuard
from rulebook.strategy.fleets import Ship, ships_of
from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.view import SystemView

# It attacks only with this much more than it expects to meet, or with a task force near full.
_ODDS, _FULL_FORCE = 1.4, 2000
# A full task force and bases outweigh any attack, so only a navy that is this much larger than all
# of its enemies' together wears them down.
_FORTRESS, _SUPERIOR = 2800, 1.5
_WAVES = 2  # A target draws this many times the force that it needs, and no more.
_OCCUPYING, _OCCUPYING_TURNS = 500, 3  # Spare forces of these points go this far to guard a system.
_AMPLE = 1.6  # Ships beyond these odds are kept for other targets.
_EXPENDABLE = 500  # A smaller force may take its chance of meeting a larger one.
_COVER = 1.2  # A raider is made strong enough to beat any such force that is near.
_REMNANT = 200  # A force is not split so as to leave less than this.


class Offensive:
    def __init__(self, forces: Forces, guard: HomeGuard) -> None:
        self.forces, self.guard = forces, guard
        self.situation, self.view = forces.situation, forces.view
        self._full = _FULL_FORCE * self.situation.catalogue.fullness
        self._bound = Counter[Hex]()  # the points that have been sent at each system
        self._targets = [
            s for s in self.situation.foreign if s.hex not in self.situation.perhaps_partners
        ]
        navy = self.situation.strength(list(ships_of(self.view.fleets)))
        enemies = sum(self.situation.enemy_points(s.hex) for s in self.situation.foreign)
        self._can_afford_losses = navy >= _SUPERIOR * enemies

    def launch(self) -> None:
        for target in sorted(self._targets, key=self._prize, reverse=True):
            self._attack(target.hex)
        # The head of a column moves first, and so makes room for those behind.
        for hex in sorted(self.forces.at, key=self._place_in_column):
            if hex not in self.view.system_at and not self.situation.roving:
                self.forces.withdraw(self.forces.at[hex], hex)
            elif self.forces.at[hex] and not self.guard.is_needed(hex) and not self._evade(hex):
                self._march(hex)
            # A truce that was made as it sailed has left it in a partner's system.
            if hex in self.view.system_at and not self.situation.may_enter(hex):
                self.forces.withdraw(self.forces.at[hex], hex)

    def _place_in_column(self, hex: Hex) -> tuple[int, int]:
        turns = (self.situation.turns(hex, system.hex) for system in self._targets)
        return min(turns, default=0), -self.forces.strength(hex)

    def _prize(self, system: SystemView) -> float:
        """A fleet that can be beaten is worth beating, unless there is nowhere left to repair."""
        enemy = self.situation.enemy_points(system.hex)
        return self.situation.worth(system) + enemy / 20 if self.situation.held else -enemy

    def _needed(self, target: Hex) -> float:
        enemy = self.situation.enemy_points(target)
        if not enemy or not self.situation.held:
            return 1
        if enemy > _FORTRESS and not self._can_afford_losses:
            return enemy
        return min(max(RAIDER_POINTS, _ODDS * enemy), self._full)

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
            self._bound[target] += strength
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
        danger = min(self.situation.danger(hex), self._full)
        return strength < _EXPENDABLE or strength + company >= danger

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
        forces, situation, strength = self.forces, self.situation, self.forces.strength(hex)

        def merit(system: SystemView) -> float:
            appeal = situation.appeal(system, situation.turns(hex, system.hex))
            return appeal * (3 if strength >= self._needed(system.hex) else 1)

        wanting = (s for s in self._targets if self._wants_more(s.hex))
        for target in sorted(wanting, key=merit, reverse=True)[:4]:
            turns = situation.turns(hex, target.hex)
            # Next to its target, it waits for the ships that are marching on it too.
            waits = turns == 1 and target.hex not in forces.claimed
            if waits or (turns > 1 and forces.march(forces.at[hex], hex, target.hex)):
                self._bound[target.hex] += strength
                return
        self._occupy(hex)

    def _wants_more(self, target: Hex) -> bool:
        needed = self._needed(target)
        is_as_good_as_taken = target in self.forces.claimed and needed <= RAIDER_POINTS
        return not is_as_good_as_taken and self._bound[target] < _WAVES * max(_EXPENDABLE, needed)

    def _occupy(self, hex: Hex) -> None:
        """Ships that no target needs spread out, so that a beaten enemy finds nothing to seize."""
        forces, situation = self.forces, self.situation
        posts = (post for post in situation.held if self._bound[post] < _OCCUPYING)
        for turns, post in sorted((situation.turns(hex, post), post) for post in posts):
            if not forces.at[hex] or turns > _OCCUPYING_TURNS:
                return
            party = self.detachment(forces.at[hex], _OCCUPYING - self._bound[post])
            if post == hex:
                forces.at[hex] = [ship for ship in forces.at[hex] if ship not in party]
            if post == hex or forces.march(party, hex, post):
                self._bound[post] += situation.strength(party)
