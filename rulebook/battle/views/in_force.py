"""The orders in force for each of a side's pieces: where each comes from, and how it is undone."""

from collections.abc import Sequence

from msgspec import Struct

from rulebook.battle.engine.forms import Mark, circle
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.engine.order_rules import ORDER_RULES, Draft
from rulebook.battle.model.book import addressees, subject_of
from rulebook.battle.model.pieces import Fitting
from rulebook.battle.model.state import View
from rulebook.battle.orders.vetting import Vetting, takes_orders
from rulebook.battle.terrain.places.asteroids import Asteroid
from rulebook.orders.battle import BattleOrder, Cancel, Use
from rulebook.orders.terrain import PlaceAsteroid


class InForce(Struct):
    """An order as it applies to one ship or group, or to the side if `subject` is empty."""

    subject: str
    text: str
    order: BattleOrder
    standing: bool  # it carries on from an earlier step
    line: int = 0  # of this step's orders, if it is given there
    shared: bool = False  # that line is for other pieces too
    cancel: str = ""  # an order that takes it back, unless it is too late
    systems: list[str] = []  # the one that will carry out a USE, or those that the order names
    marks: list[Mark] = []


def in_force(view: View, given: Sequence[tuple[int, BattleOrder]]) -> list[InForce]:
    """`given` has the accepted orders of this step, each after the number of its line."""
    vetting = Vetting(view, [order for _, order in given])
    draft, filing, found = vetting.draft, vetting.filing, []
    for order in draft.book.orders:
        subject, rule, source = subject_of(order), ORDER_RULES[type(order)], filing.source_of(order)
        piece = view.ship_by_id.get(subject) or view.group_by_id.get(subject)
        if not source and rule.given_to != "side" and not (piece and takes_orders(view, piece)):
            continue
        systems, too_late = filing.systems_of(order), filing.under_way(order)
        fitting = systems[0] if systems and isinstance(order, Use) else None
        # What was for the move is done with once ships have moved, but a system stays in use.
        if not (source or fitting or rule.standing) and too_late:
            continue
        entry = InForce(subject, str(order), order, standing=not source)
        entry.systems = [each.name for each in systems]
        entry.marks = _marks(draft, order, fitting)
        if source:
            entry.line = given[source.position][0]
            entry.shared = addressees(source.order) != addressees(order)
        if rule.given_to != "side" and not too_late:
            entry.cancel = str(
                Cancel((subject,), order.verb(), systems[0].name if systems else None)
            )
        found.append(entry)
    return found


def _marks(draft: Draft, order: BattleOrder, fitting: Fitting | None) -> list[Mark]:
    if isinstance(order, PlaceAsteroid):
        return [circle(order.point, Asteroid.usual_size / 2)]
    if not (fitting and isinstance(order, Use)):
        return []
    view, kind, ship = draft.view, KINDS[fitting.type], draft.view.ship_by_id[order.ship]
    yet_to_act = draft.stage == "orders" or kind.is_shot(order)
    return kind.marks(view, ship, fitting, order, draft.book) if yet_to_act and ship.active else []
