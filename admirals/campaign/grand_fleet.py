"""The admiral in a resource-free campaign: both sides get the same ships, so it masses them."""

from admirals.campaign.fleet_command import Berth, FleetCommand
from admirals.campaign.situation import Situation
from rulebook.dice import Dice
from rulebook.strategy.caps import SIZES
from rulebook.strategy.fleets import Fleet, Reinforcement
from rulebook.strategy.hexes import Hex
from rulebook.strategy.view import SystemView

_ODDS = 1.2
_RAIDER = 300  # a fleet of fewer points is of more use taking systems than joining another
_MASSING = 3  # what a full fleet is worth, against landing all of a reinforcement at once


class GrandFleet(FleetCommand):
    def __init__(self, situation: Situation, dice: Dice) -> None:
        super().__init__(situation, dice)
        self._settled: set[Hex] = set()  # where fleets that have had their orders will be
        self._last_turn = self.view.turn >= self.view.options.max_turns

    def precedence(self, fleet: Fleet) -> tuple[int, ...]:
        return (-self.situation.strength(fleet.ships),)

    def goal(self, fleet: Fleet, foreign: list[SystemView]) -> Hex | None:
        strength = self.situation.strength(fleet.ships)
        beatable = [system for system in foreign if strength >= _ODDS * self._seen_at(system)]
        goal = self._rendezvous(fleet) or super().goal(fleet, beatable)
        self._settled.add(goal or fleet.hex)
        return goal

    def raids(self, fleet: Fleet, foreign: list[SystemView]) -> list[Hex]:
        """Lone ships are soon lost, so only while systems are empty, and on the last turn."""
        unguarded = [system for system in foreign if not self._seen_at(system)]
        return [s.hex for s in unguarded] if self._last_turn else super().raids(fleet, unguarded)

    def landing_merit(self, hex: Hex, room: int, due: Reinforcement) -> float:
        merged = self.ends.get(hex, Berth(0, 0)).points + room
        return super().landing_merit(hex, room, due) + _MASSING * merged / SIZES[-1]

    def _seen_at(self, system: SystemView) -> int:
        """Fleets seldom stay put, so only this turn's news counts. With no system, nothing does."""
        fresh = system.seen == self.view.turn and self.situation.held
        return self.situation.enemy_points(system.hex) if fresh else 0

    def _rendezvous(self, fleet: Fleet) -> Hex | None:
        """Where a stronger fleet that has room for this one is going."""
        small = self.situation.strength(fleet.ships) < _RAIDER
        if small or self._last_turn or fleet.hex in self._settled:
            return None
        near = [hex for hex in self.situation.neighbours(fleet.hex) if hex in self._settled]
        near = [hex for hex in near if self.view.holds(hex) or not self.situation.peaceable]
        return next((hex for hex in near if hex in self.ends and self.may_merge(fleet, hex)), None)
