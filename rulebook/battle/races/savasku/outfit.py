"""A Sa'Vasku ship as it comes to a battle."""

from string import ascii_uppercase

from rulebook.battle.model.pieces import Group, Ship
from rulebook.battle.races import outfits
from rulebook.battle.races.savasku.body import generators_past, rate_drive
from rulebook.battle.races.savasku.drones import DRONE, WOMB
from rulebook.ships.races.savasku import SAVASKU


@outfits(SAVASKU.id)
def outfit(ship: Ship, groups: list[Group]) -> None:
    """Each womb gets a group of no drones, which keeps its id each time that it is grown."""
    ship.advanced_drive = True
    for generator in generators_past(ship):
        generator.hits = 1
    rate_drive(ship)
    wombs = (fitting for fitting in ship.systems if fitting.type == WOMB)
    groups += [
        Group(
            id=ship.id + letter,
            side=ship.side,
            kind=DRONE,
            strength=0,
            status="lost",
            carrier=ship.id,
            bay=womb.name,
            fearless=True,
        )
        for letter, womb in zip(ascii_uppercase, wombs, strict=False)
    ]
