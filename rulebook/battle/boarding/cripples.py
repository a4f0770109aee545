"""Boarding or destroying the enemy's cripples once the field is won (C21, X17)."""

from msgspec.structs import replace

from rulebook.battle.boarding.actions import settle_boardings
from rulebook.battle.boarding.factors import factors
from rulebook.battle.boarding.grappling import RANGE, can_be_boarded, why_no_boarders
from rulebook.battle.engine.damage import destroy, end_attack
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.gunnery import Shot, plan_fire
from rulebook.battle.engine.order_rules import Draft, order_rule
from rulebook.battle.engine.step import Step
from rulebook.battle.manoeuvres.ftl_exit import CHARGED
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.geometry import CLOCK, along
from rulebook.battle.model.pieces import FTL, Ship
from rulebook.battle.model.state import BattleState, Boarding, Cripple, Scene
from rulebook.battle.phases.fire import fire_volley
from rulebook.orders.battle import Fire, Prize
from rulebook.orders.names import Refusal, did_you_mean
from rulebook.ships.design import ARCS
from rulebook.terms import Tag


def can_retreat(ship: Ship) -> bool:
    return bool(ship.working(FTL)) and can(ship, "fight on")


def boarding_ships(scene: Scene, tag: Tag) -> list[Ship]:
    """Those that have boarders to send, and a main drive to bring them alongside."""
    able = (ship for ship in scene.ships_of(tag) if ship.thrust and can(ship, "board"))
    return [ship for ship in able if not why_no_boarders(ship)]


def list_cripples(battle: BattleState) -> list[Cripple]:
    """Each falls to the holder with the most factors that is its enemy."""
    holders = battle.result.holders if battle.result else ()
    strength = {tag: sum(map(factors, boarding_ships(battle, tag))) for tag in holders}
    cripples = []
    for ship in filter(_is_left_behind, battle.ships):
        captors = [tag for tag in holders if strength[tag] and battle.hostile(tag, ship.side)]
        if captors and ship.side not in holders:
            cripples.append(Cripple(ship.id, max(captors, key=strength.__getitem__)))
    return cripples


def _is_left_behind(ship: Ship) -> bool:
    present = ship.status in ("active", "disengaged", "returning") and CHARGED not in ship.effects
    takeable = can_be_boarded(ship) and can(ship, "stay loyal")
    return present and takeable and not can_retreat(ship)


@order_rule(Prize, "prize", given_to="side", stages=("prizes",))
def vet_prize(draft: Draft, tag: Tag, order: Prize) -> None:
    own = [cripple.ship for cripple in draft.view.cripples if cripple.captor == tag]
    if order.ship not in own:
        hint = did_you_mean(order.ship, own, quote="")
        raise Refusal(f"{order.ship} is not a cripple at your mercy{hint}")
    able = {ship.id for ship in boarding_ships(draft.view, tag)}
    for sent in order.boarders:
        if sent not in able:
            raise Refusal(f"{sent} is not a warship of yours with boarders and a working drive")


def claim_cripples(step: Step) -> None:
    """Each in turn, pausing for a deck assault. With no order, every ship that can boards it."""
    battle = step.battle
    while battle.cripples and not battle.fight:
        cripple = battle.cripples.pop(0)
        ship, own = battle.ship_by_id[cripple.ship], battle.sides[cripple.captor].orders
        given = [order for order in own if isinstance(order, Prize) and order.ship == ship.id]
        order = given[-1] if given else Prize(ship.id, "board")
        able = boarding_ships(battle, cripple.captor)
        sent = [each for each in able if not order.boarders or each.id in order.boarders]
        if order.fate == "destroy" or not sent:
            destroy(step, ship, cripple.captor)
            continue
        leader = max(sent, key=factors)
        _fire_last_shots(step, ship, leader)
        battle.boardings.append(Boarding(cripple.captor, tuple(s.id for s in sent), ship.id))
        settle_boardings(step)


def _fire_last_shots(step: Step, cripple: Ship, boarder: Ship) -> None:
    """The boarders come to the cripple, wherever it lies, so no terrain is in the way."""
    battle = step.battle
    terrain, battle.terrain = battle.terrain, []
    gunner, shots = last_shots(battle, cripple, boarder)
    if shots:
        fire_volley(step, gunner, boarder, shots)
        end_attack(step)
    battle.terrain = terrain


def last_shots(scene: Scene, cripple: Ship, boarder: Ship) -> tuple[Ship, list[Shot]]:
    """The cripple as it fires, at 6 MU and with every arc open, and what it fires."""
    gunner = replace(
        cripple,
        at=along(boarder.at, CLOCK[6], RANGE),
        facing=12,
        systems=[replace(fitting, arcs=ARCS) for fitting in cripple.systems],
    )
    book = OrderBook([Fire((cripple.id,), (boarder.id,))])
    return gunner, plan_fire(scene, gunner, [boarder], book, lambda volleys: volleys[0])
