"""The living ship: its generators, drive node and biomass (A19, A20, A22, A24-A26)."""

from collections.abc import Iterator

from rulebook.battle.engine.damage import ROWS_LOST, knock_out, rows_lost
from rulebook.battle.engine.fittings import BUILT_IN, BuiltIn
from rulebook.battle.engine.gunnery import FIRE_CONTROL
from rulebook.battle.engine.kinds import Fields, Kind, system
from rulebook.battle.engine.looks import CELL, Symbol, ring
from rulebook.battle.engine.notes import DETAILS, IN_BRIEF
from rulebook.battle.engine.step import Step
from rulebook.battle.model.events import SystemLost
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.model.pieces import DRIVE, Fitting, Known, Ship
from rulebook.battle.races.savasku.pools import ATTACK, in_pool
from rulebook.battle.sequence import RowsLost
from rulebook.battle.systems.drives import MainDrive
from rulebook.battle.systems.fire_control import FireControl
from rulebook.ships.design import Design, System
from rulebook.ships.races.savasku import SAVASKU, generators, thrust_bought, thrust_cost

GENERATOR = "generator"


def power_of(ship: Ship) -> int:
    return sum(generator.number("power") for generator in ship.working(GENERATOR))


def cost_of_thrust(ship: Ship, thrust: int) -> int:
    drive = ship.fitting(DRIVE)
    return thrust_cost(ship.design, thrust, damaged=bool(drive and drive.hits))


def thrust_from(ship: Ship, power: int) -> int:
    drive = ship.fitting(DRIVE)
    if drive is None or drive.hits >= DriveNode.endures:
        return 0
    return thrust_bought(ship.design, power, damaged=bool(drive.hits))


def rate_drive(ship: Ship) -> None:
    power = power_of(ship)
    ship.bought_thrust = thrust_from(ship, (power + 1) // 2), thrust_from(ship, power)


def can_spare(ship: Ship, boxes: int) -> bool:
    """It may not consume its last box."""
    return ship.hull > boxes


def consume(step: Step, ship: Ship, boxes: int) -> None:
    """From the end of the track, so no row is completed. A negative number gives boxes back."""
    ship.hull -= boxes
    ship.consumed += boxes
    if ship.id in step.hull_before:
        step.hull_before[ship.id] -= boxes


class BearsOnThrust(Kind):
    def on_hit(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        rate_drive(ship)

    def on_repair(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        rate_drive(ship)


@system(SAVASKU.drive)
class DriveNode(BearsOnThrust, MainDrive):
    title = "drive node"
    symbol = Symbol("M0-11Q11-8 9 3L10 11Q5 6 0 11-5 6-10 11L-9 3Q-11-8 0-11Z", figure="thrust")
    reminder = (
        "Drive node: a point of thrust takes 2% of mass in power. The figure is what half its"
        " power buys, and all of it may turn."
    )

    def at_risk(self, ship: Ship, fitting: Fitting) -> bool:
        return fitting.hits < self.endures


@system(GENERATOR)
class Generator(BearsOnThrust):
    short = "power"
    urgency = 75
    needle_proof = True
    hits_outlast_battle = False  # they follow from the damage track
    symbol = Symbol(CELL, figure="rating")
    reminder = "Generator: lost with its row. Share power among move, attack, defence, repair."

    def label(self, fitting: Fitting) -> str:
        return f"power-{fitting.number('power')} generator"

    def stem(self, fields: Fields) -> str:
        return f"power{fields['row']}"

    def mass(self, ship: Ship, fitting: Fitting) -> float:
        return fitting.number("power")

    def at_risk(self, ship: Ship, fitting: Fitting) -> bool:
        return False


@system("cortex")
class Cortex(FireControl):
    title = "cortex node"
    short = "cortex"
    acts_as = FIRE_CONTROL
    symbol = Symbol(f"{CELL}M-7 0Q0-8 7 0 0 8-7 0Z", ring(2))
    reminder = "Cortex: a fire control."


@BUILT_IN.add(BuiltIn.POWER_PLANT)
def power_plant(design: Design, options: BattleOptions) -> list[System]:
    shares = generators(design) if design.power else ()
    return [
        System(GENERATOR, fields={"row": row, "power": power})
        for row, power in enumerate(shares, 1)
        if power
    ]


def generators_past(ship: Ship) -> list[Fitting]:
    """Those still working although damage has reached the end of their rows."""
    rows = rows_lost(ship, ship.hull)
    return [generator for generator in ship.working(GENERATOR) if generator.number("row") <= rows]


@ROWS_LOST.add(RowsLost.GENERATORS_ARE_LOST)
def lose_generators(step: Step, ship: Ship, rows: int) -> None:
    for generator in generators_past(ship) if ship.status != "destroyed" else ():
        step.tell(SystemLost(ship.id, generator.name), ship, needs=Known.EVERYTHING)
        knock_out(step, ship, generator)


@IN_BRIEF.add()
def power_in_brief(ship: Ship) -> Iterator[str]:
    """Once the turn's power has been split, what matters is how much is left to fire with."""
    if attack := in_pool(ship, ATTACK):
        yield f"attack power {attack}"
    elif ship.design.power:
        yield f"power {power_of(ship)}"


@DETAILS.add()
def vital_signs(ship: Ship) -> Iterator[str]:
    if ship.design.power:
        yield f"makes {power_of(ship)} power"
        if most := min(ship.top_thrust, 8):
            costs = ", ".join(str(cost_of_thrust(ship, thrust)) for thrust in range(1, most + 1))
            yield f"pays {costs} power for thrust 1 to {most}"
    if ship.consumed:
        yield f"has consumed {ship.consumed} biomass"
