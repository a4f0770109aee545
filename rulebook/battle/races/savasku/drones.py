"""Growing drones, and taking them back (A33, A34)."""

from collections.abc import Iterator

from rulebook.battle.engine.damage import leave_dogfight
from rulebook.battle.engine.fighter_types import TYPES, FighterType, full_endurance
from rulebook.battle.engine.kinds import system
from rulebook.battle.engine.looks import Symbol
from rulebook.battle.engine.order_rules import PROMPTS, Draft
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Noted, counted
from rulebook.battle.model.pieces import Fitting, Group, Known, Ship
from rulebook.battle.model.state import Scene, View
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.races.savasku.body import can_spare, consume
from rulebook.battle.races.savasku.pools import REPAIR, draw, in_pool
from rulebook.battle.sequence import BattleOver, DeploymentPhase, EndPhase, SetUpPhase
from rulebook.battle.systems.hangar import Hangar, groups_aboard
from rulebook.orders.aliens import Grow
from rulebook.orders.battle import BattleOrder, Launch
from rulebook.orders.names import Refusal
from rulebook.ships.condition import GROUP_SIZE

WOMB, DRONE = "drone_womb", "drone"
GROWTH_POWER = 6

TYPES[DRONE] = FighterType(grown=WOMB)


@system(WOMB)
class Womb(Hangar):
    title = "drone womb"
    short = "womb"
    symbol = Symbol("M0-12Q13 2 8 8 0 14-8 8-13 2 0-12Z", "M0-3Q1 3 4 7 0 4-4 7-1 3 0-3Z")
    reminder = "Drone womb: grows six drones for 6 power and 6 biomass."


def _brood(scene: Scene, ship: Ship) -> list[Group]:
    return [group for group in scene.groups if group.carrier == ship.id and group.kind == DRONE]


def vacancies(scene: Scene, ship: Ship) -> list[tuple[Fitting, Group]]:
    """Each womb that could grow drones now, with the group that they would be."""
    full = {group.bay for group in groups_aboard(scene, ship)}
    wombs = [womb for womb in ship.working(WOMB) if not womb.used and womb.name not in full]
    unborn = [group for group in _brood(scene, ship) if not group.strength]
    return list(zip(wombs, unborn, strict=False))[: (ship.hull - 1) // GROUP_SIZE]


def groups_ordered(scene: Scene, ship: Ship, book: OrderBook) -> int:
    order = book.find(ship.id, Grow)
    if order is None:
        return 0
    return min(1 if order.groups is None else order.groups, len(vacancies(scene, ship)))


def vet_growth(draft: Draft, ship: Ship, order: Grow) -> int:
    """Everything but the power. Returns the number of groups."""
    brood = _brood(draft.view, ship)
    if not brood:
        raise Refusal(f"{ship.name} has no drone womb: GROW is for Sa'Vasku carriers")
    if draft.stage == "deploy":
        grown = sum(bool(group.strength) for group in brood)
        if (order.groups or 0) > grown:
            raise Refusal(f"{ship.name} can start with at most {counted(grown, 'group')}")
        return grown
    groups = 1 if order.groups is None else order.groups
    if not can_spare(ship, GROUP_SIZE * groups):
        needed = f"that takes {GROUP_SIZE * groups} biomass"
        raise Refusal(f"{needed}, and {ship.name} can spare {ship.hull - 1}")
    if groups > (room := len(vacancies(draft.view, ship))):
        limit = "a group needs an empty, working womb, and there may be one alive for each womb"
        raise Refusal(f"{ship.name} can grow {counted(room, 'group')} now: {limit}")
    return groups


def _grow(step: Step, ship: Ship, womb: Fitting, group: Group) -> None:
    consume(step, ship, GROUP_SIZE)
    group.status, group.strength, group.bay = "aboard", GROUP_SIZE, womb.name
    group.endurance, group.land_by = full_endurance(group, step.options), None
    note = f"grows {{other}} from {GROUP_SIZE} biomass"
    step.tell(Noted(ship.id, "A33", note, group.id), ship, needs=Known.EVERYTHING)


def _absorb(step: Step, group: Group, ship: Ship) -> None:
    note = f"reabsorbs {{other}}, and has {group.strength} biomass back"
    step.tell(Noted(ship.id, "A33", note, group.id), ship, needs=Known.EVERYTHING)
    consume(step, ship, -group.strength)
    group.status, group.strength, group.target, group.screening = "lost", 0, None, None


@during(SetUpPhase.WOMBS_ARE_FILLED)
def come_ready(step: Step) -> None:
    """A ship that deploys has its wombs full, unless it then says otherwise."""
    for ship in step.battle.ships:
        for womb, group in vacancies(step.battle, ship) if ship.status == "undeployed" else ():
            _grow(step, ship, womb, group)


@during(DeploymentPhase.SPARE_DRONES_ARE_LEFT_OUT)
def come_with_fewer(step: Step) -> None:
    for ship in step.battle.ships:
        order = step.book.find(ship.id, Grow)
        if order and order.groups is not None:
            grown = [group for group in _brood(step.battle, ship) if group.strength]
            grown.sort(key=lambda group: not step.book.find(group.id, Launch))
            for group in grown[order.groups :]:
                _absorb(step, group, ship)


@during(EndPhase.DRONES_GROW)
def grow(step: Step) -> None:
    for ship in step.battle.active_ships():
        paid = in_pool(ship, REPAIR) // GROWTH_POWER
        if groups := min(paid, groups_ordered(step.battle, ship, step.book)):
            for womb, group in vacancies(step.battle, ship)[:groups]:
                draw(ship, REPAIR, GROWTH_POWER)
                _grow(step, ship, womb, group)


def reabsorb(step: Step, group: Group, ship: Ship) -> bool:
    if group.kind != DRONE:
        return False
    if womb := ship.fitting(group.bay):
        womb.used = True
    _absorb(step, group, ship)
    return True


@BATTLE_OVER.add(BattleOver.DRONES_ARE_REABSORBED)
def reabsorb_survivors(step: Step) -> None:
    """Drones in flight whose parent has gone are lost with the fighters that have no bay."""
    for group in step.battle.groups:
        ship = step.battle.ship_by_id[group.carrier]
        present = ship.status in ("active", "returning", "disengaged")
        if group.kind == DRONE and group.strength and (present or not group.flying):
            leave_dogfight(step, group)
            _absorb(step, group, ship)


@PROMPTS.add()
def broods(view: View, ship: Ship) -> Iterator[tuple[BattleOrder, str]]:
    if ship.status == "undeployed":
        for groups in range(sum(bool(group.strength) for group in _brood(view, ship))):
            yield Grow((ship.id,), groups), f"start with {counted(groups, 'drone group')}"
    else:
        for groups in range(1, len(vacancies(view, ship)) + 1):
            yield Grow((ship.id,), groups), f"grow {counted(groups, 'drone group')}"
