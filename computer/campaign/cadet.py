"""The campaign cadet: it spends all that it has, and sends it at the nearest system not its own."""

from computer.campaign.catalogue import one_of_the_largest
from computer.campaign.situation import Situation
from rulebook.dice import Dice
from rulebook.orders.campaign import CampaignOrder, Move
from rulebook.ships.design import Design
from rulebook.ships.pricing import points_with_fighters
from rulebook.strategy.caps import as_new
from rulebook.strategy.fleets import Ship
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.crowding import force_breaches
from rulebook.strategy.planning.yards import order_for

_GARRISONS_A_TURN = 2
_CHOICE = 3  # It picks at random from this many of the largest classes.


class Cadet:
    """It weighs no odds, builds no yards and gives supply no thought."""

    def __init__(self, situation: Situation, dice: Dice) -> None:
        self.situation, self.view, self.dice = situation, situation.view, dice
        self.orders: list[CampaignOrder] = []
        self.treasury = self.view.faction.treasury
        self.goals: set[Hex] = set()

    def give_orders(self) -> list[CampaignOrder]:
        for hex in sorted({fleet.hex for fleet in self.view.fleets}):
            self._sail(hex)
        self._build()
        return self.orders

    def _sail(self, hex: Hex) -> None:
        """The cheapest ship stays to hold the system. Pickets fan out, and the rest go together."""
        situation = self.situation
        ships = list(filter(situation.can_sail, situation.ships_at(hex)))
        ships.sort(key=lambda ship: situation.strength([ship]))
        ships = ships[situation.may_claim(hex) :]
        while ships and situation.catalogue.is_picket(situation.design(ships[0])):
            unheld = [s.hex for s in situation.foreign if not s.owner and s.hex not in self.goals]
            if len(ships) < 3 or not self._send(ships[:1], hex, unheld):
                break
            ships = ships[1:]
        # Under fleet caps, those that are left may be too few for their capital ships (C31).
        options = self.view.options
        while options.fleet_caps and force_breaches(situation.load(ships), options):
            ships.pop()
        self._send(ships, hex, [system.hex for system in situation.foreign])

    def _send(self, ships: list[Ship], start: Hex, goals: list[Hex]) -> bool:
        situation = self.situation
        goal = situation.nearest(start, [hex for hex in goals if hex != start])
        if goal is None or not ships:
            return False
        load, far = situation.load(ships), situation.jumps(start, goal)
        nearer = (h for h in situation.neighbours(start) if situation.jumps(goal, h) < far)
        stops = filter(situation.may_enter, nearer)
        stop = next((hex for hex in stops if situation.has_room(hex, load)), None)
        if stop:
            self.goals.add(goal)
            situation.berth(load, stop, leaving=start)
            self.orders.append(Move(tuple(ship.id for ship in ships), stop))
        return stop is not None

    def _build(self) -> None:
        situation, catalogue = self.situation, self.situation.catalogue
        garrisons = _GARRISONS_A_TURN * (2 if self.view.turn == 0 else 1)
        # With no escort to spend its change on, it saves up, or pickets would take all its RP.
        saves = not catalogue.escorts
        warships = [d for d in catalogue.warships if not (saves and catalogue.is_picket(d))]
        for yard in self.view.workshops:
            for design in situation.company_for(yard, self.treasury):
                self._order(design, yard)
            for bought in range(self.view.options.task_force.ships):
                pickets = self._possible([catalogue.picket] if bought < garrisons else [], yard)
                if not (choices := pickets or self._possible(warships, yard)):
                    break
                design = pickets[0] if pickets else one_of_the_largest(choices, _CHOICE, self.dice)
                self._order(design, yard)

    def _order(self, design: Design, yard: Hex) -> None:
        self.treasury -= points_with_fighters(design)
        self.situation.berth(as_new([design]), yard)
        self.orders.append(order_for(self.view.designs[design.name], yard))

    def _possible(self, designs: list[Design], yard: Hex) -> list[Design]:
        affordable = (d for d in designs if points_with_fighters(d) <= self.treasury)
        return [design for design in affordable if self.situation.has_room(yard, as_new([design]))]
