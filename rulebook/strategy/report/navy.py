"""A faction's fleets at a glance: those that fight as a table, and its pickets as a list."""

from collections import Counter

from msgspec import Struct

from rulebook.ships.classes import class_of
from rulebook.strategy.fleets import Fleet, is_picket, ship_points
from rulebook.strategy.hexes import Hex
from rulebook.strategy.room import Room, room_left
from rulebook.strategy.view import View
from rulebook.strategy.wording import class_list

ROOM_KEY = "Room in the hex: points/capital points/ships."


class FleetRow(Struct, frozen=True):
    name: str
    hex: Hex
    station: str  # where it is, and where it is bound
    ships: str  # by class
    led_by: str  # the class of its largest ship, and how many more it has
    points: int
    room: Room  # in its hex, beside all of the faction's ships there

    @property
    def room_in_short(self) -> str:
        """As ROOM_KEY explains it."""
        room = self.room
        if room.ships <= 0 or room.points <= 0:
            return "full"
        capital = max(0, min(room.points, room.capital_points, room.heavy_points))
        return f"{room.points}/{capital}/{room.ships}"


class Picket(Struct, frozen=True):
    name: str  # of its fleet
    hex: Hex
    station: str


def fighting_fleets(view: View) -> list[FleetRow]:
    """The strongest first."""
    rows = [fleet_row(view, fleet) for fleet in view.fleets if not is_picket(fleet, view.designs)]
    return sorted(rows, key=lambda row: -row.points)


def pickets(view: View) -> list[Picket]:
    found = [f for f in view.fleets if is_picket(f, view.designs)]
    return sorted(
        (Picket(f.name, f.hex, _station(view, f)) for f in found), key=lambda p: p.station
    )


def fleet_row(view: View, fleet: Fleet) -> FleetRow:
    there = [ship for other in view.fleets if other.hex == fleet.hex for ship in other.ships]
    classes = Counter(class_of(view.designs[ship.design]) for ship in fleet.ships)
    largest = max(fleet.ships, key=lambda ship: ship_points(ship, view.designs))
    flagship, others = class_of(view.designs[largest.design]), len(fleet.ships) - 1
    return FleetRow(
        name=fleet.name,
        hex=fleet.hex,
        station=_station(view, fleet),
        ships=class_list(classes),
        led_by=f"{flagship} +{others}" if others else flagship,
        points=sum(ship_points(ship, view.designs) for ship in fleet.ships),
        room=room_left(there, view.designs, view.options, fleet.size),
    )


def _station(view: View, fleet: Fleet) -> str:
    here = view.place_name(fleet.hex)
    return f"{here} → {view.place_name(fleet.route[-1])}" if fleet.route else here
