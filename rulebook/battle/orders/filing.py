"""Which of a piece's orders stand, when several are of one kind: the narrower, then the later."""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from rulebook.battle.engine.kinds import KINDS, called, free_fitting, ordered_uses
from rulebook.battle.engine.order_rules import ORDER_RULES, Draft
from rulebook.battle.model.book import addressed_to, subject_of
from rulebook.battle.model.pieces import Fitting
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
        self._stood_down: list[Fitting] = []  # systems whose USE of this step is cancelled
        # By subject and slot, the narrowest order that has named each system.
        self._narrowest: dict[tuple[str, str], dict[str, Breadth]] = {}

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
        if part_of(order):
            self._share_out_systems(source, order)

    def _share_out_systems(self, source: Source, order: BattleOrder) -> None:
        """An order for some systems is left with those that no narrower order names."""
        subject, slot = subject_of(order), ORDER_RULES[type(order)].slot
        narrowest = self._narrowest.setdefault((subject, slot), {})
        before = narrowest.copy()
        for each in self.systems_of(order):
            narrowest[each.name] = min(source.breadth, narrowest.get(each.name, source.breadth))
        for other in [order] if narrowest == before else list(self.draft.book.given_to(subject)):
            if ORDER_RULES[type(other)].slot == slot and (theirs := self.source_of(other)):
                names = [each.name for each in self.systems_of(other)]
                left = [name for name in names if narrowest[name] == theirs.breadth]
                if left != names:
                    self._confine(other, theirs, left)

    def _confine(self, order: BattleOrder, source: Source, names: list[str]) -> None:
        if not names:
            self.draft.book.remove(order)
            return
        confined = replace(order, **{ORDER_RULES[type(order)].part: tuple(map(str.upper, names))})
        self.draft.book.amend(order, confined)
        self._sources[id(confined)] = source

    def systems_of(self, order: BattleOrder) -> list[Fitting]:
        """The one that carries out a USE, or those to which another order is confined."""
        if not (isinstance(order, Use) or part_of(order)):
            return []
        ship = self.draft.view.ship_by_id[subject_of(order)]
        if not isinstance(order, Use):
            return [each for word in part_of(order) for each in called(ship, word)]
        uses = ordered_uses(ship, self.draft.book)
        if any(order is each for each in self.draft.book.given_to(ship.id)):
            return [fitting for fitting, use in uses if use is order]
        taken = [fitting for fitting, _ in uses]
        taken += [f for f in ship.systems if any(f is each for each in self._stood_down)]
        return [fitting] if (fitting := free_fitting(ship, order.system, taken)) else []

    def cancel(self, source: Source, subject: str) -> None:
        """Every CANCEL comes before the orders that it might take back are filed."""
        self._cancels.setdefault(subject, []).append(source)
        named = [
            other for other in self.draft.book.given_to(subject) if self._names(source.order, other)
        ]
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

    def _names(self, cancel: BattleOrder, order: BattleOrder) -> bool:
        assert isinstance(cancel, Cancel)
        if order.verb() != cancel.what or self.under_way(order):
            return False
        if not (word := cancel.system):
            return True
        ship = self.draft.view.ship_by_id[subject_of(order)]
        return any(each in called(ship, word) for each in self.systems_of(order))

    def _cancelled(self, source: Source, order: BattleOrder) -> bool:
        if subject_of(order) not in self._cancels:
            return False
        names = cache(lambda cancel: self._names(cancel, order))  # a line may be repeated often
        cancels = [
            cancel
            for cancel in self._cancels[subject_of(order)]
            if cancel.position > source.position or cancel.breadth < source.breadth
            if names(cancel.order)
        ]
        for cancel in cancels:
            self._heeded.add(cancel.position)
            if cancel.position < source.position:
                self._warn_of(cancel.order, source)
        if cancels and isinstance(order, Use):
            self._stood_down += self.systems_of(order)
        return bool(cancels)

    def _warn_of(self, narrower: BattleOrder, later: Source) -> None:
        self.warnings.append(f"{narrower} is narrower than {later.order}, so it stands")

    def overruled(self, source: Source, subject: str) -> bool:
        for other in self.draft.book.given_to(subject):
            if (theirs := self.source_of(other)) and _overrules(theirs, source):
                if theirs.position < source.position:
                    self._warn_of(other, source)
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
    if narrow.breadth >= wide.breadth or ours.slot not in (theirs.slot, theirs.ends, theirs.under):
        return False
    return not (theirs.several and part_of(narrow.order))


def part_of(order: BattleOrder) -> tuple[str, ...]:
    """The words that confine an order to some of a ship's systems."""
    field = ORDER_RULES[type(order)].part
    return getattr(order, field) if field else ()
