"""Screen nodes (A29)."""

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.gunnery import MAX_SCREEN, SCREENING, Screening
from rulebook.battle.engine.kinds import Kind, system
from rulebook.battle.engine.looks import CELL, Symbol
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.geometry import Point
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.private_state import FittingState
from rulebook.battle.model.state import Scene
from rulebook.battle.races.savasku.pools import DEFENCE, in_pool, mass_of
from rulebook.battle.sequence import OrdersPhase, StartPhase

SCREEN_NODE = "screen_node"


class NodeOutput(FittingState, frozen=True):
    levels: int  # of screen: 1 if it is lit this turn


@system(SCREEN_NODE)
class ScreenNode(Kind):
    title = "screen node"
    short = "screen"
    urgency = 35
    symbol = Symbol(f"{CELL}M-6-1Q0-9 6-1M-4 4Q0-2 4 4")
    reminder = "Screen node: one level, for power equal to its mass."


@during(OrdersPhase.SCREEN_NODES_ARE_LIT)
def light(step: Step) -> None:
    for ship in step.battle.active_ships():
        if power := in_pool(ship, DEFENCE):
            for lit, node in enumerate(ship.working(SCREEN_NODE)[:MAX_SCREEN], 1):
                NodeOutput(levels=int(lit * mass_of(ship, node) <= power)).store(node)


@SCREENING.add(Screening.SCREEN_NODES)
def lit_nodes(scene: Scene, ship: Ship, origin: Point, level: int) -> int:
    if not (ship.design.power and can(ship, "use screens")):
        return level
    return level + sum(NodeOutput.of(node).levels for node in ship.working(SCREEN_NODE))


@during(StartPhase.SCREEN_NODES_FADE)
def fade(step: Step) -> None:
    """Only after the flares and raiders that come before it can be lit again."""
    for ship in step.battle.ships:
        for fitting in ship.systems if ship.design.power else ():
            if fitting.type == SCREEN_NODE:
                NodeOutput(levels=0).store(fitting)
