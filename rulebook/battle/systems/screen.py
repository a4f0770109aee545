"""Screens (B27): each level or backup is a generator of its own (D12)."""

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.gunnery import SCREENING, Screening
from rulebook.battle.engine.kinds import Fields, Kind, system
from rulebook.battle.engine.looks import Symbol
from rulebook.battle.model.geometry import Point
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene
from rulebook.ships.design import System


@system("screen")
class ScreenGenerator(Kind):
    title = "screen generator"
    short = "screen"
    urgency = 55
    symbol = Symbol("M0-10 9-6V1Q8 7 0 11-8 7-9 1V-6ZM-5-2Q0-7 5-2")
    reminder = "Screen generator: one level each, and two at most."

    def parts(self, system: System) -> list[Fields]:
        return [{}] * (int(system.fields["level"]) + int(system.fields.get("backups", 0)))


@SCREENING.add(Screening.GENERATORS)
def generators(scene: Scene, ship: Ship, origin: Point, level: int) -> int:
    return level + len(ship.working("screen")) if can(ship, "use screens") else level
