"""Splitting a ship's power among its pools, by order or by default (A21-A23)."""

from collections.abc import Iterator

from rulebook.battle.engine.effects import effect
from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.gunnery import MAX_SCREEN
from rulebook.battle.engine.kinds import ordered_uses
from rulebook.battle.engine.order_rules import PROMPTS, WARNINGS, Draft, declared, order_rule
from rulebook.battle.engine.step import Step, during
from rulebook.battle.manoeuvres.ftl_exit import CHARGED, JUMPING, POWERING_UP
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.pieces import FTL, Ship
from rulebook.battle.model.state import Scene, View
from rulebook.battle.phases.movement import plotted
from rulebook.battle.phases.repair import mendable, priority
from rulebook.battle.races.savasku.body import cost_of_thrust, power_of
from rulebook.battle.races.savasku.drones import GROWTH_POWER, groups_ordered, vet_growth
from rulebook.battle.races.savasku.leeches import MAX_EFFORT, leeches_on, ordered_against_leeches
from rulebook.battle.races.savasku.pods import POD_LAUNCHER, POD_POWER
from rulebook.battle.races.savasku.pools import ATTACK, DEFENCE, MOVEMENT, REPAIR, in_pool, mass_of
from rulebook.battle.races.savasku.screen_node import SCREEN_NODE
from rulebook.battle.races.savasku.stinger import STINGER
from rulebook.battle.sequence import StartPhase, VettingOrder
from rulebook.orders.aliens import Grow, Power
from rulebook.orders.battle import BattleOrder
from rulebook.orders.names import Refusal

TOO_WEAK = effect("too weak", "has too little power to jump", "jump", one_turn=True, secret=True)


def _ordered(order: Power | None) -> dict[str, int]:
    if order is None:
        return {}
    shares = (order.movement, order.attack, order.defence, order.repair)
    pools = zip((MOVEMENT, ATTACK, DEFENCE, REPAIR), shares, strict=True)
    return {pool: points for pool, points in pools if points is not None}


def _jump_cost(ship: Ship) -> int:
    node = ship.fitting(FTL)
    return mass_of(ship, node) if node else 0


def _movement_cost(scene: Scene, ship: Ship, book: OrderBook) -> int:
    if POWERING_UP in declared(scene, ship, book):
        return _jump_cost(ship)
    return cost_of_thrust(ship, plotted(scene, ship, book).thrust)


def _repair_cost(scene: Scene, ship: Ship, book: OrderBook) -> int:
    """Of the growth and repairs that have been ordered."""
    named = [each for each in mendable(ship) if not priority(ship, each, book)[0]]
    leeches = len(leeches_on(scene, ship)) * ordered_against_leeches(ship, book)
    growth = GROWTH_POWER * groups_ordered(scene, ship, book)
    return growth + MAX_EFFORT * leeches + sum(mass_of(ship, each) for each in named)


def screen_cost(ship: Ship, most: int) -> int:
    """Of as many screen nodes as count and as that much power will light."""
    nodes = ship.working(SCREEN_NODE)[:MAX_SCREEN]
    each = mass_of(ship, nodes[0]) if nodes else 1
    return each * min(len(nodes), most // each)


def split(scene: Scene, ship: Ship, book: OrderBook) -> dict[str, int]:
    """Pools that no order fills get, in turn: the move, ordered work, screens, and the rest."""
    if not ship.design.power:
        return {}
    pools = _ordered(book.find(ship.id, Power))

    def left() -> int:
        return power_of(ship) - sum(pools.values())

    pools.setdefault(MOVEMENT, min(left(), _movement_cost(scene, ship, book)))
    pools.setdefault(REPAIR, min(left(), _repair_cost(scene, ship, book)))
    pools.setdefault(DEFENCE, screen_cost(ship, left()))
    pools.setdefault(ATTACK, left())
    if REPAIR not in _ordered(book.find(ship.id, Power)):
        pools[REPAIR] += left()
    return {pool: points for pool, points in pools.items() if points}


def movement_budget(ship: Ship, order: Power | None) -> int:
    pools = _ordered(order)
    return pools.get(MOVEMENT, power_of(ship) - sum(pools.values()))


@order_rule(Power, "power", vetted=VettingOrder.POWER)
def vet_power(draft: Draft, ship: Ship, order: Power) -> None:
    if not ship.design.power:
        raise Refusal(f"{ship.name} has no power pools: POWER is for Sa'Vasku ships")
    total, power = sum(_ordered(order).values()), power_of(ship)
    if total > power:
        raise Refusal(
            f"that is {total} power, and {ship.name} makes {power}: take off {total - power}"
        )
    budget, cost = movement_budget(ship, order), _jump_cost(ship)
    if POWERING_UP in declared(draft.view, ship, draft.book) and budget < cost:
        raise Refusal(f"powering up to jump takes M{cost}, and that leaves M{budget}")


def paid_for(draft: Draft, ship: Ship, flight: Flight) -> None:
    if ship.design.power:
        budget = movement_budget(ship, draft.book.find(ship.id, Power))
        if (cost := cost_of_thrust(ship, flight.thrust)) > budget:
            needs = f"{flight.plot} needs thrust {flight.thrust}, which takes M{cost}"
            raise Refusal(f"{needs}; the POWER order of {ship.name} leaves M{budget}")


def within_means(ship: Ship, book: OrderBook, flight: Flight) -> bool:
    if not ship.design.power:
        return True
    settled = any(in_pool(ship, pool) for pool in (MOVEMENT, ATTACK, DEFENCE, REPAIR))
    order = book.find(ship.id, Power)
    budget = in_pool(ship, MOVEMENT) if settled else movement_budget(ship, order)
    return cost_of_thrust(ship, flight.thrust) <= budget


@order_rule(
    Grow,
    "grow",
    stages=("deploy", "orders"),
    statuses=("undeployed", "active"),
    vetted=VettingOrder.GROW,
)
def vet_grow(draft: Draft, ship: Ship, order: Grow) -> None:
    groups = vet_growth(draft, ship, order)
    if draft.stage == "orders":
        pools = _ordered(draft.book.find(ship.id, Power))
        pools.setdefault(MOVEMENT, _movement_cost(draft.view, ship, draft.book))
        budget = pools.get(REPAIR, power_of(ship) - sum(pools.values()))
        if (cost := GROWTH_POWER * groups) > budget:
            raise Refusal(f"growing those drones takes R{cost}, and {ship.name} has R{budget} free")


@during(StartPhase.LIVING_SHIPS_WEIGH_A_JUMP)
def weigh_jumps(step: Step) -> None:
    for ship in step.battle.active_ships():
        waiting = ship.design.power and CHARGED in ship.effects and JUMPING not in ship.effects
        if waiting and power_of(ship) < _jump_cost(ship):
            ship.effects[TOO_WEAK] = 0


@WARNINGS.add()
def wasted_power(draft: Draft) -> Iterator[str]:
    view = draft.view
    for ship in view.ships_of(view.tag) if draft.stage == "orders" else ():
        if pools := split(view, ship, draft.book):
            defence = pools.get(DEFENCE, 0)
            if idle := defence - screen_cost(ship, defence):
                yield f"{idle} of the defence power of {ship.id} lights no screen node"
            if leeches_on(view, ship) and REPAIR not in pools:
                yield f"{ship.id} has no power to kill its leeches: write REPAIR {ship.id} LEECH"


@WARNINGS.add()
def too_little_attack_power(draft: Draft) -> Iterator[str]:
    view, book = draft.view, draft.book
    for ship in (each for each in view.ships_of(view.tag) if each.design.power):
        stingers = sum(int(use.options or 1) for _, use in ordered_uses(ship, book, STINGER))
        wanted = stingers + POD_POWER * len(ordered_uses(ship, book, POD_LAUNCHER))
        pools = split(view, ship, book) if draft.stage == "orders" else ship.effects
        if wanted > (pool := pools.get(ATTACK, 0)):
            yield f"the shots ordered for {ship.id} take A{wanted}, and it has A{pool}"


@PROMPTS.add(first=True)
def splits(view: View, ship: Ship) -> Iterator[tuple[BattleOrder, str]]:
    if ship.working(SCREEN_NODE):
        yield Power((ship.id,), defence=0), "no screens: all spare power to attack"
    if lost := sum(mass_of(ship, fitting) for fitting in mendable(ship)):
        yield Power((ship.id,), repair=min(lost, power_of(ship))), "regrow lost systems"
