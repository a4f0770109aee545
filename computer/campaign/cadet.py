"""The campaign cadet: it spends all that it has, and sends it at the nearest system not its own."""

from computer.campaign.situation import Situation
from rulebook.dice import Dice
from rulebook.orders.campaign import Build, CampaignOrder, Move
from rulebook.ships.pricing import points_with_fighters
from rulebook.strategy.fleets import Ship
from rulebook.strategy.hexes import Hex

_GARRISONS_A_TURN = 2


class Cadet:
    """It weighs no odds, builds no yards and gives supply no thought."""

    def __init__(self, situation: Situation, dice: Dice) -> None:
        self.situation, self.view, self.dice = situation, situation.view, dice
        self.orders: list[CampaignOrder] = []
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
        while ships and situation.is_picket(situation.design(ships[0])):
            unheld = [s.hex for s in situation.foreign if not s.owner and s.hex not in self.goals]
            if len(ships) < 3 or not self._send(ships[:1], hex, unheld):
                break
            ships = ships[1:]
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
        situation, treasury = self.situation, self.view.faction.treasury
        for yard in self.view.workshops:
            for bought in range(12):
                choices = [
                    design
                    for design in situation.warship_designs
                    if points_with_fighters(design) <= treasury
                    and situation.has_room(yard, [(design, points_with_fighters(design))])
                ]
                if not choices:
                    break
                garrisons = _GARRISONS_A_TURN * (2 if self.view.turn == 0 else 1)
                design = choices[0] if bought < garrisons else self.dice.choice(choices[-3:])
                treasury -= points_with_fighters(design)
                situation.berth([(design, points_with_fighters(design))], yard)
                self.orders.append(Build(design=design.name, place=yard))
