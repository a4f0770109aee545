"""Shutting a ship of any race down, to starve an electromagnomine (Z10, Z13)."""

from collections.abc import Iterator

from rulebook.battle.engine.effects import ATTACKING, DEFENDING, Activity, can, effect
from rulebook.battle.engine.order_rules import Draft, declares, order_rule
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import OrdersPhase, VettingOrder
from rulebook.orders.battle import Shutdown
from rulebook.orders.names import Refusal

_POWERED: tuple[Activity, ...] = (
    "jump",
    "use screens",
    "use systems",
    "recover fighters",
    *ATTACKING,
    *DEFENDING,
)
SHUT_DOWN = effect("shut down", "is shut down", "thrust", *_POWERED, one_turn=True)
CARRIED = effect("carried", "is shut down, while its partner flies", *_POWERED, one_turn=True)


def is_shut_down(ship: Ship) -> bool:
    return SHUT_DOWN in ship.effects or CARRIED in ship.effects


@order_rule(Shutdown, "shutdown", vetted=VettingOrder.SHUTDOWN)
def vet_shutdown(draft: Draft, ship: Ship, order: Shutdown) -> None:
    if not (can(ship, "use systems") and can(ship, "be seen")):
        reason = draft.hindrance(ship, "be seen") or draft.hindrance(ship, "use systems")
        raise Refusal(f"{reason}, so it cannot shut down")


@declares(SHUT_DOWN, CARRIED)
def shutting_down(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    if book.find(ship.id, Shutdown):
        dark = all(book.find(each.id, Shutdown) for each in scene.with_partner(ship))
        yield SHUT_DOWN if dark else CARRIED


@during(OrdersPhase.SHIPS_SHUT_DOWN)
def go_dark(step: Step) -> None:
    for ship in step.battle.active_ships():
        if is_shut_down(ship):
            step.note(ship, "Z10", "shuts down")
