"""A side's orders for one step, from its view alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from computer.battle import (
    air_group,
    boarders,
    gunlaying,
    havens,
    helm,
    holding,
    leading,
    ordnance,
    races,
    specials,
    strikes,
)
from computer.battle.appraisal import Appraisal
from computer.battle.goals import goal
from computer.battle.manoeuvres import Manoeuvre
from computer.battle.morale import escape_order, should_flee
from computer.battle.playbook import REMEDIES, playbook_of
from rulebook.battle.engine.order_rules import ORDER_RULES
from rulebook.battle.fighters.missions import mission_of
from rulebook.battle.manoeuvres.ftl_exit import CHARGED
from rulebook.battle.model.book import subject_of
from rulebook.battle.model.engagement import Tactics
from rulebook.battle.model.pieces import Group, Ship
from rulebook.battle.model.state import View
from rulebook.battle.orders.check import needs_input
from rulebook.battle.orders.vetting import Vetting
from rulebook.battle.phases.movement import plotted
from rulebook.orders.battle import (
    Auto,
    BattleOrder,
    Board,
    Cease,
    Dock,
    Fire,
    FireAtWill,
    Form,
    Launch,
    OfferCeasefire,
    Plot,
    PlotOnce,
    Pursue,
    Return,
    Undock,
)

races.load()

Level = Literal["cadet", "admiral"]


def computer_orders(
    view: View, level: Level = "admiral", given: Sequence[BattleOrder] = ()
) -> list[BattleOrder]:
    """Play the whole side for this step, around any orders already `given`.

    The side's standing helm orders survive, so this also serves for a player who is late.
    """
    return _Commander(view, level, given, whole_side=True).orders()


def expand_orders(view: View, given: Sequence[BattleOrder]) -> list[BattleOrder]:
    """A player's orders, with what AUTO, PURSUE and FORM come to this turn. Log and play these."""
    return _Commander(view, "admiral", given, whole_side=False).orders()


def weapons_free(view: View, given: Sequence[BattleOrder]) -> list[BattleOrder]:
    """Lift an earlier step's CEASE, since a player who has handed over will never do so."""
    vetting = Vetting(view, given)
    draft = vetting.draft
    held = [o for o in draft.book.orders if isinstance(o, Cease) and not draft.is_new(o)]
    return [order for cease in held if vetting.offer(order := FireAtWill(cease.ships))]


class _Commander:
    def __init__(
        self, view: View, level: Level, given: Sequence[BattleOrder], whole_side: bool
    ) -> None:
        self.view, self.level, self.given = view, level, list(given)
        self.whole_side = whole_side
        self.vetting = Vetting(view, given)
        self.draft, self.book = self.vetting.draft, self.vetting.draft.book
        self.helm_orders = [o for o in self.book.orders if isinstance(o, Auto | Pursue | Form)]
        own = [ship for ship in view.ships if ship.side == view.tag]
        self.entrusted = [ship for ship in own if whole_side or self.book.find(ship.id, Auto)]
        self.commanded = [ship for ship in self.entrusted if ship.active]
        self.runners: list[str] = []
        self.waiting: set[str] = set()  # tugs and tenders that hold their course for a passenger
        self.carried: dict[str, list[str]] = {}  # the groups and guests of each ship that has any
        for group in view.groups:
            self.carried.setdefault(group.carrier, []).append(group.id)
        for guest in view.ships:
            if guest.host:
                self.carried.setdefault(guest.host, []).append(guest.id)

    def orders(self) -> list[BattleOrder]:
        if self.view.fight:
            silent = not (self.given or self.view.fight.view.turn or needs_input(self.view))
            return boarders.assault_orders(self.view.fight, self.given, self.whole_side or silent)
        if self.draft.stage == "prizes" and self.entrusted:
            return boarders.prize_orders(self.view, self.given)
        if self.draft.stage == "prizes" or not (self.entrusted or self.helm_orders):
            return self.given
        appraisal = Appraisal(self.view, self.book, skilled=self.level == "admiral")
        stages = {"deploy": self._deployment, "fire": self._gunnery}
        steps = stages.get(self.draft.stage or "", self._turn)(appraisal)
        # Each is vetted as it is made, so that later choices build only on those that stand.
        chosen = list(self.given)
        for order in steps:
            if not self._voids_a_given_order(order, chosen) and self.vetting.offer(order):
                chosen.append(order)
        return chosen

    def _voids_a_given_order(self, order: BattleOrder, chosen: list[BattleOrder]) -> bool:
        """The step vets some kinds first, so the computer's could get the player's refused."""
        if not any(
            ORDER_RULES[type(other)].vetted > ORDER_RULES[type(order)].vetted
            and (source := self.vetting.filing.source_of(other))
            and source.position < len(self.given)
            for other in self.book.given_to(subject_of(order))
            if type(order) in ORDER_RULES
        ):
            return False
        refused = Vetting(self.view, [*chosen, order]).refusals.keys() - self.vetting.refusals
        return any(index < len(self.given) for index in refused)

    def _deployment(self, appraisal: Appraisal) -> Iterator[BattleOrder]:
        """Fighters start in flight, which leaves their carriers free to manoeuvre."""
        for ship in self.entrusted:
            evading = self._tactics(ship).stance == "evade"
            if evading or ship.civilian:
                yield from specials.passages(appraisal, ship)
            if not (evading or self.book.find(ship.id, Dock)):
                yield from self._unless_ordered(air_group.launches(appraisal, ship))

    def _turn(self, appraisal: Appraisal) -> Iterator[BattleOrder]:
        skilled = appraisal.skilled
        offered = any(self.view.hostile(self.view.tag, tag) for tag in self.view.offers)
        if offered and self.whole_side and holding.accepts_ceasefire(appraisal):
            yield from self._unless_ordered([OfferCeasefire()])
        if skilled:
            yield from self._escapes(appraisal)
        for ship in self.commanded:
            yield from self._preparations(appraisal, ship, skilled)
        if not skilled:
            yield from air_group.missions(appraisal, self._free_groups(), self.runners)
        yield from self._plots(appraisal)
        if skilled:
            yield from strikes.missions(appraisal, self._free_groups(), self.runners)
        committed, salvos = Counter[str](), leading.salvos if skilled else ordnance.salvos
        for ship in self.commanded:
            if self._may_use_systems(ship):
                if skilled and not self._launching(ship):
                    yield from specials.uses(appraisal, ship, specials.AFTER_PLOTTING)
                    yield from specials.close_actions(appraisal, ship)
                yield from salvos(appraisal, ship, committed)
            if not self.book.find(ship.id, Cease):
                yield from playbook_of(ship).after_plotting(appraisal, ship)
                if skilled and not self.book.find(ship.id, Board):
                    yield from boarders.boardings(appraisal, ship)
        if self.view.options.pace == "one-step":
            yield from self._gunnery(appraisal)

    def _gunnery(self, appraisal: Appraisal) -> Iterator[BattleOrder]:
        """A player's own fire orders stand, however old."""
        free = [
            ship
            for ship in self.commanded
            if not any(
                isinstance(o, Fire | FireAtWill | Cease) for o in self.book.given_to(ship.id)
            )
        ]
        if appraisal.skilled:
            yield from gunlaying.fire_orders(appraisal, free)

    def _preparations(
        self, appraisal: Appraisal, ship: Ship, skilled: bool
    ) -> Iterator[BattleOrder]:
        # A remedy such as shutting down would void whatever the player has ordered for this turn.
        for remedy in REMEDIES if skilled and not self._busy(ship) else ():
            yield from self._unless_ordered(remedy(appraisal, ship))
        if ship.id not in self.runners:
            yield from self._unless_ordered(air_group.launches(appraisal, ship))
            yield from self._unless_ordered(specials.tender_launches(appraisal, ship))
            free = not (self._launching(ship) or self.book.find(ship.id, Plot))
            if skilled and free and self._may_use_systems(ship):
                yield from specials.uses(appraisal, ship, specials.BEFORE_PLOTTING)
        if not self.book.find(ship.id, Cease):
            yield from playbook_of(ship).before_plotting(appraisal, ship)

    def _unless_ordered(self, orders: Iterable[BattleOrder]) -> Iterator[BattleOrder]:
        return (order for order in orders if order not in self.book.orders)

    def _may_use_systems(self, ship: Ship) -> bool:
        """Not if the player, or an earlier choice, has already settled what the ship does."""
        return not any(
            isinstance(order, Cease)
            or not (isinstance(order, Plot | Fire) or ORDER_RULES[type(order)].standing)
            for order in self.book.given_to(ship.id)
        )

    def _busy(self, ship: Ship) -> bool:
        return self._launching(ship) or any(
            not ORDER_RULES[type(order)].standing for order in self.book.given_to(ship.id)
        )

    def _launching(self, ship: Ship) -> bool:
        return any(
            isinstance(order, Launch | Undock)
            for carried in self.carried.get(ship.id, ())
            for order in self.book.given_to(carried)
        )

    def _free_groups(self) -> list[Group]:
        """Those of ships in its charge or gone, unless the player has just given them missions."""
        entrusted, ships = {ship.id for ship in self.entrusted}, self.view.ship_by_id
        return [
            group
            for group in self.view.groups
            if group.side == self.view.tag
            and (group.flying or self.book.find(group.id, Launch))
            and (group.carrier in entrusted or (entrusted and not ships[group.carrier].active))
            and not ((mission := mission_of(group, self.book)) and self.draft.is_new(mission))
        ]

    def _tactics(self, ship: Ship) -> Tactics:
        return self.view.own.tactics.get(ship.id, Tactics())

    def _escapes(self, appraisal: Appraisal) -> Iterator[BattleOrder]:
        for ship in self.commanded:
            if should_flee(appraisal, ship, self._tactics(ship)):
                self.runners.append(ship.id)
                # Powering up would void whatever the player has ordered for this turn.
                if not (CHARGED in ship.effects and self._busy(ship)):
                    yield from self._unless_ordered([escape_order(appraisal, ship)])
            elif self.view.table and not self.book.find(ship.id, Return):
                yield Return((ship.id,))

    def _plots(self, appraisal: Appraisal) -> Iterator[BattleOrder]:
        standing = set(map(subject_of, self.helm_orders))
        steered = standing | {ship.id for ship in self.commanded}
        for ship in sorted(self.view.ships_of(self.view.tag), key=self._precedence):
            if ship.id not in steered or not self._has_no_course(ship):
                appraisal.flights[ship.id] = plotted(self.view, ship, self.book)
                continue
            move = self._move(appraisal, ship)
            if move.plot:
                yield (PlotOnce if ship.id in standing else Plot)((ship.id,), move.plot)
            if move.orders:
                yield from move.orders
                # ORBIT and LIFT end a helm order, which is not for the computer to do.
                own = (order for order in self.helm_orders if subject_of(order) == ship.id)
                yield from self._unless_ordered(own)
            if move.ferry:
                self.waiting.add(move.ferry.id)
            flight = plotted(self.view, ship, self.book) if move.orders else move.flight
            appraisal.flights[ship.id] = flight

    def _move(self, appraisal: Appraisal, ship: Ship) -> Manoeuvre:
        staying, stance = ship.id not in self.runners, self._tactics(ship).stance
        if not (self._free_to_steer(appraisal, ship) or self._may_cast_off(ship)):
            return helm.move_without_a_plot(appraisal, ship, staying)
        score = goal(appraisal, ship, stance) if staying else helm.running(appraisal, ship)
        helmed = playbook_of(ship).at_the_helm(appraisal, ship)
        return helm.best_move(appraisal, helmed, score, staying)

    def _may_cast_off(self, ship: Ship) -> bool:
        at_base = ship.host and self.view.ship_by_id[ship.host].design.role == "base"
        return bool(at_base and self.level == "admiral" and ship.thrust and not self._busy(ship))

    def _precedence(self, ship: Ship) -> tuple[int, bool, int]:
        """Leaders are plotted before those who follow them, and then the heaviest first.

        A tug or tender that is leaving comes last, in case it has a passenger to wait for.
        """
        depth, follows = 0, self.book.find(ship.id, Form)
        while follows and depth < len(self.view.ships):
            depth, follows = depth + 1, self.book.find(follows.leader, Form)
        ferry = ship.id in self.runners and havens.is_ferry(ship)
        return depth, ferry, -ship.design.mass if self.level == "admiral" else 0

    def _has_no_course(self, ship: Ship) -> bool:
        return not any(
            ORDER_RULES[type(order)].slot in ("plot", "land", "slingshot")
            for order in self.book.given_to(ship.id)
        )

    def _free_to_steer(self, appraisal: Appraisal, ship: Ship) -> bool:
        if ship.id in self.waiting or self.book.find(ship.id, Dock) or self._launching(ship):
            return False
        if air_group.expects_landing(appraisal, ship):
            return False
        return not self.draft.hindrance(ship, "thrust")
