"""The main drive and the FTL drive, as systems that take hits (B36, B37)."""

from rulebook.battle.engine.fittings import BUILT_IN, BuiltIn
from rulebook.battle.engine.kinds import Kind, system
from rulebook.battle.engine.looks import BOX, Symbol
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.model.pieces import DRIVE, FTL, Fitting, Ship
from rulebook.ships.design import Design, System
from rulebook.ships.races import RACES


@system(DRIVE)
class MainDrive(Kind):
    title = "main drive"
    short = acts_as = DRIVE
    endures = 2
    urgency = 70
    symbol = Symbol("M-10 9V-3L0-11 10-3V9Z", figure="thrust")
    reminder = "Main drive, with its thrust. One hit halves it, and a second ends it."

    def at_risk(self, ship: Ship, fitting: Fitting) -> bool:
        return ship.thrust > 0


@system(FTL)
class FtlDrive(Kind):
    title = "FTL drive"
    short = FTL
    urgency = 40
    symbol = Symbol(BOX, "M2-7-5 1H-1L-2 7 5-1H1Z")


@BUILT_IN.add(BuiltIn.DRIVES)
def drives(design: Design, options: BattleOptions) -> list[System]:
    driven = design.thrust or (design.power and design.role != "base")
    main = [System(RACES[design.race].drive)] if driven else []
    return [*main, System(FTL)] if design.ftl else main
