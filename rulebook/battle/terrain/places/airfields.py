"""Fighters that land on a world or moon (P11)."""

from rulebook.battle.damage import kill_fighters, leave_dogfight
from rulebook.battle.desk import ANY_STAGE, Desk, order_rule
from rulebook.battle.events import Noted
from rulebook.battle.fighters.flying import DIVERSIONS
from rulebook.battle.geometry import Point, within
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.pieces import Group
from rulebook.battle.terrain.kinds import features, name_of, tally
from rulebook.battle.terrain.places.orbits import nearest_body
from rulebook.battle.terrain.places.worlds import MOON, WORLD
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.terrain import LandGroups


@order_rule(LandGroups, "mission", given_to="group", stages=ANY_STAGE, standing=True)
def vet_land_groups(desk: Desk, group: Group, order: LandGroups) -> None:
    nearest_body(desk.view, group.at)


def _landing(turn: Turn, group: Group) -> bool:
    """The order stands, and may outlast the last world (H23)."""
    return bool(turn.book.find(group.id, LandGroups) and features(turn.battle, WORLD, MOON))


@DIVERSIONS.add()
def landing_ground(turn: Turn, group: Group) -> Point | None:
    if _landing(turn, group):
        return nearest_body(turn.battle, group.at).shape.nearest(group.at)
    return None


@during(Phase.FIGHTERS, 30)
@during(Phase.ALLOCATION, 12)
def touch_down(turn: Turn) -> None:
    for group in turn.battle.flying_groups():
        ordered = _landing(turn, group) and not group.dogfight
        if ordered and within(nearest_body(turn.battle, group.at).shape.gap(group.at), 0):
            _land(turn, group)


def _land(turn: Turn, group: Group) -> None:
    body = nearest_body(turn.battle, group.at)
    tally(turn, body)
    if group.endurance:
        group.endurance -= 1
        turn.tell_of(Noted(group.id, "P11", f"lands on {name_of(body)}"), group.side)
    else:
        fatal = 5 if body.air in ("standard", "dense") else 4
        dead = sum(turn.roll() >= fatal for _ in range(group.strength))
        turn.tell_of(Noted(group.id, "P11", f"crash-lands on {name_of(body)}"), group.side)
        kill_fighters(turn, group, dead)
    if group.strength:
        group.status, group.target, group.screening = "grounded", None, None
        leave_dogfight(turn, group)


@BATTLE_OVER.add(20)
def pick_up_pilots(turn: Turn) -> None:
    """Those of a side that holds the field take off again, to be gathered in with the rest."""
    holders = turn.battle.result.holders if turn.battle.result else ()
    for group in turn.battle.groups:
        if group.status == "grounded":
            group.status = "flying"
            if group.side not in holders:
                turn.tell_of(Noted(group.id, "P11", "is left on the ground"), group.side)
                kill_fighters(turn, group, group.strength)
