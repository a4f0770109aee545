"""Ramming (X12)."""

from collections.abc import Callable
from dataclasses import dataclass

from rulebook.battle.engine.damage import end_attack, inflict
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.kinds import Harm
from rulebook.battle.engine.order_rules import Draft, order_rule
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.events import Noted
from rulebook.battle.model.geometry import distance, within
from rulebook.battle.model.pieces import Ship
from rulebook.battle.sequence import MovementPhase
from rulebook.orders.battle import Ram
from rulebook.orders.names import Refusal

RANGE = 2


@dataclass(frozen=True)
class Nerve:
    """How a race's crews take an order to ram."""

    obeys_on: int = 6
    on_refusal: Callable[[Step, Ship], None] = lambda turn, ship: None


NERVES: dict[str, Nerve] = {}


@order_rule(Ram, "ram")
def vet_ram(draft: Draft, ship: Ship, order: Ram) -> None:
    draft.require_option("ramming")
    if ship.design.role == "merchant":
        raise Refusal(f"{ship.name} is a merchant, and merchants never ram")
    draft.require(ship, "ram")
    draft.enemy(order.target)


@during(MovementPhase.SHIPS_RAM)
def ram(step: Step) -> None:
    for ship in step.battle.active_ships() if step.options.ramming else ():
        order = step.book.find(ship.id, Ram)
        if order and ship.active and can(ship, "ram"):
            target = step.battle.ship_by_id[order.target]
            near = within(distance(ship.at, target.at), RANGE)
            if near and target.active and can(target, "be seen"):
                _attempt(step, ship, target)
            else:
                note = "does not find {other} within 2 MU to ram"
                step.tell_friends(Noted(ship.id, "X12", note, target.id), ship.side)


def _attempt(step: Step, ship: Ship, target: Ship) -> None:
    def note(words: str) -> None:
        step.tell(Noted(ship.id, "X12", words, target.id), ship, target)

    nerve = NERVES.get(ship.design.race, Nerve())
    if step.roll() < nerve.obeys_on:
        note("is ordered to ram {other}, but its crew will not")
        nerve.on_refusal(step, ship)
    elif step.roll() + ship.thrust <= step.roll() + target.thrust:
        note("tries to ram {other}, and misses")
    else:
        dealt, taken = step.roll() * ship.hull, step.roll() * target.hull
        note("rams {other}")
        inflict(step, target, [Harm([dealt])], ship.id)
        inflict(step, ship, [Harm([taken])], target.id)
        end_attack(step)
