"""Advanced drives (A2), and fighters with kinetic guns and no fear (A10, A11)."""

from rulebook.battle.engine.kinds import system
from rulebook.battle.engine.looks import Symbol
from rulebook.battle.engine.race_rules import RaceRules, race_rules
from rulebook.battle.model.pieces import Group, Ship
from rulebook.battle.systems.drives import MainDrive
from rulebook.ships.races.kravak import KRAVAK


@system(KRAVAK.drive)
class AdvancedDrive(MainDrive):
    title = "advanced drive"
    symbol = Symbol("M0-12 11-3 8 2 12 11 0 7-12 11-8 2-11-3Z", figure="thrust")
    reminder = "Advanced drive: all of its thrust may go on turning."


@race_rules(KRAVAK.id)
class KraVak(RaceRules):
    def outfit(self, ship: Ship, groups: list[Group]) -> None:
        ship.advanced_drive = True
        for group in groups:
            group.kinetic = group.fearless = True
