"""What makes a ship a saucer (Z2, Z3), and which of the two sets of figures it fights by."""

from rulebook.battle.engine.damage import ROWS_LOST
from rulebook.battle.engine.kinds import system
from rulebook.battle.engine.looks import Symbol, ring
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model import routine
from rulebook.battle.model.pieces import Fitting, Known, Ship
from rulebook.battle.sequence import RowsLost, SetUpPhase
from rulebook.battle.systems.drives import MainDrive

RACE = "splaarg"
ORIGINAL = "original"
SPINNING_NOVA = "spinning_nova"


@system("spin_drive")
class SpinDrive(MainDrive):
    title = "spin drive"
    symbol = Symbol(f"{ring(8.5)}M-12 0A12 12 0 0 1 0-12M12 0A12 12 0 0 1 0 12", figure="thrust")
    reminder = "Spin drive: no facing. 1 thrust turns two points, and all of it may turn."


@during(SetUpPhase.SAUCERS_TAKE_THEIR_FIGURES)
def choose_figures(step: Step) -> None:
    for ship in step.battle.ships if step.options.splaarg_rules == ORIGINAL else ():
        if is_saucer(ship):
            use_original_figures(ship)


def use_original_figures(ship: Ship) -> None:
    for fitting in ship.systems:
        fitting.fields = fitting.fields | {ORIGINAL: True}


def is_saucer(ship: Ship) -> bool:
    return ship.design.race == RACE


def original(fitting: Fitting) -> bool:
    return ORIGINAL in fitting.fields


@ROWS_LOST.add(RowsLost.THRUSTERS_ARE_SHAKEN)
def shake_thrusters(step: Step, ship: Ship, rows: int) -> None:
    for _ in range(rows if is_saucer(ship) else 0):
        if ship.own_thrust and ship.status != "destroyed":
            lost = step.roll() == 6
            ship.thrust_lost += lost
            note = "loses a thruster, and 1 thrust" if lost else routine.KEEPS_THRUSTERS
            step.note(ship, "Z3", note, Known.EVERYTHING)
