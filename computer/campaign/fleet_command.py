"""The computer in a resource-free campaign: whole fleets, one to a hex, and reinforcements."""

from collections import Counter
from typing import NamedTuple

from computer.campaign.situation import UNREACHABLE, Situation
from rulebook.dice import Dice
from rulebook.orders.campaign import CampaignOrder, Move, Reinforce, RequestAuxiliary, StartAt
from rulebook.ships.classes import is_auxiliary, size_group
from rulebook.ships.selection import with_air_wing
from rulebook.strategy.caps import SIZES, draw_mix
from rulebook.strategy.execution import stock_orders
from rulebook.strategy.fleets import Fleet, Reinforcement, Ship
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.movement import grounded
from rulebook.strategy.resource_free import picks
from rulebook.strategy.resource_free.first_fleet import starts
from rulebook.strategy.view import SystemView

LAND_GRAB = 3  # turns
_MIN_ROOM = 400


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
        self.ends = {
            f.hex: self._berth(situation.ships_at(f.hex), f.size) for f in self.view.fleets
        }
        self.front = {system.hex: self._to_front(system.hex) for system in self.view.systems}

    def give_orders(self) -> list[CampaignOrder]:
        view = self.view
        if view.turn == 0:
            start = max(starts(view), key=self._prospects)
            return [StartAt(start), *stock_orders(view)]
        fleets = [fleet for fleet in view.fleets if not grounded(fleet.ships, view.designs)]
        self.command(fleets)
        for index, due in enumerate(view.faction.reinforcements):
            if not self._reinforce(due, first=index == 0):
                break
        return self.orders

    def command(self, fleets: list[Fleet]) -> None:
        """Those at the front go first, and make room for those behind."""
        strength = self.situation.strength
        for fleet in sorted(fleets, key=lambda f: (self.front.get(f.hex, 0), -strength(f.ships))):
            foreign = [system.hex for system in self.open_targets(fleet.hex)]
            goal = foreign[0] if foreign else self._toward_front(fleet.hex)
            raids = foreign[1:] if self.view.turn <= LAND_GRAB else []
            staying = self.raid(fleet.ships, self.escorts(fleet.ships), raids)
            if goal:
                self.orders.append(Move(fleet.name, goal))
                self.depart(fleet.ships, fleet.hex)
                self.arrive(staying, goal, fleet.size)

    def landing_merit(self, hex: Hex, room: int, due: Reinforcement) -> float:
        return room / due.size - self.front[hex] / 4

    def open_targets(self, start: Hex) -> list[SystemView]:
        """Foreign systems one jump away that no other fleet is bound for, richest first."""
        situation = self.situation
        near = [hex for hex in situation.neighbours(start) if hex not in self.ends]
        foreign = [s for s in situation.foreign if s.hex in near and situation.may_enter(s.hex)]
        return sorted(foreign, key=situation.worth, reverse=True)

    def escorts(self, ships: list[Ship]) -> list[Ship]:
        """The least first, but never the last warship."""
        situation = self.situation
        escorts = [ship for ship in ships if size_group(situation.design(ship)) == "escort"]
        armed = sum(bool(situation.strength([ship])) for ship in ships)
        return sorted(escorts, key=lambda ship: situation.strength([ship]))[: max(0, armed - 1)]

    def raid(self, ships: list[Ship], raiders: list[Ship], targets: list[Hex]) -> list[Ship]:
        """Sends one raider to each target. Returns the ships that are left."""
        sent = set()
        for hex, ship in zip(targets, raiders, strict=False):
            self.orders.append(Move((ship.id,), hex))
            self.arrive([ship], hex)
            sent.add(ship.id)
        return [ship for ship in ships if ship.id not in sent]

    def arrive(self, ships: list[Ship], hex: Hex, size: int | None = None) -> None:
        there = self.ends.get(hex, Berth(0, 0))
        self.ends[hex] = self._berth([*there.ships, *ships], max(there.size, size or 0))

    def depart(self, ships: list[Ship], hex: Hex) -> None:
        gone, there = {ship.id for ship in ships}, self.ends.pop(hex)
        if left := [ship for ship in there.ships if ship.id not in gone]:
            self.ends[hex] = self._berth(left, there.size)

    def _berth(self, ships: list[Ship], size: int | None) -> Berth:
        return Berth(size or SIZES[0], self.situation.strength(ships), tuple(ships))

    def _toward_front(self, start: Hex) -> Hex | None:
        here = self.front.get(start, UNREACHABLE)
        near = (hex for hex in self.situation.neighbours(start) if hex not in self.ends)
        return next((hex for hex in near if self.view.holds(hex) and self.front[hex] < here), None)

    def _reinforce(self, due: Reinforcement, *, first: bool) -> bool:
        fullness = self.situation.catalogue.fullness

        def room(hex: Hex) -> int:
            """A navy with gaps reaches a fleet's other caps before it reaches its points."""
            size, points, _ = self.ends.get(hex, Berth(0, 0))
            return min(due.size, max(size, due.size) - round(points / fullness))

        sites = [hex for hex in self.situation.held if room(hex) >= _MIN_ROOM]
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
        self.ends[site] = Berth(max(size, due.size), points + round(room(site) * fullness))
        return True

    def _lacks_auxiliary(self, hex: Hex) -> bool:
        designs = [with_air_wing(self.situation.design(s)) for s in self.situation.ships_at(hex)]
        return any(design.fighters for design in designs) and not any(map(is_auxiliary, designs))

    def _to_front(self, hex: Hex) -> int:
        jumps = (self.situation.jumps(hex, system.hex) for system in self.situation.foreign)
        return min(jumps, default=UNREACHABLE)

    def _prospects(self, start: Hex) -> int:
        near = (start, *self.situation.neighbours(start))
        return sum(self.situation.worth(self.view.system_at[hex]) for hex in near)
