"""Phase 1: orders take effect, and special systems are put to USE."""

from collections.abc import Iterator

from rulebook.battle.engine.kinds import AT_POINT, KINDS, find_systems, free_fitting, ordered_uses
from rulebook.battle.engine.order_rules import WARNINGS, Draft, allotted, declared, order_rule
from rulebook.battle.engine.sight import require_clear_shot
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.pieces import Ship
from rulebook.battle.sequence import OrdersPhase, VettingOrder
from rulebook.orders.battle import Cease, Use
from rulebook.orders.names import Refusal


@during(OrdersPhase.ORDERS_ARE_DECLARED)
def declare(step: Step) -> None:
    for ship in step.battle.active_ships():
        for name in declared(step.battle, ship, step.book):
            ship.effects.setdefault(name, 0)
        ship.effects |= allotted(step.battle, ship, step.book)


@order_rule(Use, "use", stages=("orders", "fire"), vetted=VettingOrder.USE, several=True)
def vet_use(draft: Draft, ship: Ship, order: Use) -> None:
    named = find_systems(ship, order.system)[0]
    kind = KINDS[named.type]
    if not kind.uses():
        raise Refusal(f"a {kind.label(named)} takes no USE order")
    if order.point and AT_POINT not in kind.uses():
        raise Refusal(f"a {kind.label(named)} cannot be aimed at a point")
    if order.point and order.target:
        raise Refusal("aim it at a ship or at a point, and not both")
    if kind.option:
        draft.require_option(kind.option)
    if draft.stage not in kind.use_stages:
        raise Refusal(f"a {kind.label(named)} must be ordered before ships move")
    uses = ordered_uses(ship, draft.book)
    # After movement, a system ordered at the start of the turn may be ordered afresh.
    stale = [use for each, use in uses if each.type == named.type and not draft.is_new(use)]
    fitting = free_fitting(ship, order.system, [each for each, use in uses if use not in stale])
    if fitting is None:
        raise Refusal(f"{ship.name} has no {order.system.lower()} that is ready for that order")
    if order.point:
        require_clear_shot(draft.view, ship.at, order.point)
    kind.vet_use(draft, ship, fitting, order)
    draft.book.drop(ship.id, lambda other: other in stale)


@WARNINGS.add()
def shots_under_cease(draft: Draft) -> Iterator[str]:
    for ship in draft.view.ships_of(draft.view.tag):
        for fitting, use in ordered_uses(ship, draft.book):
            if KINDS[fitting.type].is_shot(use) and draft.book.find(ship.id, Cease):
                yield f"{ship.id} is under CEASE, so its {fitting.name} will not fire"
