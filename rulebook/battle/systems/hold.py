"""Holds (B36, D14), and ortillery, which has no use in space."""

from rulebook.battle.engine.damage import ROWS_LOST, knock_out
from rulebook.battle.engine.kinds import Fields, Kind, system
from rulebook.battle.engine.step import Step
from rulebook.battle.model.events import SystemLost
from rulebook.battle.model.pieces import Fitting, Known, Ship
from rulebook.battle.sequence import RowsLost
from rulebook.ships.design import System

PARTS = 4


@system("hold")
class Hold(Kind):
    short = "hold"
    urgency = 0

    def label(self, fitting: Fitting) -> str:
        return f"{fitting.fields.get('kind', 'cargo')} hold ({fitting.number('mass')})"

    def parts(self, system: System) -> list[Fields]:
        share, spare = divmod(int(system.fields["mass"]), PARTS)
        masses = [share + (part < spare) for part in range(PARTS)]
        return [system.fields | {"mass": mass} for mass in masses if mass]

    def at_risk(self, ship: Ship, fitting: Fitting) -> bool:
        return False

    def worth_repairing(self, ship: Ship, fitting: Fitting) -> bool:
        return False


@ROWS_LOST.add(RowsLost.HOLDS_ARE_LOST)
def lose_holds(step: Step, ship: Ship, rows: int) -> None:
    for hold in sorted(ship.working("hold"), key=lambda each: -each.number("mass"))[:rows]:
        step.tell(SystemLost(ship.id, hold.name), ship, needs=Known.EVERYTHING)
        knock_out(step, ship, hold, lasting=True)


@system("ortillery")
class Ortillery(Kind):
    title = "ortillery"
    short = "ortillery"
