"""Hangar bays (B36)."""

from rulebook.battle.damage import DESTRUCTION, kill_fighters
from rulebook.battle.kinds import Kind, system
from rulebook.battle.pieces import Fitting, Group, Ship
from rulebook.battle.state import Scene
from rulebook.battle.turn import Turn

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

    def on_hit(self, turn: Turn, ship: Ship, fitting: Fitting) -> None:
        for group in groups_aboard(turn.battle, ship):
            if group.bay == fitting.name:
                kill_fighters(turn, group, group.strength)


@DESTRUCTION.add()
def lose_groups_aboard(turn: Turn, ship: Ship) -> None:
    for group in groups_aboard(turn.battle, ship):
        kill_fighters(turn, group, group.strength)
