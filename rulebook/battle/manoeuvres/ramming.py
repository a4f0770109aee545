"""Ramming (X12)."""

from collections.abc import Callable
from dataclasses import dataclass

from rulebook.battle.damage import end_attack, inflict
from rulebook.battle.desk import Desk, order_rule
from rulebook.battle.effects import can
from rulebook.battle.events import Noted
from rulebook.battle.geometry import distance, within
from rulebook.battle.kinds import Harm
from rulebook.battle.pieces import Ship
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.battle import Ram
from rulebook.orders.names import Refusal

RANGE = 2


@dataclass(frozen=True)
class Nerve:
    """How a race's crews take an order to ram."""

    obeys_on: int = 6
    on_refusal: Callable[[Turn, Ship], None] = lambda turn, ship: None


NERVES: dict[str, Nerve] = {}


@order_rule(Ram, "ram")
def vet_ram(desk: Desk, ship: Ship, order: Ram) -> None:
    desk.require_option("ramming")
    if ship.design.role == "merchant":
        raise Refusal(f"{ship.name} is a merchant, and merchants never ram")
    desk.require(ship, "ram")
    desk.enemy(order.target)


@during(Phase.MOVEMENT, 60)
def ram(turn: Turn) -> None:
    for ship in turn.battle.active_ships() if turn.options.ramming else ():
        order = turn.book.find(ship.id, Ram)
        if order and ship.active and can(ship, "ram"):
            target = turn.battle.ship_by_id[order.target]
            near = within(distance(ship.at, target.at), RANGE)
            if near and target.active and can(target, "be seen"):
                _attempt(turn, ship, target)
            else:
                note = "does not find {other} within 2 MU to ram"
                turn.tell_friends(Noted(ship.id, "X12", note, target.id), ship.side)


def _attempt(turn: Turn, ship: Ship, target: Ship) -> None:
    def note(words: str) -> None:
        turn.tell(Noted(ship.id, "X12", words, target.id), ship, target)

    nerve = NERVES.get(ship.design.race, Nerve())
    if turn.roll() < nerve.obeys_on:
        note("is ordered to ram {other}, but its crew will not")
        nerve.on_refusal(turn, ship)
    elif turn.roll() + ship.thrust <= turn.roll() + target.thrust:
        note("tries to ram {other}, and misses")
    else:
        dealt, taken = turn.roll() * ship.hull, turn.roll() * target.hull
        note("rams {other}")
        inflict(turn, target, [Harm([dealt])], ship.id)
        inflict(turn, ship, [Harm([taken])], target.id)
        end_attack(turn)
