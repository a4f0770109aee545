"""Judging a set of orders. The order check and the step both come here, so they cannot differ."""

import dataclasses
from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from rulebook.battle.engine.order_rules import ORDER_RULES, Draft, OrderRule, absence
from rulebook.battle.model.book import addressees
from rulebook.battle.model.pieces import IN_THE_BATTLE, Group, Ship, Status
from rulebook.battle.model.state import View
from rulebook.battle.orders.filing import Breadth, Filing, Source
from rulebook.orders.battle import BattleOrder, Cancel, Use
from rulebook.orders.grammar import forms
from rulebook.orders.names import Refusal, did_you_mean, matches
from rulebook.orders.terms import ALL, Ships

MAX_JUDGED = 5000

_STAGES = {
    "deploy": "while ships are deploying",
    "orders": "at the start of a turn",
    "fire": "after ships have moved",
    "assault": "during a deck assault",
    "prizes": "once the field is won",
}


class Vetting:
    """`draft.book` ends up holding the orders in force, and `refusals` the reasons, by index."""

    def __init__(self, view: View, orders: Sequence[BattleOrder]) -> None:
        self.draft = Draft(view)
        self.filing = Filing(self.draft)
        self.refusals: dict[int, str] = {}
        self._judged = 0
        self._written = len(orders)
        for index, order in sorted(enumerate(orders), key=lambda each: _turn_of(each[1])):
            try:
                self._take(order, index)
            except Refusal as refusal:
                self.refusals[index] = str(refusal)

    def offer(self, order: BattleOrder) -> bool:
        """Add one more order if it is legal, and say whether it was."""
        try:
            self._take(order, self._written)
        except Refusal:
            return False
        self._written += 1
        return True

    def _take(self, order: BattleOrder, index: int) -> None:
        draft, view, rule = self.draft, self.draft.view, _rule_of(order)
        if view.waiting is None:
            raise Refusal("the battle is over")
        if view.tag not in view.waiting.sides:
            raise Refusal("your side has no orders to give now")
        if view.waiting.stage not in rule.stages:
            deed = f"{order.verb()} cannot be ordered"
            if isinstance(order, Cancel):
                deed = f"{order.what} cannot be cancelled"
            raise Refusal(f"{deed} {_STAGES[view.waiting.stage]}")
        if isinstance(order, Cancel):
            self._cancel(order, index, rule)
        elif rule.given_to == "side":
            rule.vet(draft, view.tag, order)
            self.filing.file(Source(index, order, (0, 0)), "")
        else:
            self._give(order, index, rule)

    def _give(self, order: BattleOrder, index: int, rule: OrderRule) -> None:
        subjects = self._subjects(order, rule)
        source = Source(index, order, _breadth(order, subjects))
        accepted, reasons = [], []
        # A piece that has a narrower order need not be able to obey this one.
        for subject in (each for each in subjects if not self.filing.overruled(source, each.id)):
            try:
                rule.vet(self.draft, subject, order)
                accepted.append(subject.id)
            except Refusal as refusal:
                reasons.append(refusal)
        # ALL and a carrier's id mean "those that can"; a list of ids means every one.
        if reasons and (not accepted or _are_listed(order, subjects)):
            raise reasons[0]
        for subject_id in accepted:
            self.filing.file(source, subject_id)

    def _cancel(self, order: Cancel, index: int, rule: OrderRule) -> None:
        if rule.given_to == "side":
            raise Refusal(f"{order.what} is not given to a ship: leave its line out instead")
        if order.system and order.what != Use.verb() and not rule.part:
            raise Refusal(f"nothing need follow {replace(order, system=None)}")
        # A ship may have left the battle since its order was given, or shown.
        subjects = self._subjects(order, dataclasses.replace(rule, statuses=get_args(Status)))
        for subject in subjects:
            self.filing.cancel(Source(index, order, _breadth(order, subjects)), subject.id)

    def _subjects(self, order: BattleOrder, rule: OrderRule) -> Sequence[Ship | Group]:
        view, named = self.draft.view, addressees(order)
        subjects = _groups(view, named) if rule.given_to == "group" else _ships(view, named, rule)
        self._judged += len(subjects)
        if self._judged > MAX_JUDGED:
            raise Refusal(f"orders may come to at most {MAX_JUDGED:,}, counting one for each ship")
        return subjects


def _rule_of(order: BattleOrder) -> OrderRule:
    """A CANCEL may be given when, and to whom, the order that it takes back may be."""
    if not isinstance(order, Cancel):
        return ORDER_RULES[type(order)]
    rules = [ORDER_RULES[kind] for kind in forms()[order.what] if kind in ORDER_RULES]
    to_groups = isinstance(order.ships, tuple) and order.ships[0][-1].isalpha()
    return max(
        rules,
        key=lambda rule: ((rule.given_to == "group") == to_groups, len(rule.stages), rule.part),
    )


def _turn_of(order: BattleOrder) -> int:
    return 0 if isinstance(order, Cancel) else ORDER_RULES[type(order)].vetted


def _are_listed(order: BattleOrder, subjects: Sequence[Ship | Group]) -> bool:
    return tuple(subject.id for subject in subjects) == addressees(order)


def _breadth(order: BattleOrder, subjects: Sequence[Ship | Group]) -> Breadth:
    """ALL is wider than a fleet, and a fleet or a carrier than a list, even of the same pieces."""
    looseness = 0 if _are_listed(order, subjects) else 2 if addressees(order) == ALL else 1
    return len(subjects), looseness


def _ships(view: View, named: Ships, rule: OrderRule) -> list[Ship]:
    if isinstance(named, tuple):
        ships = [_own_ship(view, ship_id) for ship_id in dict.fromkeys(named)]
    else:
        ships = _ships_called(view, named)
        ships = [ship for ship in ships if ship.status in rule.statuses] or ships
    for ship in ships:
        if ship.status not in rule.statuses:
            raise Refusal(f"{ship.id} {absence(ship)}")
    return ships


def _ships_called(view: View, name: str) -> list[Ship]:
    """ALL, or a fleet by its name, or else the ships of that name."""
    own = [ship for ship in view.ships if ship.side == view.tag]
    if name.upper() in (ALL, view.tag):
        return own
    for names in (view.own.fleets, {ship.id: ship.name for ship in own}):
        if found := matches(name, list(dict.fromkeys(names.values()))):
            return [ship for ship in own if names.get(ship.id) in found]
    hint = did_you_mean(name, [*sorted(view.own.fleets.values()), *(ship.name for ship in own)])
    raise Refusal(f'you have no fleet or ship "{name}" in this battle{hint}')


def _own_ship(view: View, ship_id: str) -> Ship:
    ship = view.ship_by_id.get(ship_id)
    if ship is None or ship.side != view.tag:
        own = [each.id for each in view.ships if each.side == view.tag]
        raise Refusal(f"you have no ship {ship_id}{did_you_mean(ship_id, own, quote='')}")
    return ship


def takes_orders(view: View, piece: Ship | Group) -> bool:
    if piece.side != view.tag:
        return False
    if isinstance(piece, Ship):
        return piece.status in IN_THE_BATTLE
    if piece.status in ("flying", "grounded"):
        return True
    return piece.strength > 0 and view.ship_by_id[piece.carrier].status in IN_THE_BATTLE


def _groups(view: View, named: Ships) -> list[Group]:
    """Groups by their own ids, or by any way of naming their carriers."""
    own = [group for group in view.groups if takes_orders(view, group)]
    if not isinstance(named, tuple):
        carriers = {ship.id for ship in _ships_called(view, named)}
        groups = [group for group in own if group.carrier in carriers]
        if not groups:
            raise Refusal(
                f'"{named}" has no fighter groups' if own else "you have no fighter groups"
            )
        return groups
    found: dict[str, Group] = {}
    for name in named:
        groups = [group for group in own if name in (group.id, group.carrier)]
        if not groups:
            hint = did_you_mean(name, [group.id for group in own], quote="")
            raise Refusal(f"you have no fighter group {name}{hint}")
        found |= {group.id: group for group in groups}
    return list(found.values())
