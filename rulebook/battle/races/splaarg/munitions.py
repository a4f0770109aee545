"""What the one-shot weapons share: their orders, and passing a shot to a docked partner (Z13)."""

import re
from collections.abc import Iterator

from rulebook.battle.engine.forms import Form
from rulebook.battle.engine.kinds import KINDS, OneShot, ordered_uses, spend
from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Noted
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import EndPhase
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

PASS = "PASS"


class Munition(OneShot):
    urgency = 45

    def shot_forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        raise NotImplementedError

    def vet_shot(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        raise NotImplementedError

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        forms = self.shot_forms(ship, fitting)
        passing = Form(f"Pass the {self.label(fitting)} to {ship.partner}", (PASS,))
        return (*forms, passing) if ship.partner else forms

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        if order.options != PASS or order.target:
            self.vet_shot(draft, ship, fitting, order)
        elif not ship.partner:
            raise Refusal(f"{ship.name} has no docked partner to pass a shot to")
        elif not empty_launcher(draft.view, ship, fitting):
            raise Refusal(f"{ship.partner} has no empty, undamaged {self.label(fitting)} launcher")
        elif any(
            use.options == PASS
            for each in draft.view.with_partner(ship)
            for _, use in ordered_uses(each, draft.book, fitting.type)
        ):
            raise Refusal(f"only one {self.label(fitting)} may pass between the pair in a turn")


def shots(ship: Ship, book: OrderBook, system_type: str) -> list[tuple[Fitting, Use]]:
    """The orders to use that weapon, with the launchers that will obey them."""
    uses = ordered_uses(ship, book, system_type)
    return [(fitting, order) for fitting, order in uses if order.options != PASS]


def shots_of_all(step: Step, system_type: str) -> Iterator[tuple[Ship, Fitting, Use]]:
    for ship in step.battle.active_ships():
        if ship.faceless and step.book.find(ship.id, Use):
            yield from ((ship, *shot) for shot in shots(ship, step.book, system_type))


def use_up(step: Step, ship: Ship, fitting: Fitting, order: Use) -> None:
    """The order goes too, or the next launcher of that name would take it up."""
    spend(ship, fitting.name)
    step.book.drop(ship.id, lambda other: other is order)
    step.battle.sides[ship.side].orders.remove(order)


def length_in(word: str) -> float | None:
    return float(word) if re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,3})?", word) else None


def empty_launcher(scene: Scene, ship: Ship, load: Fitting) -> Fitting | None:
    """One on its partner that could take this shot. A rocket fits only a launcher of its mass."""
    for partner in scene.with_partner(ship)[1:]:
        for launcher in partner.working(load.type):
            if launcher.name in partner.spent and launcher.number("mass") == load.number("mass"):
                return launcher
    return None


@during(EndPhase.DOCKED_SAUCERS_PASS_SHOTS)
def pass_shots(step: Step) -> None:
    passes = [
        (ship, fitting)
        for ship in step.battle.active_ships()
        if ship.partner
        for fitting, order in ordered_uses(ship, step.book)
        if order.options == PASS
    ]
    for ship, fitting in passes:
        if launcher := empty_launcher(step.battle, ship, fitting):
            partner = step.battle.with_partner(ship)[1]
            spend(ship, fitting.name)
            del partner.spent[launcher.name]
            note = f"passes its {KINDS[fitting.type].label(fitting)} to {{other}}"
            step.tell_friends(Noted(ship.id, "Z13", note, partner.id), ship.side)
