"""The computer in a resource-free campaign: whole fleets, one to a hex, and reinforcements."""

from collections import Counter
from typing import NamedTuple

from admirals.campaign.situation import UNREACHABLE, Situation
from rulebook.dice import Dice
from rulebook.orders.campaign import CampaignOrder, Move, Reinforce, RequestAuxiliary, StartAt
from rulebook.ships.classes import is_auxiliary, size_group
from rulebook.strategy.caps import SIZES, draw_mix
from rulebook.strategy.execution import stock_orders
from rulebook.strategy.fleets import Fleet, Reinforcement, Ship, at_full_strength
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.movement import grounded
from rulebook.strategy.resource_free import picks
from rulebook.strategy.resource_free.first_fleet import starts
from rulebook.strategy.view import SystemView

_LAND_GRAB = 3  # turns
_LEAST_ROOM = 400


class Berth(NamedTuple):
    """The fleet that will end the turn in a hex."""

    size: int
    points: int
    ships: tuple[Ship, ...] = ()


class FleetCommand:
    """The cadet's way: each fleet takes the richest system beside it, whatever may be there."""

    def __init__(self, situation: Situation, dice: Dice) -> None:
        self.situation, self.view, self.dice = situation, situation.view, dice
        self.orders: list[CampaignOrder] = []
        self.ends = {f.hex: self.berth(situation.ships_at(f.hex), f.size) for f in self.view.fleets}
        self.front = {system.hex: self._to_front(system.hex) for system in self.view.systems}

    def give_orders(self) -> list[CampaignOrder]:
        view = self.view
        if view.turn == 0:
            start = max(starts(view), key=self._prospects)
            return [StartAt(start), *stock_orders(view, view.race)]
        fleets = [fleet for fleet in view.fleets if not grounded(fleet.ships, view.designs)]
        for fleet in sorted(fleets, key=self.precedence):
            self._command(fleet)
        for index, due in enumerate(view.faction.reinforcements):
            if not self._reinforce(due, first=index == 0):
                break
        return self.orders

    def precedence(self, fleet: Fleet) -> tuple[int, ...]:
        """Those at the front go first, and make room for those behind."""
        return self.front.get(fleet.hex, 0), -self.situation.strength(fleet.ships)

    def goal(self, fleet: Fleet, foreign: list[SystemView]) -> Hex | None:
        """`foreign` are those one jump away that no other fleet is bound for, richest first."""
        if foreign:
            return foreign[0].hex
        here = self.front.get(fleet.hex, UNREACHABLE)
        near = (hex for hex in self.situation.neighbours(fleet.hex) if hex not in self.ends)
        return next((hex for hex in near if self.view.holds(hex) and self.front[hex] < here), None)

    def raids(self, fleet: Fleet, foreign: list[SystemView]) -> list[Hex]:
        """The systems to send one small ship each to."""
        return [system.hex for system in foreign if self.view.turn <= _LAND_GRAB]

    def landing_merit(self, hex: Hex, room: int, due: Reinforcement) -> float:
        return room / due.size - self.front[hex] / 4

    def berth(self, ships: list[Ship], size: int | None = None) -> Berth:
        return Berth(size or SIZES[0], self.situation.strength(ships), tuple(ships))

    def may_merge(self, fleet: Fleet, hex: Hex) -> bool:
        """With the fleet that will be there, within the larger one's caps (C34)."""
        there = self.ends[hex]
        load = at_full_strength([*there.ships, *fleet.ships], self.view.designs)
        return not self.view.options.caps.breaches(load, max(there.size, fleet.size or SIZES[0]))

    def _command(self, fleet: Fleet) -> None:
        situation = self.situation
        near = [hex for hex in situation.neighbours(fleet.hex) if hex not in self.ends]
        foreign = [s for s in situation.foreign if s.hex in near and not situation.peaceable]
        foreign.sort(key=situation.worth, reverse=True)
        goal = self.goal(fleet, foreign)
        raids = self.raids(fleet, [system for system in foreign if system.hex != goal])
        staying = list(fleet.ships)
        for hex, ship in zip(raids, self._spare_ships(fleet), strict=False):
            self.orders.append(Move((ship.id,), hex))
            self.ends[hex] = self.berth([ship])
            staying.remove(ship)
        if goal:
            self.orders.append(Move(fleet.name, goal))
            there = self.ends.get(goal, Berth(0, 0))
            self.ends[goal] = self.berth([*there.ships, *staying], max(there.size, fleet.size or 0))
            left = [s for s in self.ends[fleet.hex].ships if all(s is not o for o in fleet.ships)]
            self.ends[fleet.hex] = self.berth(left, self.ends[fleet.hex].size)
            if not left:
                del self.ends[fleet.hex]

    def _spare_ships(self, fleet: Fleet) -> list[Ship]:
        """Its escorts, the least first, but never its last warship."""
        situation = self.situation
        escorts = [ship for ship in fleet.ships if size_group(situation.design(ship)) == "escort"]
        armed = sum(bool(situation.strength([ship])) for ship in fleet.ships)
        return sorted(escorts, key=lambda ship: situation.strength([ship]))[: max(0, armed - 1)]

    def _reinforce(self, due: Reinforcement, *, first: bool) -> bool:
        def room(hex: Hex) -> int:
            size, points, _ = self.ends.get(hex, Berth(0, 0))
            return min(due.size, max(size, due.size) - points)

        sites = [hex for hex in self.situation.held if room(hex) >= _LEAST_ROOM]
        if not sites:
            return False
        site = max(sites, key=lambda hex: self.landing_merit(hex, room(hex), due))
        lots: Counter[str] = Counter()
        if due.ships is None:
            limits = self.view.options.caps.limits(due.size)
            lots.update(d.name for d in draw_mix(picks.on_offer(self.view), limits, self.dice))
        elif first and self._lacks_auxiliary(site):
            self.orders.append(RequestAuxiliary())
        self.orders.append(Reinforce(site, tuple((n, name) for name, n in lots.items())))
        size, points, _ = self.ends.get(site, Berth(0, 0))
        self.ends[site] = Berth(max(size, due.size), points + room(site))
        return True

    def _lacks_auxiliary(self, hex: Hex) -> bool:
        designs = [self.situation.design(ship) for ship in self.situation.ships_at(hex)]
        return any(design.fighters for design in designs) and not any(map(is_auxiliary, designs))

    def _to_front(self, hex: Hex) -> int:
        jumps = (self.situation.jumps(hex, system.hex) for system in self.situation.foreign)
        return min(jumps, default=UNREACHABLE)

    def _prospects(self, start: Hex) -> int:
        near = (start, *self.situation.neighbours(start))
        return sum(self.situation.worth(self.view.system_at[hex]) for hex in near)
