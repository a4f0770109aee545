"""Fighters that land on a world or moon, and take off again (P11)."""

from collections.abc import Iterator

from rulebook.battle.engine.damage import kill_fighters, leave_dogfight
from rulebook.battle.engine.order_rules import ANY_STAGE, PROMPTS, WARNINGS, Draft, order_rule
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import features, name_of, tally
from rulebook.battle.fighters.flying import DIVERSIONS
from rulebook.battle.fighters.missions import mission_of
from rulebook.battle.model.events import Noted
from rulebook.battle.model.geometry import Point, within
from rulebook.battle.model.pieces import Group, Ship
from rulebook.battle.model.state import View
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.sequence import AllocationPhase, BattleOver, FightersPhase
from rulebook.battle.terrain.places.orbits import nearest_body
from rulebook.battle.terrain.places.worlds import MOON, WORLD
from rulebook.orders.battle import BattleOrder
from rulebook.orders.names import Refusal
from rulebook.orders.terrain import LandGroups, LiftGroups


@order_rule(LandGroups, "mission", given_to="group", stages=ANY_STAGE, standing=True)
def vet_land_groups(draft: Draft, group: Group, order: LandGroups) -> None:
    nearest_body(draft.view, group.at)


@order_rule(LiftGroups, "launch", given_to="group", ends="mission")
def vet_lift_groups(draft: Draft, group: Group, order: LiftGroups) -> None:
    if group.status != "grounded":
        raise Refusal(f"{group.id} is not on the ground")
    if _wrecked(group):
        raise Refusal(f"{group.id} crash-landed, and cannot take off")


def _wrecked(group: Group) -> bool:
    return group.status == "grounded" and group.ready_on is None


@during(FightersPhase.FIGHTERS_LIFT_OFF)
def lift_off(step: Step) -> None:
    """A group stays down only while its LAND order stands, so any new mission lifts it too."""
    for group in step.battle.groups:
        if group.status == "grounded" and not (_wrecked(group) or _landing(step, group)):
            group.status, body = "flying", nearest_body(step.battle, group.at)
            step.tell_of(Noted(group.id, "P11", f"takes off from {name_of(body)}"), group.side)


@PROMPTS.add()
def grounded_groups(view: View, ship: Ship) -> Iterator[tuple[BattleOrder, str]]:
    """Beside their carrier, or beside every ship once that has gone."""
    for group in view.groups:
        landed = group.status == "grounded" and group.side == ship.side
        if landed and (group.carrier == ship.id or not view.ship_by_id[group.carrier].active):
            yield LiftGroups((group.id,)), f"have {group.id} take off again"


@WARNINGS.add()
def missions_for_wrecks(draft: Draft) -> Iterator[str]:
    for group in filter(_wrecked, draft.view.groups):
        if (mission := mission_of(group, draft.book)) and draft.is_new(mission):
            yield f"{group.id} crash-landed, and cannot take off"


def _landing(step: Step, group: Group) -> bool:
    """The order stands, and may outlast the last world (H23)."""
    return bool(step.book.find(group.id, LandGroups) and features(step.battle, WORLD, MOON))


@DIVERSIONS.add()
def landing_ground(step: Step, group: Group) -> Point | None:
    if _landing(step, group):
        return nearest_body(step.battle, group.at).shape.nearest(group.at)
    return None


@during(FightersPhase.FIGHTERS_LAND_ON_WORLDS)
@during(AllocationPhase.FIGHTERS_LAND_ON_WORLDS)
def touch_down(step: Step) -> None:
    for group in step.battle.flying_groups():
        ordered = _landing(step, group) and not group.dogfight
        if ordered and within(nearest_body(step.battle, group.at).shape.gap(group.at), 0):
            _land(step, group)


def _land(step: Step, group: Group) -> None:
    body = nearest_body(step.battle, group.at)
    tally(step, body)
    if group.endurance:
        group.endurance -= 1
        step.tell_of(Noted(group.id, "P11", f"lands on {name_of(body)}"), group.side)
    else:
        fatal = 5 if body.air in ("standard", "dense") else 4
        dead = sum(step.roll() >= fatal for _ in range(group.strength))
        step.tell_of(Noted(group.id, "P11", f"crash-lands on {name_of(body)}"), group.side)
        kill_fighters(step, group, dead)
        group.ready_on = None
    if group.strength:
        group.status, group.target, group.screening = "grounded", None, None
        leave_dogfight(step, group)


@BATTLE_OVER.add(BattleOver.GROUNDED_PILOTS_ARE_PICKED_UP)
def pick_up_pilots(step: Step) -> None:
    """Those of a side that holds the field take off again, to be gathered in with the rest."""
    holders = step.battle.result.holders if step.battle.result else ()
    for group in step.battle.groups:
        if group.status == "grounded":
            group.status = "flying"
            if group.side not in holders:
                step.tell_of(Noted(group.id, "P11", "is left on the ground"), group.side)
                kill_fighters(step, group, group.strength)
