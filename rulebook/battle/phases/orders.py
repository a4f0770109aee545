"""Phase 1: orders take effect, and special systems are put to USE."""

from rulebook.battle.engine.forms import POINT
from rulebook.battle.engine.kinds import KINDS, find_systems, free_fitting, ordered_uses
from rulebook.battle.engine.order_rules import Draft, allotted, declared, order_rule
from rulebook.battle.engine.sight import require_clear_shot
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.pieces import Ship
from rulebook.battle.phases.aimed_shots import require_a_bearing
from rulebook.battle.sequence import OrdersPhase, VettingOrder
from rulebook.orders.battle import Use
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
    if not (forms := kind.forms(ship, named)):
        raise Refusal(f"a {kind.label(named)} takes no USE order")
    if order.point and not any(POINT in form.parts for form in forms):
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
    require_a_bearing(draft, ship, order)
    draft.book.drop(ship.id, lambda other: other in stale)
