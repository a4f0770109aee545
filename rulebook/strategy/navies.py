"""Every faction's fleets, by hex, while battles and retreats are changing them."""

from rulebook.strategy.control import Present
from rulebook.strategy.fleets import Fleet, Ship
from rulebook.strategy.hexes import Hex
from rulebook.strategy.roster import Roster
from rulebook.strategy.state import Retreat, State
from rulebook.terms import Tag


class Navies:
    """It answers for one hex as `State.presence` does, without a survey of the whole galaxy."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.rosters: dict[Tag, Roster] = {tag: state.roster_of(tag) for tag in state.factions}
        self._seats = {tag: seat for seat, tag in enumerate(state.factions)}
        self._leaving = {ship for retreat in state.retreats for ship in retreat.ships}
        locked = state.locked
        self._waiting = {  # outside a battle that began without them (C42)
            ship.id
            for faction in (state.factions.values() if locked else ())
            for fleet in faction.fleets
            if fleet.hex in locked and not fleet.engaged
            for ship in fleet.ships
        }
        self._visitors: dict[Hex, set[Tag]] = {}  # those that have had a fleet there
        for tag, faction in state.factions.items():
            for fleet in faction.fleets:
                self._visitors.setdefault(fleet.hex, set()).add(tag)

    def present(self, hex: Hex) -> Present:
        """In a system. Ships that are retreating have left, and those that wait have not come."""
        if hex not in self.state.systems or hex not in self._visitors:
            return {}
        return {
            tag: fleets
            for tag in sorted(self._visitors[hex], key=self._seats.__getitem__)
            if (fleets := list(filter(self._stays, self.rosters[tag].at(hex))))
        }

    def withdraw(self, tag: Tag, hex: Hex, ships: list[Ship]) -> None:
        """Mark the ships as leaving. Each fleet's share of them becomes a fleet of its own."""
        roster, ids = self.rosters[tag], {ship.id for ship in ships}
        for fleet in roster.at(hex):
            if leaving := [ship for ship in fleet.ships if ship.id in ids]:
                roster.detach(leaving)
                self.state.retreats.append(Retreat(tag, hex, tuple(ship.id for ship in leaving)))
        self._leaving |= ids

    def end_retreat(self, retreat: Retreat, fleet: Fleet, refuge: Hex | None) -> None:
        self.state.retreats.remove(retreat)
        self._leaving.difference_update(retreat.ships)
        if refuge:
            self.rosters[retreat.tag].move(fleet, refuge)
            self._visitors.setdefault(refuge, set()).add(retreat.tag)

    def _stays(self, fleet: Fleet) -> bool:
        first = fleet.ships[0].id
        return first not in self._leaving and first not in self._waiting
