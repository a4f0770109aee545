"""Launching, landing and rearming (B57, B58, B60, B68, B71)."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from rulebook.battle.engine.damage import kill_fighters, leave_dogfight
from rulebook.battle.engine.detours import flying_distance
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.fighter_types import CONTACT_RANGE, TYPES, counts_turns, full_endurance
from rulebook.battle.engine.order_rules import WARNINGS, Draft, absence, order_rule
from rulebook.battle.engine.race_rules import rules_of
from rulebook.battle.engine.step import Step, during
from rulebook.battle.fighters.missions import heading_home
from rulebook.battle.model.events import GroupLanded, GroupLaunched, Noted
from rulebook.battle.model.geometry import distance, within
from rulebook.battle.model.pieces import Fitting, Group, Known, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.sequence import (
    AllocationPhase,
    BattleOver,
    DeploymentPhase,
    EndPhase,
    FightersPhase,
    SetUpPhase,
    VettingOrder,
)
from rulebook.battle.systems.hangar import HANGAR, bays, groups_aboard
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.orders.battle import Launch, Recall
from rulebook.orders.names import Refusal

TURNS_TO_LAND = 3


@during(SetUpPhase.FIGHTER_GROUPS_ARE_READIED)
def ready_groups(step: Step) -> None:
    for group in step.battle.groups:
        group.endurance = full_endurance(group, step.options)
        if step.options.aces and group.strength:
            face = step.roll()
            group.pilots = "ace" if face == 6 else "turkey" if face == 1 else "regular"
            note = {"ace": "has an ace", "turkey": "are turkeys", "regular": "are regulars"}
            event = Noted(group.id, "B71", note[group.pilots])
            step.tell(event, step.battle.ship_by_id[group.carrier], needs=Known.EVERYTHING)


def why_not_ready(scene: Scene, group: Group) -> str | None:
    if group.status == "grounded":
        return f"{group.id} is on the ground: LIFT it instead"
    if group.status != "aboard":
        return f"{group.id} is already in flight"
    if group.ready_on is None:
        return f"{group.id} cannot launch again in this battle"
    if group.ready_on > scene.turn:
        return f"{group.id} is rearming until turn {group.ready_on}"
    bay = scene.ship_by_id[group.carrier].fitting(group.bay)
    return f"the bay of {group.id} is out of action" if bay is None or bay.hits else None


@order_rule(
    Launch,
    "launch",
    given_to="group",
    stages=("deploy", "orders"),
    vetted=VettingOrder.LAUNCH_AND_DOCK,
)
def vet_launch(draft: Draft, group: Group, order: Launch) -> None:
    if reason := why_not_ready(draft.view, group):
        raise Refusal(reason)
    carrier = draft.view.ship_by_id[group.carrier]
    if carrier.status not in ("active", "undeployed"):
        raise Refusal(f"{carrier.id} {absence(carrier)}")
    draft.require(carrier, "launch fighters")


@during(DeploymentPhase.FIGHTERS_LAUNCH)
@during(FightersPhase.FIGHTERS_LAUNCH)
def launch_groups(step: Step) -> None:
    for group in step.battle.groups:
        carrier = step.battle.ship_by_id[group.carrier]
        ordered = group.strength and step.book.find(group.id, Launch)
        if ordered and carrier.status != "stowed" and can(carrier, "launch fighters"):
            launch(step, group, carrier)


def launch(step: Step, group: Group, carrier: Ship) -> None:
    reveal_to_all(step, carrier)
    group.status, group.at = "flying", carrier.at
    if bay := carrier.fitting(group.bay):
        bay.used |= step.phase != DeploymentPhase
    # A recall ends on landing, or the group would turn straight back.
    step.book.drop(group.id, lambda order: isinstance(order, Recall))
    side = step.battle.sides[group.side]
    side.orders = [order for order in side.orders if order != Recall((group.id,))]
    step.tell(GroupLaunched(group.id, carrier.id, carrier.at, group.strength))


def free_bays(scene: Scene, ship: Ship, group: Group) -> list[Fitting]:
    """Empty working bays that have not launched this turn, the group's own first."""
    womb = TYPES[group.kind].grown
    if womb and ship.id != group.carrier:
        return []
    taken = {each.bay for each in groups_aboard(scene, ship)}
    free = [bay for bay in ship.working(womb or HANGAR) if not bay.used and bay.name not in taken]
    return sorted(free, key=lambda bay: bay.name != group.bay)


def homes(scene: Scene, group: Group) -> list[Ship]:
    """Its side's ships that have room for it: its own carrier, and then the nearest."""
    ships = [ship for ship in scene.ships_of(group.side) if free_bays(scene, ship, group)]
    return sorted(ships, key=lambda ship: (ship.id != group.carrier, distance(ship.at, group.at)))


@during(AllocationPhase.CARRIERS_RECOVER_FIGHTERS)
def recover_groups(step: Step) -> None:
    landed = Counter[str]()
    for group in step.battle.flying_groups():
        if group.dogfight or not heading_home(group, step.book):
            continue
        for ship in homes(step.battle, group):
            has_time = landed[ship.id] < ceil(len(ship.working(HANGAR)) / 2)
            near = within(flying_distance(step.battle, group.at, ship.at), CONTACT_RANGE)
            if near and (has_time or TYPES[group.kind].grown) and can(ship, "recover fighters"):
                landed[ship.id] += 1
                _land(step, group, ship, free_bays(step.battle, ship, group)[0])
                if not rules_of(ship).takes_aboard(step, group, ship):
                    _rearm(step, group, ship)
                break


def _land(step: Step, group: Group, ship: Ship, bay: Fitting) -> None:
    group.status, group.carrier, group.bay = "aboard", ship.id, bay.name
    group.target = group.screening = group.land_by = None
    leave_dogfight(step, group)
    step.tell(GroupLanded(group.id, ship.id), ship)


def _rearm(step: Step, group: Group, ship: Ship) -> None:
    face = step.roll()
    group.ready_on = None if face == 1 else step.battle.turn + (1 if face == 6 else 2)
    group.endurance, group.armed = full_endurance(group, step.options), True
    note = f"will be ready on turn {group.ready_on}" if group.ready_on else "cannot be rearmed"
    step.tell(Noted(group.id, "B68", note), ship, needs=Known.EVERYTHING)


@during(EndPhase.FIGHTERS_END_THEIR_TURN)
def end_group_turns(step: Step) -> None:
    now = step.battle.turn
    for group in step.battle.groups:
        group.target, group.fired, group.late = None, False, False
        if group.flying and not group.endurance and counts_turns(step.options):
            group.land_by = group.land_by or now + TURNS_TO_LAND
            if now >= group.land_by:
                step.tell(Noted(group.id, "B60", "runs out of fuel"))
                kill_fighters(step, group, group.strength)


@BATTLE_OVER.add(BattleOver.FIGHTERS_ARE_GATHERED)
def gather_groups(step: Step) -> None:
    """Groups in flight go to their own bays if they can, and then to any. The rest are lost."""
    battle = step.battle
    for own_bay_only in (True, False):
        for group in battle.flying_groups():
            berths = [
                (ship, bay)
                for ship in battle.ships
                if ship.side == group.side and ship.status in ("active", "returning", "disengaged")
                for bay in bays(ship)
                if all(each.bay != bay.name for each in groups_aboard(battle, ship))
                and (not own_bay_only or (ship.id, bay.name) == (group.carrier, group.bay))
            ]
            if berths:
                _land(step, group, *berths[0])
    for group in battle.flying_groups():
        step.tell(Noted(group.id, "B58", "has nowhere to land"))
        kill_fighters(step, group, group.strength)


@WARNINGS.add()
def carriers_not_steady(draft: Draft) -> Iterator[str]:
    for group in draft.view.flying_groups() if draft.stage == "orders" else ():
        if group.side == draft.view.tag and heading_home(group, draft.book):
            carriers = homes(draft.view, group)
            if not carriers:
                yield f"{group.id} has no bay to land in"
            elif reason := draft.hindrance(carriers[0], "recover fighters"):
                yield f"{reason}, so {group.id} cannot land on it this turn"
