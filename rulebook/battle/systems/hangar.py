"""Hangar bays (B36)."""

from rulebook.battle.engine.damage import DESTRUCTION, kill_fighters
from rulebook.battle.engine.kinds import Kind, system
from rulebook.battle.engine.looks import Symbol
from rulebook.battle.engine.step import Step
from rulebook.battle.model.pieces import Fitting, Group, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import ShipDestroyed

HANGAR = "hangar"


def groups_aboard(scene: Scene, ship: Ship) -> list[Group]:
    return [
        group for group in scene.groups if group.status == "aboard" and group.carrier == ship.id
    ]


def bays(ship: Ship) -> list[Fitting]:
    return [fitting for fitting in ship.systems if fitting.type == HANGAR]


@system(HANGAR)
class Hangar(Kind):
    title = "hangar bay"
    short = "hangar"
    urgency = 25
    symbol = Symbol("M0-11 11 9H-11Z", "M0-3 4 6 0 4-4 6Z")
    reminder = (
        "Fighter bay: one group of six. Standard fighters move 24″ and each roll a beam die"
        " within 6″. Firing, or 12″ more, costs 1 of their 6 endurance."
    )

    def on_hit(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        for group in groups_aboard(step.battle, ship):
            if group.bay == fitting.name:
                kill_fighters(step, group, group.strength)


@DESTRUCTION.add(ShipDestroyed.FIGHTERS_ABOARD_DIE)
def lose_groups_aboard(step: Step, ship: Ship) -> None:
    for group in groups_aboard(step.battle, ship):
        kill_fighters(step, group, group.strength)
