"""Launching, landing and rearming (B57, B58, B60, B68, B71)."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import ceil

from rulebook.battle.damage import kill_fighters, leave_dogfight
from rulebook.battle.desk import WARNINGS, Desk, absence, order_rule
from rulebook.battle.effects import can
from rulebook.battle.events import GroupLanded, GroupLaunched, Noted
from rulebook.battle.fighters.missions import heading_home
from rulebook.battle.fighters.types import CONTACT_RANGE, TYPES, counts_turns, full_endurance
from rulebook.battle.geometry import distance, within
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.phases.fire import open_fire
from rulebook.battle.pieces import Fitting, Group, Known, Ship
from rulebook.battle.state import Scene
from rulebook.battle.systems.hangar import HANGAR, bays, groups_aboard
from rulebook.battle.turn import Hook, Phase, Turn, during
from rulebook.orders.battle import Launch, Recall
from rulebook.orders.names import Refusal

TURNS_TO_LAND = 3

TAKING_ABOARD: Hook[Callable[[Turn, Group, Ship], bool]] = Hook()
"""Each says whether it has dealt with a group that has landed, which then does not rearm."""


@during(Phase.SETUP)
def ready_groups(turn: Turn) -> None:
    for group in turn.battle.groups:
        group.endurance = full_endurance(group, turn.options)
        if turn.options.aces and group.strength:
            face = turn.roll()
            group.pilots = "ace" if face == 6 else "turkey" if face == 1 else "regular"
            note = {"ace": "has an ace", "turkey": "are turkeys", "regular": "are regulars"}
            event = Noted(group.id, "B71", note[group.pilots])
            turn.tell(event, turn.battle.ship_by_id[group.carrier], needs=Known.EVERYTHING)


def why_not_ready(scene: Scene, group: Group) -> str | None:
    if group.status == "grounded":
        return f"{group.id} has landed, and is out of the battle"
    if group.status != "aboard":
        return f"{group.id} is already in flight"
    if group.ready_on is None:
        return f"{group.id} cannot launch again in this battle"
    if group.ready_on > scene.turn:
        return f"{group.id} is rearming until turn {group.ready_on}"
    bay = scene.ship_by_id[group.carrier].fitting(group.bay)
    return f"the bay of {group.id} is out of action" if bay is None or bay.hits else None


@order_rule(Launch, "launch", given_to="group", stages=("deploy", "orders"), rank=60)
def vet_launch(desk: Desk, group: Group, order: Launch) -> None:
    if reason := why_not_ready(desk.view, group):
        raise Refusal(reason)
    carrier = desk.view.ship_by_id[group.carrier]
    if carrier.status not in ("active", "undeployed"):
        raise Refusal(f"{carrier.id} {absence(carrier)}")
    desk.require(carrier, "launch fighters")


@during(Phase.DEPLOYMENT, 20)
@during(Phase.FIGHTERS, 10)
def launch_groups(turn: Turn) -> None:
    for group in turn.battle.groups:
        carrier = turn.battle.ship_by_id[group.carrier]
        ordered = group.strength and turn.book.find(group.id, Launch)
        if ordered and can(carrier, "launch fighters"):
            launch(turn, group, carrier)


def launch(turn: Turn, group: Group, carrier: Ship) -> None:
    open_fire(turn, carrier)
    group.status, group.at = "flying", carrier.at
    if bay := carrier.fitting(group.bay):
        bay.used |= turn.phase != Phase.DEPLOYMENT
    # A recall ends on landing, or the group would turn straight back.
    turn.book.drop(group.id, lambda order: isinstance(order, Recall))
    side = turn.battle.sides[group.side]
    side.orders = [order for order in side.orders if order != Recall((group.id,))]
    turn.tell(GroupLaunched(group.id, carrier.id, carrier.at, group.strength))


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


@during(Phase.ALLOCATION, 80)
def recover_groups(turn: Turn) -> None:
    landed = Counter[str]()
    for group in turn.battle.flying_groups():
        if group.dogfight or not heading_home(group, turn.book):
            continue
        for ship in homes(turn.battle, group):
            has_time = landed[ship.id] < ceil(len(ship.working(HANGAR)) / 2)
            near = within(distance(ship.at, group.at), CONTACT_RANGE)
            if near and (has_time or TYPES[group.kind].grown) and can(ship, "recover fighters"):
                landed[ship.id] += 1
                _land(turn, group, ship, free_bays(turn.battle, ship, group)[0])
                if not any(take(turn, group, ship) for take in TAKING_ABOARD):
                    _rearm(turn, group, ship)
                break


def _land(turn: Turn, group: Group, ship: Ship, bay: Fitting) -> None:
    group.status, group.carrier, group.bay = "aboard", ship.id, bay.name
    group.target = group.screening = group.land_by = None
    leave_dogfight(turn, group)
    turn.tell(GroupLanded(group.id, ship.id), ship)


def _rearm(turn: Turn, group: Group, ship: Ship) -> None:
    face = turn.roll()
    group.ready_on = None if face == 1 else turn.battle.turn + (1 if face == 6 else 2)
    group.endurance, group.armed = full_endurance(group, turn.options), True
    note = f"will be ready on turn {group.ready_on}" if group.ready_on else "cannot be rearmed"
    turn.tell(Noted(group.id, "B68", note), ship, needs=Known.EVERYTHING)


@during(Phase.END, 60)
def end_group_turns(turn: Turn) -> None:
    now = turn.battle.turn
    for group in turn.battle.groups:
        group.target, group.fired, group.late = None, False, False
        if group.flying and not group.endurance and counts_turns(turn.options):
            group.land_by = group.land_by or now + TURNS_TO_LAND
            if now >= group.land_by:
                turn.tell(Noted(group.id, "B60", "runs out of fuel"))
                kill_fighters(turn, group, group.strength)


@BATTLE_OVER.add()
def gather_groups(turn: Turn) -> None:
    """Groups in flight go to their own bays if they can, and then to any. The rest are lost."""
    battle = turn.battle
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
                _land(turn, group, *berths[0])
    for group in battle.flying_groups():
        turn.tell(Noted(group.id, "B58", "has nowhere to land"))
        kill_fighters(turn, group, group.strength)


@WARNINGS.add()
def carriers_not_steady(desk: Desk) -> Iterator[str]:
    for group in desk.view.flying_groups() if desk.stage == "orders" else ():
        if group.side == desk.view.tag and heading_home(group, desk.book):
            carriers = homes(desk.view, group)
            if not carriers:
                yield f"{group.id} has no bay to land in"
            elif reason := desk.hindrance(carriers[0], "recover fighters"):
                yield f"{reason}, so {group.id} cannot land on it this turn"
