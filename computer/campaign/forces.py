"""The ships that still want orders this turn, and the moves that give them some."""

from computer.campaign.situation import Situation
from rulebook.orders.campaign import Move
from rulebook.strategy.fleets import Ship
from rulebook.strategy.hexes import Hex
from rulebook.strategy.routes import route

RAIDER_POINTS = 100  # A smaller force waits for company, and goes looking for no fight.
ESCORTS = 2  # Pickets that sail with a force, to be left in the systems that it takes.


class Forces:
    def __init__(self, situation: Situation) -> None:
        self.situation, self.view = situation, situation.view
        self.at: dict[Hex, list[Ship]] = {}  # the strongest first
        self.claimed: set[Hex] = set()  # systems that ships have been sent to take or hold
        self.orders: list[Move] = []

    def strength(self, hex: Hex) -> int:
        return self.situation.strength(self.at.get(hex, []))

    def those_that_fit(self, ships: list[Ship], hex: Hex, going: list[Ship]) -> list[Ship]:
        def fits(party: list[Ship]) -> bool:
            return self.situation.has_room(hex, self.situation.load([*going, *party]))

        # Under fleet caps a capital ship may be legal only in company (C31), so try the most first.
        most = next((count for count in range(len(ships), 0, -1) if fits(ships[:count])), 0)
        fit = ships[:most]
        for ship in ships[most:]:
            if fits([*fit, ship]):
                fit.append(ship)
        return fit

    def advance(self, ships: list[Ship], start: Hex, goal: Hex) -> bool:
        """If they cannot all go, the strongest fill what room there is ahead."""
        for count in range(len(ships), 0, -1):
            if stop := self.situation.next_stop(start, goal, self.situation.load(ships[:count])):
                self.move(self.those_that_fit(ships, stop, []), start, stop)
                return True
        return False

    def march(self, ships: list[Ship], start: Hex, goal: Hex) -> bool:
        """As `advance`, but through deep space if the road by systems is blocked or longer."""
        situation, load = self.situation, self.situation.load(ships)
        stop = situation.next_stop(start, goal, load)
        if not stop or situation.turns(stop, goal) >= situation.turns(start, goal):
            stop = situation.waypoint(start, goal, load) or stop
        if stop is None:
            return self.advance(ships, start, goal)
        self.move(ships, start, stop)
        return True

    def withdraw(self, ships: list[Ship], start: Hex) -> None:
        situation = self.situation
        goal = situation.nearest(start, self.view.workshops or situation.held)
        if goal is None or self.march(ships, start, goal) or start in self.view.system_at:
            return
        # Cut off in deep space, it goes round the enemy.
        stops = route(self.view, start, goal)
        if not stops or not situation.has_room(stops[0], situation.load(ships)):
            return
        trespass = stops[0] in self.view.system_at and not self.view.holds(stops[0])
        if not (trespass and situation.peaceable):
            self.move(ships, start, stops[0])

    def move(self, ships: list[Ship], start: Hex, stop: Hex) -> None:
        if not ships:
            return
        self.situation.berth(self.situation.load(ships), stop, leaving=start)
        self.orders.append(Move(tuple(ship.id for ship in ships), stop))
        if start in self.at:
            going = {ship.id for ship in ships}
            self.at[start] = [ship for ship in self.at[start] if ship.id not in going]
