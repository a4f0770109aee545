"""A side's orders for one step, from its view alone."""

from collections.abc import Iterator, Sequence
from typing import Literal

from admirals.battle import helm
from admirals.battle.appraisal import Appraisal
from admirals.battle.morale import escape_order, should_flee, unarmed
from rulebook.battle.book import subject_of
from rulebook.battle.desk import Desk
from rulebook.battle.engagement import Tactics
from rulebook.battle.phases.movement import plotted
from rulebook.battle.pieces import Ship
from rulebook.battle.state import View
from rulebook.battle.vetting import Vetting
from rulebook.orders.battle import HOLD, Auto, BattleOrder, Dock, Form, Launch, Plot, Pursue

Level = Literal["cadet", "admiral"]

OUT_OF_HARM = 60


def computer_orders(
    view: View, level: Level = "admiral", given: Sequence[BattleOrder] = ()
) -> list[BattleOrder]:
    """Play the whole side for this step, around any orders already `given`.

    The side's standing orders survive, so this also serves for a player who missed a deadline.
    """
    return _Commander(view, level, given, whole_side=True).orders()


def expand_orders(view: View, given: Sequence[BattleOrder]) -> list[BattleOrder]:
    """A player's orders, with what AUTO, PURSUE and FORM come to this turn. Log and play these."""
    return _Commander(view, "admiral", given, whole_side=False).orders()


class _Commander:
    def __init__(
        self, view: View, level: Level, given: Sequence[BattleOrder], whole_side: bool
    ) -> None:
        self.view, self.level, self.given = view, level, list(given)
        self.desk: Desk = Vetting(view, given).desk
        self.book = self.desk.book
        own = view.ships_of(view.tag)
        self.commanded = [ship for ship in own if whole_side or self.book.find(ship.id, Auto)]
        self.runners: list[str] = []

    def orders(self) -> list[BattleOrder]:
        if self.desk.stage != "orders" or not (self.commanded or self._helm_orders()):
            return self.given
        appraisal = Appraisal(self.view, self.book)
        orders = [*self._helm_orders(), *self.given]
        for order in self._decisions(appraisal):
            self.book.add(order)
            orders.append(order)
        refused = Vetting(self.view, orders).refusals
        return [o for i, o in enumerate(orders) if i not in refused or o in self.given]

    def _helm_orders(self) -> list[BattleOrder]:
        """The standing ones, given again: a PLOT that came without them would end them."""
        return [order for order in self.book.orders if isinstance(order, Auto | Pursue | Form)]

    def _decisions(self, appraisal: Appraisal) -> Iterator[BattleOrder]:
        if self.level == "admiral":
            yield from self._escapes(appraisal)
        yield from self._plots(appraisal)

    def _tactics(self, ship: Ship) -> Tactics:
        return self.view.own.tactics.get(ship.id, Tactics())

    def _escapes(self, appraisal: Appraisal) -> Iterator[BattleOrder]:
        for ship in self.commanded:
            if should_flee(appraisal, ship, self._tactics(ship)):
                self.runners.append(ship.id)
                if (order := escape_order(appraisal, ship)) not in self.book.given_to(ship.id):
                    self.book.drop(ship.id, lambda other: other.verb() in ("FLEE", "JUMP"))
                    yield order

    def _plots(self, appraisal: Appraisal) -> Iterator[BattleOrder]:
        steered = {ship.id for ship in self.commanded} | set(map(subject_of, self._helm_orders()))
        for ship in sorted(self.view.ships_of(self.view.tag), key=self._depth_in_formation):
            if ship.id not in steered or not self._free_to_steer(ship):
                appraisal.flights[ship.id] = plotted(self.view, ship, self.book)
            elif score := self._goal(appraisal, ship):
                flight = helm.best_flight(appraisal, ship, score, stay=ship.id not in self.runners)
                appraisal.flights[ship.id] = flight
                if flight.plot != HOLD:
                    yield Plot((ship.id,), flight.plot)

    def _depth_in_formation(self, ship: Ship) -> int:
        """Leaders are plotted before those who follow them."""
        depth, follows = 0, self.book.find(ship.id, Form)
        while follows and depth < len(self.view.ships):
            depth, follows = depth + 1, self.book.find(follows.leader, Form)
        return depth

    def _free_to_steer(self, ship: Ship) -> bool:
        launching = any(
            group.carrier == ship.id and self.book.find(group.id, Launch)
            for group in self.view.groups
        )
        committed = launching or self.book.find(ship.id, Plot) or self.book.find(ship.id, Dock)
        return not committed and not self.desk.hindrance(ship, "thrust")

    def _goal(self, appraisal: Appraisal, ship: Ship) -> helm.Score | None:
        seen, stance = self.view.ship_by_id, self._tactics(ship).stance
        if ship.id in self.runners:
            return helm.running(appraisal, ship)
        form, pursue = self.book.find(ship.id, Form), self.book.find(ship.id, Pursue)
        if form and (leader := seen.get(form.leader)) and leader.active:
            return helm.keeping_station(appraisal, ship, leader)
        if pursue and (quarry := seen.get(pursue.target)) and quarry.active:
            return helm.fighting(appraisal, ship, "aggressive", quarry, pursue.distance)
        if not appraisal.enemies:
            return lambda flight: -flight.speed
        nearest = appraisal.nearest_enemies(ship.at, 1)[0]
        if self.level == "cadet":
            return helm.closing_on(nearest.coasted(), nearest.coasted(2))
        if unarmed(appraisal, ship):
            return helm.closing_on(nearest.coasted(), nearest.coasted(2), OUT_OF_HARM)
        return helm.fighting(appraisal, ship, stance, helm.pick_quarry(appraisal, ship))
