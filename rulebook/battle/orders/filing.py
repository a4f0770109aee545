"""Which of a piece's orders stand, when several are of one kind: the narrower, then the later."""

from typing import NamedTuple

from rulebook.battle.engine.kinds import KINDS, called, ordered_uses
from rulebook.battle.engine.order_rules import ORDER_RULES, Draft
from rulebook.battle.model.book import addressed_to, subject_of
from rulebook.orders.battle import BattleOrder, Cancel, Use

Breadth = tuple[int, int]
"""How many pieces an order is for, and then how loosely it names them."""


class Source(NamedTuple):
    """An order as it was written, for one piece or many."""

    position: int  # among those of its submission
    order: BattleOrder
    breadth: Breadth


class Filing:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.warnings: list[str] = []
        self._sources: dict[int, Source] = {}  # by the id() of an order in the book
        self._cancels: dict[str, list[Source]] = {}  # by subject
        self._heeded: set[int] = set()  # the positions of the CANCELs that took something back

    def source_of(self, filed: BattleOrder) -> Source | None:
        """None for an order that stands from an earlier step."""
        return self._sources.get(id(filed)) if self.draft.is_new(filed) else None

    def file(self, source: Source, subject: str) -> None:
        order = addressed_to(source.order, subject) if subject else source.order
        if subject and self._cancelled(source, order):
            return
        if subject:
            self.draft.book.drop(subject, lambda other: self._replaces(source, other))
        self.draft.book.add(order)
        self._sources[id(order)] = source

    def cancel(self, source: Source, subject: str) -> None:
        """Every CANCEL comes before the orders that it might take back are filed."""
        self._cancels.setdefault(subject, []).append(source)
        named = [other for other in self.draft.book.given_to(subject) if self._names(source, other)]
        assert isinstance(source.order, Cancel)
        if named and (word := source.order.system):
            # Orders for `pod` are alike, and only the one that pod-b would obey is that pod's.
            ship = self.draft.view.ship_by_id[subject]
            uses = ordered_uses(ship, self.draft.book)
            named = [use for each, use in uses if use in named and each in called(ship, word)]
        for order in named:
            self._heeded.add(source.position)
            self.draft.book.remove(order)

    def idle_cancels(self) -> list[str]:
        return [
            f"{source.order} finds no such order to cancel"
            for sources in self._cancels.values()
            for source in sources
            if source.position not in self._heeded
        ]

    def under_way(self, order: BattleOrder) -> bool:
        """It was given before ships moved, and it is too late to take it back."""
        stages = ORDER_RULES[type(order)].stages
        if isinstance(order, Use):
            fitting, *_ = called(self.draft.view.ship_by_id[order.ship], order.system)
            stages = KINDS[fitting.type].use_stages
        return self.draft.stage not in stages

    def _names(self, cancel: Source, order: BattleOrder) -> bool:
        assert isinstance(cancel.order, Cancel)
        if order.verb() != cancel.order.what or self.under_way(order):
            return False
        if not (cancel.order.system and isinstance(order, Use)):
            return True
        ship = self.draft.view.ship_by_id[order.ship]
        return any(each in called(ship, order.system) for each in called(ship, cancel.order.system))

    def _cancelled(self, source: Source, order: BattleOrder) -> bool:
        cancels = {
            cancel.position
            for cancel in self._cancels.get(subject_of(order), ())
            if cancel.position > source.position or cancel.breadth < source.breadth
            if self._names(cancel, order)
        }
        self._heeded |= cancels
        return bool(cancels)

    def overruled(self, source: Source, subject: str) -> bool:
        for other in self.draft.book.given_to(subject):
            if (theirs := self.source_of(other)) and _overrules(theirs, source):
                if theirs.position < source.position:
                    self.warnings.append(f"{other} is narrower than {source.order}, so it stands")
                return True
        return False

    def _replaces(self, source: Source, other: BattleOrder) -> bool:
        ours, theirs = ORDER_RULES[type(source.order)], ORDER_RULES[type(other)]
        if not (rival := self.source_of(other)):
            return theirs.slot in (ours.slot, ours.ends) and (theirs.standing or not ours.several)
        if _overrules(source, rival):
            return True
        return theirs.slot == ours.slot and not (ours.several and theirs.several)


def _overrules(narrow: Source, wide: Source) -> bool:
    ours, theirs = ORDER_RULES[type(narrow.order)], ORDER_RULES[type(wide.order)]
    if narrow.breadth >= wide.breadth or ours.slot not in (theirs.slot, theirs.ends):
        return False
    return not (theirs.several and _is_partial(narrow.order) and not _is_partial(wide.order))


def _is_partial(order: BattleOrder) -> bool:
    part = ORDER_RULES[type(order)].part
    return bool(part and getattr(order, part))
