"""Judging a set of orders. The order check and the step both come here, so they cannot differ."""

from collections.abc import Sequence

from rulebook.battle.engine.order_rules import ORDER_RULES, Draft, OrderRule, absence
from rulebook.battle.model.book import addressed_to, addressees
from rulebook.battle.model.pieces import IN_THE_BATTLE, Group, Ship
from rulebook.battle.model.state import View
from rulebook.orders.battle import BattleOrder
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
        self.refusals: dict[int, str] = {}
        self._judged = 0
        in_turn = sorted(enumerate(orders), key=lambda each: ORDER_RULES[type(each[1])].vetted)
        for index, order in in_turn:
            try:
                self._take(order, ORDER_RULES[type(order)])
            except Refusal as refusal:
                self.refusals[index] = str(refusal)

    def offer(self, order: BattleOrder) -> bool:
        """Add one more order if it is legal, and say whether it was."""
        try:
            self._take(order, ORDER_RULES[type(order)])
        except Refusal:
            return False
        return True

    def _take(self, order: BattleOrder, rule: OrderRule) -> None:
        draft, view = self.draft, self.draft.view
        if view.waiting is None:
            raise Refusal("the battle is over")
        if view.tag not in view.waiting.sides:
            raise Refusal("your side has no orders to give now")
        if view.waiting.stage not in rule.stages:
            raise Refusal(f"{order.verb()} cannot be ordered {_STAGES[view.waiting.stage]}")
        if rule.given_to == "side":
            rule.vet(draft, view.tag, order)
            draft.book.add(order)
            return
        named = addressees(order)
        subjects: Sequence[Ship | Group] = (
            _groups(view, named) if rule.given_to == "group" else _ships(view, named, rule)
        )
        self._judged += len(subjects)
        if self._judged > MAX_JUDGED:
            raise Refusal(f"orders may come to at most {MAX_JUDGED:,}, counting one for each ship")
        accepted, reasons = [], []
        for subject in subjects:
            try:
                rule.vet(draft, subject, order)
                accepted.append(subject.id)
            except Refusal as refusal:
                reasons.append(refusal)
        # ALL and a carrier's id mean "those that can"; a list of ids means every one.
        if reasons and (not accepted or [subject.id for subject in subjects] == list(named)):
            raise reasons[0]
        for subject_id in accepted:
            self._file(addressed_to(order, subject_id), subject_id, rule)

    def _file(self, order: BattleOrder, subject: str, rule: OrderRule) -> None:
        def replaced(other: BattleOrder) -> bool:
            theirs = ORDER_RULES[type(other)]
            if theirs.slot not in (rule.slot, rule.ends):
                return False
            if not self.draft.is_new(other):
                return theirs.standing or not rule.several
            return theirs.slot == rule.slot and not (rule.several and theirs.several)

        self.draft.book.drop(subject, replaced)
        self.draft.book.add(order)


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


def _groups(view: View, named: Ships) -> list[Group]:
    """Groups by their own ids, or by any way of naming their carriers."""
    own = [
        group
        for group in view.groups
        if group.side == view.tag
        and (
            group.flying
            or (group.strength and view.ship_by_id[group.carrier].status in IN_THE_BATTLE)
        )
    ]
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
