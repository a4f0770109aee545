"""Striking the colours (X18)."""

from collections.abc import Iterator

from rulebook.battle.boarding.prizes import stand_down
from rulebook.battle.engine.damage import ROWS_LOST, rows_lost
from rulebook.battle.engine.effects import can, effect
from rulebook.battle.engine.order_rules import ANY_STAGE, Draft, order_rule
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model import routine
from rulebook.battle.model.events import Noted
from rulebook.battle.model.geometry import distance
from rulebook.battle.model.pieces import IN_THE_BATTLE, Known, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.movement import make_move, plotted
from rulebook.battle.sequence import AllocationPhase, MovementPhase, OrdersPhase, RowsLost
from rulebook.orders.battle import Quarter, Strike
from rulebook.orders.names import Refusal
from rulebook.ships.races import RACES

STRUCK = effect("struck", "coasts, with its screens down", "thrust", "use screens")


def would_yield_to(ship: Ship, enemy: Ship) -> bool:
    """Both have crews, and both keep the same customs of war."""
    customs = {RACES[each.design.race].customs for each in (ship, enemy)}
    return ship.crewed and enemy.crewed and len(customs) == 1


def _takers(scene: Scene, ship: Ship) -> Iterator[Ship]:
    enemies = scene.enemies_of(ship.side)
    return (enemy for enemy in enemies if can(enemy, "fight on") and can(enemy, "be seen"))


@order_rule(Quarter, "quarter", stages=ANY_STAGE, statuses=IN_THE_BATTLE, standing=True)
def vet_quarter(draft: Draft, ship: Ship, order: Quarter) -> None:
    """Any ship may be told how to answer."""


@order_rule(Strike, "strike", stages=("orders", "fire"))
def vet_strike(draft: Draft, ship: Ship, order: Strike) -> None:
    if not ship.crewed:
        raise Refusal(f"{ship.name} is a living ship, and never strikes")
    draft.require(ship, "strike")
    takers = _takers(draft.view, ship)
    nearest = min(takers, key=lambda enemy: distance(ship.at, enemy.at), default=None)
    if nearest is None:
        raise Refusal("there is no enemy in sight to surrender to")
    if nearest.known >= Known.REVEALED and not would_yield_to(ship, nearest):
        race = RACES[nearest.design.race].name
        raise Refusal(f"the nearest enemy, {nearest.id}, is {race}, and takes no surrender from it")


@during(OrdersPhase.SHIPS_STRIKE_THEIR_COLOURS)
@during(AllocationPhase.SHIPS_STRIKE_THEIR_COLOURS)
def strike_by_order(step: Step) -> None:
    for ship in step.battle.active_ships():
        if step.book.find(ship.id, Strike):
            step.book.drop(ship.id, lambda order: isinstance(order, Strike))
            side = step.battle.sides[ship.side]
            side.orders = [order for order in side.orders if order != Strike((ship.id,))]
            if enemy := _victor(step, ship):
                _offer(step, ship, enemy)


@ROWS_LOST.add(RowsLost.CREW_MAY_STRIKE)
def lose_heart(step: Step, ship: Ship, rows: int) -> None:
    if step.options.striking and not step.battle.result and (enemy := _victor(step, ship)):
        if step.roll() >= 7 - rows_lost(ship, ship.hull) - (rows - 1):
            _offer(step, ship, enemy)
        else:
            step.note(ship, "X18", routine.KEEPS_COLOURS, Known.EVERYTHING)


def _victor(step: Step, ship: Ship) -> Ship | None:
    """The ship that it would surrender to, if there is one."""
    if not (ship.active and ship.crewed and can(ship, "strike")):
        return None
    enemy = step.nearest(ship.at, _takers(step.battle, ship))
    return enemy if enemy and would_yield_to(ship, enemy) else None


def _offer(step: Step, ship: Ship, enemy: Ship) -> None:
    answer = step.book.find(enemy.id, Quarter)
    if answer and answer.answer == "refuse":
        words = "offers to surrender, but {other} gives no quarter"
    else:
        stand_down(step, ship)
        ship.status, ship.effects[STRUCK] = "struck", 0
        words = f"{routine.STRIKES} to {{other}}"
    step.tell(Noted(ship.id, "X18", words, enemy.id), ship, enemy)


@during(MovementPhase.STRUCK_SHIPS_DRIFT)
def drift(step: Step) -> None:
    for ship in step.battle.ships:
        if ship.status == "struck":
            make_move(step, ship, plotted(step.battle, ship, step.book))
