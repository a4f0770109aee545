"""Phase 1: orders take effect, and special systems are put to USE."""

from collections.abc import Iterator

from rulebook.battle.desk import WARNINGS, Desk, allotted, declared, order_rule
from rulebook.battle.kinds import AT_POINT, KINDS, find_systems, free_fitting, ordered_uses
from rulebook.battle.pieces import Ship
from rulebook.battle.terrain.sight import require_clear_shot
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.battle import Cease, Use
from rulebook.orders.names import Refusal


@during(Phase.ORDERS, 50)
def declare(turn: Turn) -> None:
    for ship in turn.battle.active_ships():
        for name in declared(turn.battle, ship, turn.book):
            ship.effects.setdefault(name, 0)
        ship.effects |= allotted(turn.battle, ship, turn.book)


@order_rule(Use, "use", stages=("orders", "fire"), rank=15, several=True)
def vet_use(desk: Desk, ship: Ship, order: Use) -> None:
    named = find_systems(ship, order.system)[0]
    kind = KINDS[named.type]
    if not kind.uses():
        raise Refusal(f"a {kind.label(named)} takes no USE order")
    if order.point and AT_POINT not in kind.uses():
        raise Refusal(f"a {kind.label(named)} cannot be aimed at a point")
    if order.point and order.target:
        raise Refusal("aim it at a ship or at a point, and not both")
    if kind.option:
        desk.require_option(kind.option)
    if desk.stage not in kind.use_stages:
        raise Refusal(f"a {kind.label(named)} must be ordered before ships move")
    uses = ordered_uses(ship, desk.book)
    # After movement, a system ordered at the start of the turn may be ordered afresh.
    stale = [use for each, use in uses if each.type == named.type and not desk.is_new(use)]
    fitting = free_fitting(ship, order.system, [each for each, use in uses if use not in stale])
    if fitting is None:
        raise Refusal(f"{ship.name} has no {order.system.lower()} that is ready for that order")
    if order.point:
        require_clear_shot(desk.view, ship.at, order.point)
    kind.vet_use(desk, ship, fitting, order)
    desk.book.drop(ship.id, lambda other: other in stale)


@WARNINGS.add()
def shots_under_cease(desk: Desk) -> Iterator[str]:
    for ship in desk.view.ships_of(desk.view.tag):
        for fitting, use in ordered_uses(ship, desk.book):
            if KINDS[fitting.type].is_shot(use) and desk.book.find(ship.id, Cease):
                yield f"{ship.id} is under CEASE, so its {fitting.name} will not fire"
