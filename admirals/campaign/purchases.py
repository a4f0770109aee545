"""What the computer spends its RP on: fighters, then pickets, then a yard, then warships."""

from collections import Counter

from admirals.campaign.deployment import Deployment
from admirals.campaign.situation import UNREACHABLE
from rulebook.dice import Dice
from rulebook.orders.campaign import Build, BuildYard, CampaignOrder, Move, Rearm
from rulebook.ships.classes import is_auxiliary
from rulebook.ships.condition import GROUP_SIZE
from rulebook.ships.design import Design
from rulebook.ships.limits import TASK_FORCE
from rulebook.ships.pricing import fighter_cost, points_with_fighters
from rulebook.strategy.fleets import group_points, ships_of
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.yards import workshops

_OPENING_PICKETS = 5
_PICKETS_A_TURN = 4
_SYSTEMS_A_YARD = 6
# Small change is saved, since one cruiser does more than its price in corvettes.
_LEAST_WARSHIP = 160


class Purchases:
    def __init__(self, deployment: Deployment, dice: Dice) -> None:
        self.deployment = deployment
        self.situation = deployment.situation
        self.view = deployment.view
        self.dice = dice
        self.treasury = self.view.faction.treasury
        self.yards = workshops(self.view)
        self.orders: list[CampaignOrder] = []

    def open_campaign(self) -> None:
        home, picket = self.view.faction.home, self.situation.picket_design
        pickets = min(_OPENING_PICKETS, self.treasury // points_with_fighters(picket))
        self._build([picket] * pickets, home)
        self._warships(home)

    def spend(self) -> None:
        self._rearm()
        self._pickets()
        self._yard()
        for yard in sorted(self.yards, key=self._jumps_to_front):
            self._auxiliary(yard)
            self._warships(yard)

    def _rearm(self) -> None:
        for yard in self.yards:
            for ship in self.situation.ships_at(yard):
                groups = ship.condition.fighters
                cost = sum(fighter_cost(group.kind) - group_points(group) for group in groups)
                if any(group.strength < GROUP_SIZE for group in groups) and cost <= self.treasury:
                    self.treasury -= cost
                    self.orders.append(Rearm((ship.id,)))

    def _pickets(self) -> None:
        situation, design = self.situation, self.situation.picket_design
        load = [(design, points_with_fighters(design))]
        for number, yard in enumerate(self.yards * _PICKETS_A_TURN, 1):
            goal = self.deployment.nearest_post(yard)
            if goal is None or load[0][1] > self.treasury or situation.jumps(yard, goal) > 3:
                continue
            self.deployment.claimed.add(goal)
            if stop := situation.next_stop(yard, goal, load):
                fleet = f"Picket {self.view.turn}-{number}"
                self.treasury -= load[0][1]
                situation.berth(load, stop)
                self.orders += [
                    Build(design=design.name, place=yard, fleet=fleet),
                    Move(fleet, stop),
                ]

    def _yard(self) -> None:
        """A new yard goes well forward of the old ones, but not on the very front."""
        situation, options = self.situation, self.view.options
        wanted = len(self.yards) < 1 + len(situation.held) // _SYSTEMS_A_YARD
        if not wanted or options.yards_need_mothership or options.yard_cost > self.treasury:
            return
        sites = [h for h in situation.held if h not in self.yards and situation.will_hold(h)]

        def merit(site: Hex) -> int:
            apart = min((situation.jumps(site, yard) for yard in self.yards), default=0)
            return min(apart, 3) - abs(self._jumps_to_front(site) - 2)

        if sites:
            self.treasury -= options.yard_cost
            self.orders.append(BuildYard(max(sites, key=merit)))

    def _auxiliary(self, yard: Hex) -> None:
        """One is bought when ships are sailing with empty launchers and the navy has none."""
        ships = list(ships_of(self.view.fleets))
        if sum(bool(ship.condition.spent) for ship in ships) < 3:
            return
        if yard != self.yards[0] or any(is_auxiliary(self.view.designs[s.design]) for s in ships):
            return
        designs = (self.view.designs[name] for name in self.view.faction.catalogue)
        design = next(filter(is_auxiliary, designs), None)
        if design and points_with_fighters(design) <= self.treasury:
            self._build([design], yard)

    def _warships(self, yard: Hex) -> None:
        bought: list[Design] = []
        least = min(_LEAST_WARSHIP, self.view.options.starting_rp // 2)
        while len(bought) < TASK_FORCE.ships:
            load = [(design, points_with_fighters(design)) for design in bought]
            left = self.treasury - sum(points for _, points in load)
            choices = [
                design
                for design in self.situation.warship_designs
                if least <= (points := points_with_fighters(design)) <= left
                and self.situation.has_room(yard, [*load, (design, points)])
            ]
            if not choices:
                break
            bought.append(self.dice.choice(choices[-3:]))
        self._build(bought, yard)

    def _build(self, designs: list[Design], yard: Hex) -> None:
        load = [(design, points_with_fighters(design)) for design in designs]
        self.treasury -= sum(points for _, points in load)
        self.situation.berth(load, yard)
        for name, count in Counter(design.name for design in designs).items():
            self.orders.append(Build(count=count, design=name, place=yard))

    def _jumps_to_front(self, hex: Hex) -> int:
        foreign = self.situation.foreign
        return min((self.situation.jumps(hex, s.hex) for s in foreign), default=UNREACHABLE)
