"""Changing a faction's fleets, at a cost that does not grow with its navy."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from rulebook.dice import Dice
from rulebook.orders.names import MAX_NAME, fold_known
from rulebook.ships.condition import Condition, FighterGroup
from rulebook.ships.design import Design
from rulebook.strategy.chart import Body
from rulebook.strategy.fleets import Fleet, Ship, ships_of
from rulebook.strategy.hexes import Hex
from rulebook.strategy.names import ship_name
from rulebook.terms import ShipId, Tag, id_for


class Roster:
    """An index of a list of fleets. While it is in use, make every change to them through it."""

    def __init__(
        self,
        tag: Tag,
        turn: int,
        fleets: list[Fleet],
        numbers_used: Iterable[int] = (),
        navy_names: Sequence[str] = (),
    ) -> None:
        self.tag, self.turn, self.fleets = tag, turn, fleets
        self.numbers_used = set(numbers_used)
        self._navy_names = navy_names
        self.ship_names = Counter(ship.name for ship in ships_of(fleets))
        self._fleet_of: dict[ShipId, Fleet] = {}
        self._at: dict[Hex, list[Fleet]] = {}
        self._called: dict[str, list[Fleet]] = {}
        self._emptied: dict[int, tuple[Fleet, ShipId]] = {}  # by id(), each with its last ship
        for fleet in fleets:
            self._index(fleet)

    def at(self, hex: Hex) -> list[Fleet]:
        return list(self._at.get(hex, ()))

    def called(self, name: str) -> list[Fleet]:
        """Whatever the case and accents."""
        return list(self._called.get(fold_known(name), ()))

    def fleet_with(self, ship: ShipId) -> Fleet:
        return self._fleet_of[ship]

    def has(self, fleet: Fleet) -> bool:
        return any(fleet is other for other in self._at.get(fleet.hex, ()))

    def free_name(self, wanted: str, sharing_at: Hex | None = None) -> str:
        """`wanted`, with a number after it if a fleet is called that, unless it is in that hex."""
        return next(
            name
            for name in numbered(wanted)
            if all(fleet.hex == sharing_at for fleet in self._called.get(fold_known(name), ()))
        )

    def add(self, fleet: Fleet) -> None:
        self.fleets.append(fleet)
        self.ship_names.update(ship.name for ship in fleet.ships)
        self._index(fleet)

    def rename(self, fleet: Fleet, name: str) -> None:
        self._called[fold_known(fleet.name)].remove(fleet)
        fleet.name = name
        self._called.setdefault(fold_known(name), []).append(fleet)

    def move(self, fleet: Fleet, hex: Hex) -> None:
        self._at[fleet.hex].remove(fleet)
        fleet.hex = hex
        self._at.setdefault(hex, []).append(fleet)

    def successors(self) -> dict[str, str]:
        """For each fleet that has been left empty, the one that its last ship is now in."""
        return {
            fleet.name: self._fleet_of[ship].name
            for fleet, ship in self._emptied.values()
            if not fleet.ships and ship in self._fleet_of
        }

    def disband_empty(self) -> None:
        for fleet, _ in self._emptied.values():
            if not fleet.ships:
                for listed in (
                    self.fleets,
                    self._at[fleet.hex],
                    self._called[fold_known(fleet.name)],
                ):
                    listed.remove(fleet)
        self._emptied.clear()

    def commission(
        self,
        design: Design,
        fighters: tuple[FighterGroup, ...],
        dice: Dice,
        orbiting: Body | None = None,
    ) -> Ship:
        """A ship to `enrol`. Its number is random, so that it counts nothing for a rival (C4)."""
        highest = 999 if len(self.numbers_used) < 800 else 999_999
        while (number := dice.roll(highest)) in self.numbers_used:
            pass
        self.numbers_used.add(number)
        id, name = id_for(self.tag, number), ship_name(self._navy_names, self.ship_names, dice)
        condition = Condition(fighters=fighters)
        return Ship(id, name, design.name, condition, orbiting, arrived=2 * self.turn + 1)

    def enrol(self, ship: Ship, fleet: Fleet) -> None:
        fleet.ships.append(ship)
        self._fleet_of[ship.id] = fleet
        self.ship_names[ship.name] += 1

    def rename_ship(self, ship: Ship, name: str) -> None:
        self._release_name(ship)
        ship.name = name
        self.ship_names[name] += 1

    def remove(self, ships: Iterable[Ship]) -> None:
        """A fleet that is left empty keeps its name and place until `disband_empty`."""
        for ship in ships:
            fleet = self._fleet_of.pop(ship.id)
            fleet.ships = [other for other in fleet.ships if other is not ship]
            self._release_name(ship)
            if not fleet.ships:
                self._emptied[id(fleet)] = fleet, ship.id

    def regroup(self, ships: list[Ship], target: Fleet) -> None:
        self.remove(ships)
        for ship in ships:
            self.enrol(ship, target)

    def detach(self, ships: list[Ship], namesake: str = "") -> Fleet:
        """The fleet that is just these ships: their own if it has no others, or else a new one."""
        parent = self.fleet_with(ships[0].id)
        if {ship.id for ship in parent.ships} == {ship.id for ship in ships}:
            return parent
        return self.split_off(ships, self.free_name(f"{namesake or ships[0].name} Group"))

    def split_off(self, ships: list[Ship], name: str) -> Fleet:
        """A new fleet, with the standing tactics of the first ship's old one, and no route."""
        fleet = replace(self.fleet_with(ships[0].id), name=name, ships=[], route=(), size=None)
        self.add(fleet)
        self.regroup(ships, fleet)
        return fleet

    def _index(self, fleet: Fleet) -> None:
        self._at.setdefault(fleet.hex, []).append(fleet)
        self._called.setdefault(fold_known(fleet.name), []).append(fleet)
        for ship in fleet.ships:
            self._fleet_of[ship.id] = fleet
            self.numbers_used.add(int(ship.id.partition("-")[2]))

    def _release_name(self, ship: Ship) -> None:
        self.ship_names[ship.name] -= 1
        if not self.ship_names[ship.name]:
            del self.ship_names[ship.name]


def numbered(name: str) -> Iterator[str]:
    """A fleet's name, and then the same with 2, 3 and so on after it."""
    stem = name[: MAX_NAME - 5].rstrip()
    yield stem
    yield from (f"{stem} {number}" for number in count(2))
