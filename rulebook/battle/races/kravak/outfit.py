"""Advanced drives (A2), and fighters with kinetic guns and no fear (A10, A11)."""

from rulebook.battle.engine.kinds import system
from rulebook.battle.model.pieces import Group, Ship
from rulebook.battle.races import outfits
from rulebook.battle.systems.drives import MainDrive
from rulebook.ships.races.kravak import KRAVAK


@system(KRAVAK.drive)
class AdvancedDrive(MainDrive):
    title = "advanced drive"


@outfits(KRAVAK.id)
def outfit(ship: Ship, groups: list[Group]) -> None:
    ship.advanced_drive = True
    for group in groups:
        group.kinetic = group.fearless = True
