"""The computer in a resource-free campaign: whole fleets, one to a hex, and reinforcements."""

from collections import Counter

from admirals.campaign.situation import UNREACHABLE, Situation
from rulebook.dice import Dice
from rulebook.orders.campaign import CampaignOrder, Move, Reinforce, RequestAuxiliary, StartAt
from rulebook.ships.classes import is_auxiliary, size_group
from rulebook.strategy.caps import SIZES, draw_mix
from rulebook.strategy.execution import stock_orders
from rulebook.strategy.fleets import Fleet, Reinforcement
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.movement import grounded
from rulebook.strategy.resource_free import picks
from rulebook.strategy.resource_free.first_fleet import starts

_ODDS = 1.4
# What a system that it has not seen lately is thought to hold grows as reinforcements come in.
_UNSEEN_A_TURN, _UNSEEN_MOST, _LAND_GRAB = 150, 1400, 3
_FRESH = 4
# An attack leaves a system open behind it, so it makes few at a time.
_ATTACKS_A_TURN = 1
_LEAST_ROOM = 400


class FleetCommand:
    def __init__(self, situation: Situation, dice: Dice) -> None:
        self.situation, self.view, self.dice = situation, situation.view, dice
        self.orders: list[CampaignOrder] = []
        # The size and points of the fleet that will end the turn in each hex.
        self.ends = {fleet.hex: self._bulk(fleet) for fleet in self.view.fleets}
        self.attacks = 0
        self.front = {system.hex: self._to_front(system.hex) for system in self.view.systems}

    def give_orders(self) -> list[CampaignOrder]:
        view = self.view
        if view.turn == 0:
            start = max(starts(view), key=self._prospects)
            return [StartAt(start), *stock_orders(view, view.race)]
        # Those at the front go first, and make room for those behind.
        fleets = [fleet for fleet in view.fleets if not grounded(fleet.ships, view.designs)]
        for fleet in sorted(fleets, key=lambda f: (self.front.get(f.hex, 0), -self._bulk(f)[1])):
            self._command(fleet)
        for index, due in enumerate(view.faction.reinforcements):
            if not self._reinforce(due, first=index == 0):
                break
        return self.orders

    def _command(self, fleet: Fleet) -> None:
        situation, strength = self.situation, self._bulk(fleet)[1]
        near = [hex for hex in situation.neighbours(fleet.hex) if hex not in self.ends]
        foreign = [s for s in situation.foreign if s.hex in near]
        foreign.sort(key=situation.worth, reverse=True)
        goal = next((s.hex for s in foreign if self._can_take(s.hex, strength)), None)
        if goal:
            self.attacks += self._expected(goal) > 0
        else:
            here = self.front.get(fleet.hex, UNREACHABLE)
            goal = next((h for h in near if self.view.holds(h) and self.front[h] < here), None)
        if goal is None:
            return
        # Systems thought empty need only an escort each.
        empty = [s.hex for s in foreign if s.hex != goal and not self._expected(s.hex)]
        escorts = [s for s in fleet.ships if size_group(situation.design(s)) == "escort"]
        escorts.sort(key=lambda ship: situation.strength([ship]))
        for hex, ship in zip(empty, escorts[: len(fleet.ships) - 2], strict=False):
            self.orders.append(Move((ship.id,), hex))
            self.ends[hex] = SIZES[0], situation.strength([ship])
        self.orders.append(Move(fleet.name, goal))
        self.ends[goal] = self._bulk(fleet)
        if sum(other.hex == fleet.hex for other in self.view.fleets) == 1:
            del self.ends[fleet.hex]

    def _can_take(self, hex: Hex, strength: int) -> bool:
        enemy = self._expected(hex)
        if not enemy or not self.situation.held:
            return strength > 0
        return self.attacks < _ATTACKS_A_TURN and strength >= _ODDS * enemy

    def _expected(self, hex: Hex) -> int:
        system, turn = self.view.system_at[hex], self.view.turn
        if system.seen is not None and turn - system.seen <= _FRESH:
            return self.situation.enemy_points(hex)
        return min(_UNSEEN_MOST, _UNSEEN_A_TURN * max(0, turn - _LAND_GRAB))

    def _reinforce(self, due: Reinforcement, *, first: bool) -> bool:
        """As near the front as there is room for it."""

        def room(hex: Hex) -> int:
            size, points = self.ends.get(hex, (0, 0))
            return min(due.size, max(size, due.size) - points)

        sites = [hex for hex in self.situation.held if room(hex) >= _LEAST_ROOM]
        if not sites:
            return False
        site = max(sites, key=lambda hex: room(hex) / due.size - self.front[hex] / 4)
        lots: Counter[str] = Counter()
        if due.ships is None:
            limits = self.view.options.caps.limits(due.size)
            lots.update(d.name for d in draw_mix(picks.on_offer(self.view), limits, self.dice))
        elif first and self._lacks_auxiliary(site):
            self.orders.append(RequestAuxiliary())
        self.orders.append(Reinforce(site, tuple((n, name) for name, n in lots.items())))
        size, points = self.ends.get(site, (0, 0))
        self.ends[site] = max(size, due.size), points + room(site)
        return True

    def _lacks_auxiliary(self, hex: Hex) -> bool:
        designs = [self.situation.design(ship) for ship in self.situation.ships_at(hex)]
        return any(design.fighters for design in designs) and not any(map(is_auxiliary, designs))

    def _bulk(self, fleet: Fleet) -> tuple[int, int]:
        return fleet.size or SIZES[0], self.situation.strength(fleet.ships)

    def _to_front(self, hex: Hex) -> int:
        jumps = (self.situation.jumps(hex, system.hex) for system in self.situation.foreign)
        return min(jumps, default=UNREACHABLE)

    def _prospects(self, start: Hex) -> int:
        near = (start, *self.situation.neighbours(start))
        return sum(self.situation.worth(self.view.system_at[hex]) for hex in near)
