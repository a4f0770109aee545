"""What the computer spends its RP on: fighters, bases, pickets, a yard, and then warships."""

import math
from collections import Counter

from computer.campaign.catalogue import one_of_the_largest
from computer.campaign.forces import ESCORTS, Forces
from computer.campaign.pickets import posts
from computer.campaign.situation import UNREACHABLE
from rulebook.dice import Dice
from rulebook.orders.campaign import BuildYard, CampaignOrder, Move, Rearm
from rulebook.ships.classes import is_auxiliary
from rulebook.ships.design import Design
from rulebook.ships.limits import in_task_force
from rulebook.ships.pricing import points_with_fighters
from rulebook.strategy.caps import as_new
from rulebook.strategy.fleets import holds_systems, ship_points, ships_of
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.yards import full_wing, order_for, price
from rulebook.strategy.routes import reach

_OPENING_PICKETS = 3
# Bases are built only beside a task force that is near full, and up to these odds.
_GARRISONED, _FORTIFY = 1900, 1.3
_CHOICE = 6  # It picks at random from this many of the largest classes, for a mixed navy.
_PICKETS_A_TURN = 4
_PICKET_JUMPS = 3
# It wants twice as many yards when they are all far from the front, or its money piles up.
_SYSTEMS_A_YARD, _REMOTE, _RICH = 12, 3, 900
# Small change is saved, since a task force has only twelve berths to fill.
_MIN_WARSHIP = 100
_SURPLUS, _SQUADRONS = 300, 3  # RP left once the yards are full buy this many more lots at each
_GUARDS = 5  # the most of a yard's berths that go to ships that cannot jump
_NEED_RELOADING = ("salvo_launcher", "salvo_rack", "scattergun", "mkp")
_MISSILE_SHIPS_AN_AUXILIARY = 5


class Purchases:
    def __init__(self, forces: Forces, dice: Dice) -> None:
        self.forces, self.situation, self.view = forces, forces.situation, forces.view
        self.dice, self.catalogue = dice, forces.situation.catalogue
        self.treasury = self.view.faction.treasury
        self._fronts: dict[Hex, int] = {}
        self.yards = sorted(self.view.workshops, key=self._jumps_to_front)
        self.orders: list[CampaignOrder] = []

    def open_campaign(self) -> None:
        home = self.view.faction.home
        self._buy([self.catalogue.picket] * _OPENING_PICKETS, home)
        self._warships(home)

    def spend(self) -> None:
        self._rearm()
        self._bases()
        # The guard has counted on these ships. The yard that is the easiest to save comes first.
        for yard in sorted(filter(self._exposure, self.yards), key=self._exposure):
            self._warships(yard)
        self._pickets()
        self._yard()
        self._auxiliary()
        for yard in self.yards:
            if self._warships(yard):
                posted = sum(map(self.catalogue.is_picket, self.situation.designs_at(yard)))
                self._buy([self.catalogue.picket] * (1 + ESCORTS - posted), yard)
        for yard in self.yards * _SQUADRONS:
            if self.treasury >= _SURPLUS:
                self._squadron(yard)

    def _squadron(self, yard: Hex) -> None:
        """Ships that are built straight into a jump take no room at a yard that is full (C18)."""
        designs = self._line() or self.catalogue.warships
        for stop in self._slipways(yard):
            if lot := self._largest(designs, stop):
                fleet = f"Squadron {self.view.turn}-{len(self.orders)}"
                self._order(lot, yard, fleet, stop)
                self.orders.append(Move(fleet, stop))
                return

    def _slipways(self, yard: Hex) -> list[Hex]:
        """Its own systems within a jump, the nearest to the front first, and then empty hexes."""
        view, situation = self.view, self.situation
        own = sorted(filter(view.holds, situation.neighbours(yard)), key=self._jumps_to_front)
        empty = (hex for hex in reach(view, yard) if hex not in view.system_at)
        return [*own, *empty] if situation.roving else own

    def _exposure(self, hex: Hex) -> int:
        """The points by which the strongest enemy in reach outweighs what will be there."""
        there = (d for d in self.situation.designs_at(hex) if holds_systems(d))
        return max(0, self.situation.danger(hex) - _cost(list(there)))

    def _rearm(self) -> None:
        situation = self.situation
        ends = {id: Hex(move.place) for move in self.forces.orders for id in move.ships}
        for yard in self.yards:
            for ship in situation.ships_at(yard):
                design = situation.design(ship)
                points = price(design, full_wing(design, ship.condition.fighters))
                cost = points - ship_points(ship, self.view.designs)
                if (
                    0 < cost <= self.treasury
                    and situation.has_room(yard, [])
                    and situation.berth_rearmed(ship, points, ends.get(ship.id, yard))
                ):
                    self.treasury -= cost
                    self.orders.append(Rearm((ship.id,)))

    def _bases(self) -> None:
        """They fight beside a full task force, and so tip a battle for a yard."""
        situation, view, base = self.situation, self.view, self.catalogue.base
        for yard in filter(view.holds, self.yards):
            afloat = situation.strength(situation.ships_at(yard))
            built = situation.fortification(yard)
            short = _FORTIFY * situation.danger(yard) - afloat - built
            if short > 0 and base and afloat >= _GARRISONED * self.catalogue.fullness:
                room = (view.options.base_cap - built) // _cost([base])
                self._buy([base] * min(room, math.ceil(short / _cost([base]))), yard)

    def _pickets(self) -> None:
        """Each is built straight into a jump toward its post."""
        situation, design = self.situation, self.catalogue.picket
        load, cost = as_new([design]), points_with_fighters(design)
        for number, yard in enumerate(self.yards * _PICKETS_A_TURN, 1):
            goals = posts(self.forces, yard)
            for goal in (post for post in goals if situation.jumps(yard, post) <= _PICKET_JUMPS):
                if cost <= self.treasury and (stop := situation.next_stop(yard, goal, load)):
                    fleet = f"Picket {self.view.turn}-{number}"
                    self.treasury -= cost
                    self.forces.claimed.add(goal)
                    situation.berth(load, stop)
                    self.orders.append(order_for(self.view.designs[design.name], yard, fleet=fleet))
                    self.orders.append(Move(fleet, stop))
                    break

    def _yard(self) -> None:
        """A new yard goes well forward of the old ones, but not where an enemy could take it."""
        situation, options = self.situation, self.view.options
        remote = all(self._jumps_to_front(yard) >= _REMOTE for yard in self.yards)
        share = _SYSTEMS_A_YARD // 2 if remote or self.treasury >= _RICH else _SYSTEMS_A_YARD
        wanted = len(self.yards) < 1 + len(situation.held) // share
        sites = [
            hex
            for hex in (self.view.motherships if options.yards_need_mothership else situation.held)
            if self.view.holds(hex) and not self.view.system_at[hex].yard
            if any(map(holds_systems, situation.designs_at(hex)))
            if not (self.yards and self._exposure(hex))
        ]

        def merit(site: Hex) -> tuple[int, Hex]:
            apart = min((situation.jumps(site, yard) for yard in self.yards), default=0)
            return min(apart, 3) - abs(self._jumps_to_front(site) - 2), site

        if wanted and sites and options.yard_cost <= self.treasury:
            self.treasury -= options.yard_cost
            self.orders.append(BuildYard(max(sites, key=merit)))

    def _auxiliary(self) -> None:
        """Missile ships get auxiliaries, built where some of them are about to sail from."""
        navy = list(map(self.situation.design, ships_of(self.view.fleets)))
        wanted = sum(map(_has_missiles, navy)) // _MISSILE_SHIPS_AN_AUXILIARY
        if not self.view.options.auxiliaries or sum(map(is_auxiliary, navy)) >= wanted:
            return
        auxiliary = self.catalogue.auxiliary
        for yard in self.yards:
            here = self.situation.designs_at(yard)
            if auxiliary and any(map(_has_missiles, here)) and not any(map(is_auxiliary, here)):
                self._buy([auxiliary], yard)
                return

    def _warships(self, yard: Hex) -> bool:
        catalogue = self.catalogue
        if company := self.situation.company_for(yard, self.treasury):
            self._order(company, yard)
        posted = sum(in_task_force(d) and not d.ftl for d in self.situation.designs_at(yard))
        self._buy_largest(catalogue.guards, yard, _GUARDS - posted)
        line = self._line()
        bought = self._buy_largest(line, yard)
        # Small escorts are all that some navies have for the room that larger ships may not take.
        has_only_small = all(design not in line for design in catalogue.escorts)
        if has_only_small and not any(self.situation.has_room(yard, as_new([d])) for d in line):
            bought += self._buy_largest(catalogue.escorts, yard)
        return bool(bought)

    def _line(self) -> list[Design]:
        least = min(_MIN_WARSHIP, self.view.options.starting_rp // 2)
        return [design for design in self.catalogue.warships if _cost([design]) >= least]

    def _buy_largest(self, designs: list[Design], yard: Hex, most: float = math.inf) -> int:
        bought = self._largest(designs, yard, most)
        self._order(bought, yard)
        return len(bought)

    def _largest(self, designs: list[Design], berth: Hex, most: float = math.inf) -> list[Design]:
        """Among the largest that it can pay for and berth, until there are none."""
        bought: list[Design] = []
        while len(bought) < most:
            left, load = self.treasury - _cost(bought), as_new(bought)
            affordable = (ship for ship in as_new(designs) if ship[1] <= left)
            choices = [s[0] for s in affordable if self.situation.has_room(berth, [*load, s])]
            if not choices:
                break
            bought.append(one_of_the_largest(choices, _CHOICE, self.dice))
        return bought

    def _buy(self, designs: list[Design], yard: Hex) -> None:
        """As many of them as it can pay for and berth."""
        bought: list[Design] = []
        for design in designs:
            lot = [*bought, design]
            if _cost(lot) <= self.treasury and self.situation.has_room(yard, as_new(lot)):
                bought = lot
        self._order(bought, yard)

    def _order(
        self, designs: list[Design], yard: Hex, fleet: str | None = None, berth: Hex | None = None
    ) -> None:
        self.treasury -= _cost(designs)
        self.situation.berth(as_new(designs), berth or yard)
        for name, count in Counter(design.name for design in designs).items():
            self.orders.append(order_for(self.view.designs[name], yard, count, fleet))

    def _jumps_to_front(self, hex: Hex) -> int:
        if hex not in self._fronts:
            jumps = (self.situation.jumps(hex, system.hex) for system in self.situation.foreign)
            self._fronts[hex] = min(jumps, default=UNREACHABLE)
        return self._fronts[hex]


def _cost(designs: list[Design]) -> int:
    return sum(map(points_with_fighters, designs))


def _has_missiles(design: Design) -> bool:
    return any(system.type in _NEED_RELOADING for system in design.systems)
