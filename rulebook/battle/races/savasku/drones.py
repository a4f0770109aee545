"""Growing drones, and taking them back (A33, A34)."""

from collections.abc import Iterator

from rulebook.battle.book import OrderBook
from rulebook.battle.damage import leave_dogfight
from rulebook.battle.desk import Desk
from rulebook.battle.events import Noted, counted
from rulebook.battle.fighters.deck import TAKING_ABOARD
from rulebook.battle.fighters.types import TYPES, FighterType, full_endurance
from rulebook.battle.kinds import system
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.pieces import Fitting, Group, Known, Ship
from rulebook.battle.prompts import PROMPTS
from rulebook.battle.races.savasku.body import can_spare, consume
from rulebook.battle.races.savasku.pools import REPAIR, draw, in_pool
from rulebook.battle.state import Scene, View
from rulebook.battle.systems.hangar import Hangar, groups_aboard
from rulebook.battle.turn import Phase, Turn, during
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


def vet_growth(desk: Desk, ship: Ship, order: Grow) -> int:
    """Everything but the power. Returns the number of groups."""
    brood = _brood(desk.view, ship)
    if not brood:
        raise Refusal(f"{ship.name} has no drone womb: GROW is for Sa'Vasku carriers")
    if desk.stage == "deploy":
        grown = sum(bool(group.strength) for group in brood)
        if (order.groups or 0) > grown:
            raise Refusal(f"{ship.name} can start with at most {counted(grown, 'group')}")
        return grown
    groups = 1 if order.groups is None else order.groups
    if not can_spare(ship, GROUP_SIZE * groups):
        needed = f"that takes {GROUP_SIZE * groups} biomass"
        raise Refusal(f"{needed}, and {ship.name} can spare {ship.hull - 1}")
    if groups > (room := len(vacancies(desk.view, ship))):
        limit = "a group needs an empty, working womb, and there may be one alive for each womb"
        raise Refusal(f"{ship.name} can grow {counted(room, 'group')} now: {limit}")
    return groups


def _grow(turn: Turn, ship: Ship, womb: Fitting, group: Group) -> None:
    consume(turn, ship, GROUP_SIZE)
    group.status, group.strength, group.bay = "aboard", GROUP_SIZE, womb.name
    group.endurance, group.land_by = full_endurance(group, turn.options), None
    note = f"grows {{other}} from {GROUP_SIZE} biomass"
    turn.tell(Noted(ship.id, "A33", note, group.id), ship, needs=Known.EVERYTHING)


def _absorb(turn: Turn, group: Group, ship: Ship) -> None:
    note = f"reabsorbs {{other}}, and has {group.strength} biomass back"
    turn.tell(Noted(ship.id, "A33", note, group.id), ship, needs=Known.EVERYTHING)
    consume(turn, ship, -group.strength)
    group.status, group.strength, group.target, group.screening = "lost", 0, None, None


@during(Phase.SETUP, 40)
def come_ready(turn: Turn) -> None:
    """A ship that deploys has its wombs full, unless it then says otherwise."""
    for ship in turn.battle.ships:
        for womb, group in vacancies(turn.battle, ship) if ship.status == "undeployed" else ():
            _grow(turn, ship, womb, group)


@during(Phase.DEPLOYMENT, 5)
def come_with_fewer(turn: Turn) -> None:
    for ship in turn.battle.ships:
        order = turn.book.find(ship.id, Grow)
        if order and order.groups is not None:
            grown = [group for group in _brood(turn.battle, ship) if group.strength]
            grown.sort(key=lambda group: not turn.book.find(group.id, Launch))
            for group in grown[order.groups :]:
                _absorb(turn, group, ship)


@during(Phase.END, 12)
def grow(turn: Turn) -> None:
    for ship in turn.battle.active_ships():
        paid = in_pool(ship, REPAIR) // GROWTH_POWER
        if groups := min(paid, groups_ordered(turn.battle, ship, turn.book)):
            for womb, group in vacancies(turn.battle, ship)[:groups]:
                draw(ship, REPAIR, GROWTH_POWER)
                _grow(turn, ship, womb, group)


@TAKING_ABOARD.add()
def reabsorb(turn: Turn, group: Group, ship: Ship) -> bool:
    if group.kind != DRONE:
        return False
    if womb := ship.fitting(group.bay):
        womb.used = True
    _absorb(turn, group, ship)
    return True


@BATTLE_OVER.add(40)
def reabsorb_survivors(turn: Turn) -> None:
    """Drones in flight whose parent has gone are lost with the fighters that have no bay."""
    for group in turn.battle.groups:
        ship = turn.battle.ship_by_id[group.carrier]
        present = ship.status in ("active", "returning", "disengaged")
        if group.kind == DRONE and group.strength and (present or not group.flying):
            leave_dogfight(turn, group)
            _absorb(turn, group, ship)


@PROMPTS.add()
def broods(view: View, ship: Ship) -> Iterator[tuple[BattleOrder, str]]:
    if ship.status == "undeployed":
        for groups in range(sum(bool(group.strength) for group in _brood(view, ship))):
            yield Grow((ship.id,), groups), f"start with {counted(groups, 'drone group')}"
    else:
        for groups in range(1, len(vacancies(view, ship)) + 1):
            yield Grow((ship.id,), groups), f"grow {counted(groups, 'drone group')}"
