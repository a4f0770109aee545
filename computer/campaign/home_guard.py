"""The defence of the yards: which ships must stay, and which must come back."""

from computer.campaign.forces import Forces
from rulebook.strategy.fleets import Ship
from rulebook.strategy.hexes import Hex

_FRESH = 0.8  # The share of the treasury that a yard turns into ships in time to fight.
_HOPELESS = 400  # A guard that is short by more points than this would only be thrown away.
_SPARE = 250  # What any guard lets go, so that a siege does not stop all raiding.


class HomeGuard:
    def __init__(self, forces: Forces) -> None:
        self.forces, self.situation, self.view = forces, forces.situation, forces.view
        self._coming: dict[Hex, int] = {}
        threatened = sum(bool(self.situation.danger(yard)) for yard in self.view.workshops)
        self._fresh = _FRESH * self.view.faction.treasury / max(1, threatened)

    def is_needed(self, hex: Hex) -> bool:
        return self._wanted(hex) > 0

    def reinforce(self) -> None:
        """Forces one jump from a yard that is outmatched fall back on it, if that is enough."""
        forces = self.forces
        for yard in self.view.workshops:
            short = self._shortfall(yard)
            near = [hex for hex in self.situation.neighbours(yard) if hex in forces.at]
            near = [hex for hex in near if not self.is_needed(hex)]
            if short <= 0 or short - sum(map(forces.strength, near)) > _HOPELESS:
                continue
            for hex in sorted(near, key=forces.strength, reverse=True):
                ships = forces.those_that_fit(forces.at[hex], yard, []) if short > 0 else []
                short -= self.situation.strength(ships)
                forces.move(ships, hex, yard)
                self._coming[yard] = self._coming.get(yard, 0) + self.situation.strength(ships)

    def can_spare(self, hex: Hex) -> list[Ship]:
        ships, short = self.forces.at[hex], self._shortfall(hex)
        if not self.is_needed(hex) or short > _HOPELESS:
            return ships
        free: list[Ship] = []
        for ship in reversed(ships):
            if self.situation.strength([*free, ship]) <= max(_SPARE, -short):
                free.insert(0, ship)
        return free

    def _wanted(self, hex: Hex) -> float:
        """The points of ships that would match whatever may come."""
        if hex not in self.view.workshops:
            return 0
        return self.situation.danger(hex) - self.situation.fortification(hex) - self._fresh

    def _shortfall(self, hex: Hex) -> float:
        return self._wanted(hex) - self.forces.strength(hex) - self._coming.get(hex, 0)
