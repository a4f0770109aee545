"""What makes a ship a saucer (Z2, Z3), and which of the two sets of figures it fights by."""

from rulebook.battle.damage import ROWS_LOST
from rulebook.battle.kinds import system
from rulebook.battle.pieces import Fitting, Group, Known, Ship
from rulebook.battle.races import outfits
from rulebook.battle.systems.drives import MainDrive
from rulebook.battle.turn import Phase, Turn, during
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
def choose_figures(turn: Turn) -> None:
    for ship in turn.battle.ships if turn.options.splaarg_rules == ORIGINAL else ():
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
def shake_thrusters(turn: Turn, ship: Ship, rows: int) -> None:
    for _ in range(rows if is_saucer(ship) else 0):
        if ship.own_thrust and ship.status != "destroyed":
            lost = turn.roll() == 6
            ship.thrust_lost += lost
            note = "loses a thruster, and 1 thrust" if lost else "keeps all its thrusters"
            turn.note(ship, "Z3", note, Known.EVERYTHING)
