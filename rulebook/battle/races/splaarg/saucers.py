"""What makes a ship a saucer (Z2, Z3), and which of the two sets of figures it fights by."""

from rulebook.battle.engine.damage import ROWS_LOST
from rulebook.battle.engine.kinds import system
from rulebook.battle.engine.step import Phase, Step, during
from rulebook.battle.model.pieces import Fitting, Group, Known, Ship
from rulebook.battle.races import outfits
from rulebook.battle.systems.drives import MainDrive
from rulebook.battle.weapons import nova_cannon

RACE = "splaarg"
ORIGINAL = "original"
SPINNING_NOVA = "spinning_nova"


@system("spin_drive")
class SpinDrive(MainDrive):
    title = "spin drive"


@outfits(RACE)
def outfit(ship: Ship, groups: list[Group]) -> None:
    ship.faceless = ship.advanced_drive = True
    if ship.movement == "cinematic":
        ship.movement = "saucer"
    for fitting in ship.systems:
        if fitting.type == nova_cannon.TYPE:
            fitting.type = SPINNING_NOVA
    if ship.design.edition == ORIGINAL:
        _use_original_figures(ship)


@during(Phase.SETUP, 5)
def choose_figures(step: Step) -> None:
    for ship in step.battle.ships if step.options.splaarg_rules == ORIGINAL else ():
        if is_saucer(ship):
            _use_original_figures(ship)


def _use_original_figures(ship: Ship) -> None:
    for fitting in ship.systems:
        fitting.fields = fitting.fields | {ORIGINAL: True}


def is_saucer(ship: Ship) -> bool:
    return ship.design.race == RACE


def original(fitting: Fitting) -> bool:
    return ORIGINAL in fitting.fields


@ROWS_LOST.add()
def shake_thrusters(step: Step, ship: Ship, rows: int) -> None:
    for _ in range(rows if is_saucer(ship) else 0):
        if ship.own_thrust and ship.status != "destroyed":
            lost = step.roll() == 6
            ship.thrust_lost += lost
            note = "loses a thruster, and 1 thrust" if lost else "keeps all its thrusters"
            step.note(ship, "Z3", note, Known.EVERYTHING)
