"""The admiral in a resource-free campaign: both sides get the same ships, so it masses them."""

from computer.campaign.fleet_command import LAND_GRAB, Berth, FleetCommand
from computer.campaign.situation import Situation
from rulebook.dice import Dice
from rulebook.orders.campaign import Move, Transfer
from rulebook.strategy.caps import SIZES
from rulebook.strategy.fleets import Fleet, Reinforcement, Ship, at_full_strength
from rulebook.strategy.hexes import Hex
from rulebook.strategy.view import SystemView

# It attacks with this much more than it has just seen, or with a fleet that is near full.
_ODDS, _FULL_FLEET = 1.2, 2200
_ODDS_WITH_RESERVES = 0.8
_LINE = 1700  # A fleet of fewer points keeps off the front if it can, until it has grown.
_LINE_SIZE, _FILLED = 1500, 0.85  # A fleet of this size is as fit, once it is so nearly full.
_WAITING_ROOM = 2.1  # jumps from the enemy: two, or else rather three than one
_TELLING = 400  # A target that this many more points can reach is preferred to a richer one.
_RAIDER = 300  # the points of the largest ship that is sent off alone
_OPENING = 4  # turns in which every fleet grabs what it can
# In choosing where reinforcements land, against 1 for landing the whole of them at once.
_FULL_MERIT, _EXPOSED_MERIT = 5, -3


class GrandFleet(FleetCommand):
    """The largest fleets choose first, and each is filled with ships from those that are near."""

    def __init__(self, situation: Situation, dice: Dice) -> None:
        super().__init__(situation, dice)
        self._idle: dict[str, tuple[Hex, Ship]] = {}  # of fleets without orders yet, by ship id
        self._fleets: list[Fleet] = []
        self._fullness = situation.catalogue.fullness
        self._last_turn = self.view.turn >= self.view.options.max_turns
        # While reinforcements wait for room, losses are made good at once, and room must be won.
        has_reserves = len(self.view.faction.reinforcements) > 1
        self._odds = _ODDS_WITH_RESERVES if has_reserves else _ODDS
        is_cramped = has_reserves or len(situation.held) <= 2
        self._grabbing = self.view.turn <= _OPENING or self._last_turn or is_cramped

    def command(self, fleets: list[Fleet]) -> None:
        strength = self.situation.strength
        berths = [(fleet.hex, ship) for fleet in fleets for ship in fleet.ships]
        berths.sort(key=lambda berth: -strength([berth[1]]))
        self._idle = {ship.id: (hex, ship) for hex, ship in berths}
        self._fleets = sorted(fleets, key=lambda f: (-(f.size or 0), -strength(f.ships)))
        for fleet in self._fleets:
            self._lead(fleet)

    def landing_merit(self, hex: Hex, room: int, due: Reinforcement) -> float:
        points = self.ends.get(hex, Berth(0, 0)).points + room
        exposed = self.front[hex] <= 1 and points < _LINE * self._fullness
        merit = _FULL_MERIT * points / SIZES[-1] + _EXPOSED_MERIT * exposed
        return super().landing_merit(hex, room, due) + merit

    def _lead(self, fleet: Fleet) -> None:
        size, ships = fleet.size or SIZES[0], [s for s in fleet.ships if s.id in self._idle]
        if not ships:
            return
        self._call_up(ships)
        foreign = self.open_targets(fleet.hex)
        goal = self._goal(fleet.hex, ships, size, foreign)
        ships = self._send_raiders(ships, [s for s in foreign if s.hex != goal])
        if goal is None:  # Its hex is crowded or another's, so nobody joins it there.
            self.arrive(ships, fleet.hex, size)
            return
        if goal != fleet.hex:
            self.orders.append(Move(fleet.name, goal))
        resident = self._idle_fleet_at(goal)
        # On the last turn the score is taken, and every ship is of more use apart.
        if recruits := [] if self._last_turn else self._recruits(ships, size, goal):
            self.orders += [self._summons(ship, fleet, goal) for ship in recruits]
            self._call_up(recruits)
        self.arrive([*ships, *recruits], goal, size)
        if resident:  # What is left of it makes way at once, while the hex just left is free.
            self._lead(resident)

    def _summons(self, ship: Ship, fleet: Fleet, goal: Hex) -> Move | Transfer:
        """Fleets merge as they meet, but not if they already lie together (C34)."""
        together = self._idle[ship.id][0] == fleet.hex == goal
        return Transfer((ship.id,), fleet.name) if together else Move((ship.id,), goal)

    def _send_raiders(self, ships: list[Ship], targets: list[SystemView]) -> list[Ship]:
        """Only for the land grab and the final score. In between, lone ships become prizes."""
        if self.view.turn > LAND_GRAB and not self._last_turn:
            return ships
        spare = [ship for ship in self.escorts(ships) if self.situation.strength([ship]) <= _RAIDER]
        return self.raid(ships, spare, [s.hex for s in targets if not self._seen_at(s)])

    def _open_hexes(self, start: Hex, ships: list[Ship], size: int) -> dict[Hex, int]:
        """With the fleet's points in each. A fleet already there must join it, or change places."""
        vacated, points = start not in self.ends and self.view.holds(start), {}
        for hex in (start, *self.situation.neighbours(start)):
            there = self.ends.get(hex)
            if there and not self._idle_fleet_at(hex):
                continue
            recruits = self._recruits(ships, size, hex)
            if not there or vacated or all(ship in recruits for ship in there.ships):
                points[hex] = self.situation.strength([*ships, *recruits])
        return points

    def _idle_fleet_at(self, hex: Hex) -> Fleet | None:
        """One that has an own system to itself, and can still be ordered to join or to leave."""
        ids = {ship.id for ship in self.ends.get(hex, Berth(0, 0)).ships}
        there = [fleet for fleet in self._fleets if any(ship.id in ids for ship in fleet.ships)]
        movable = len(there) == 1 and ids <= self._idle.keys() and self.view.holds(hex)
        return there[0] if movable else None

    def _call_up(self, ships: list[Ship]) -> None:
        for ship in ships:
            self.depart([ship], self._idle.pop(ship.id)[0])

    def _goal(
        self, start: Hex, ships: list[Ship], size: int, foreign: list[SystemView]
    ) -> Hex | None:
        situation = self.situation
        line = self._fullness * (min(_LINE, _FILLED * size) if size >= _LINE_SIZE else _LINE)
        points = self._open_hexes(start, ships, size)
        beatable = [
            s for s in foreign if points[s.hex] >= min(self._odds * self._seen_at(s), _FULL_FLEET)
        ]
        target = max(
            beatable, key=lambda s: (points[s.hex] // _TELLING, situation.worth(s)), default=None
        )
        if target and (points[target.hex] >= line or self._grabbing):
            return target.hex

        def merit(hex: Hex) -> tuple[bool, float, int]:
            """A fleet fit for the line goes forward, and a weaker one waits just behind it."""
            fit = points[hex] >= line
            return fit, -abs(self.front[hex] - (0 if fit else _WAITING_ROOM)), points[hex]

        station = max(filter(self.view.holds, points), key=merit, default=None)
        sheltered = station and (self.front[station] > 1 or points[station] >= line)
        return target.hex if target and not sheltered else station

    def _recruits(self, ships: list[Ship], size: int, goal: Hex) -> list[Ship]:
        """The strongest idle ships that can meet the fleet there, within its caps (C34)."""
        near, joining = (goal, *self.situation.neighbours(goal)), list[Ship]()
        for ship in (ship for hex, ship in self._idle.values() if hex in near):
            load = at_full_strength([*ships, *joining, ship], self.view.designs)
            if not self.view.options.caps.breaches(load, size):
                joining.append(ship)
        return joining

    def _seen_at(self, system: SystemView) -> int:
        """Fleets seldom stay put, so only this turn's news counts. With no system, nothing does."""
        fresh = system.seen == self.view.turn and self.situation.held
        return self.situation.enemy_points(system.hex) if fresh else 0
