"""Phase 5: all ships move at once, as plotted."""

from collections.abc import Callable, Iterator
from enum import auto

from rulebook.battle.engine.effects import can, effect
from rulebook.battle.engine.flight import Flight, coast, fly
from rulebook.battle.engine.hooks import Hook
from rulebook.battle.engine.obstacles import stopped_short
from rulebook.battle.engine.order_rules import Draft, declares, order_rule
from rulebook.battle.engine.race_rules import rules_of
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Moved
from rulebook.battle.model.pieces import Orbit, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import MovementPhase, Slot, VettingOrder
from rulebook.orders.battle import HOLD, Plot, PlotOnce
from rulebook.orders.names import Refusal

MANOEUVRING = effect(
    "manoeuvring",
    "is changing course or speed",
    "launch fighters",
    "recover fighters",
    one_turn=True,
    routine=True,
)
UNDER_THRUST = effect("under thrust", "is under thrust", "fire aft", one_turn=True, routine=True)


class Piloting(Slot):
    """Each takes the move as the one before has left it."""

    FORCED_SWING = auto()
    ORBIT = auto()
    LANDING = auto()
    SLINGSHOT = auto()
    HELMSMAN = auto()


PILOTS: Hook[Callable[[Scene, Ship, OrderBook, Flight], Flight]] = Hook(Piloting)
"""Where there is terrain, each may put another move in place of the one plotted."""


@order_rule(PlotOnce, "plot", vetted=VettingOrder.PLOT)
@order_rule(Plot, "plot", vetted=VettingOrder.PLOT, ends="helm")
def vet_plot(draft: Draft, ship: Ship, order: Plot) -> None:
    draft.require(ship, "take a new plot")
    if order.move != HOLD:
        draft.require(ship, "thrust")
        flight = fly(ship, order.move, draft.view.options)
        rules_of(ship).vet_move(draft, ship, flight)


def plotted(scene: Scene, ship: Ship, book: OrderBook) -> Flight:
    """The move that the ship will set out on."""
    flight = as_plotted(scene, ship, book)
    for pilot in PILOTS if scene.terrain else ():
        flight = pilot(scene, ship, book, flight)
    return flight


def as_plotted(scene: Scene, ship: Ship, book: OrderBook) -> Flight:
    """B13: with no plot, or one that has become impossible, a ship holds its course."""
    order = book.find(ship.id, Plot)
    if order is None or not can(ship, "thrust"):
        return coast(ship)
    try:
        return fly(ship, order.move, scene.options)
    except Refusal:
        return coast(ship)


@declares(MANOEUVRING, UNDER_THRUST)
def manoeuvres(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    if book.find(ship.id, Plot) or scene.terrain:
        flight = plotted(scene, ship, book)
        if not flight.steady:
            yield MANOEUVRING
        if not flight.may_fire_aft and ship.design.role != "base":  # X28
            yield UNDER_THRUST


@during(MovementPhase.SHIPS_MOVE)
def move_ships(step: Step) -> None:
    for ship in step.battle.active_ships():
        if can(ship, "move"):
            make_move(step, ship, plotted(step.battle, ship, step.book))


def make_move(step: Step, ship: Ship, flight: Flight) -> None:
    earlier, ship.orbit = ship.orbit, flight.orbit
    if step.battle.terrain:
        flight = stopped_short(step.battle, ship, flight)
    take_flight(ship, flight)
    step.paths[ship.id] = step.paths.get(ship.id, ()) + flight.legs
    plot = "" if flight.plot == HOLD else flight.plot
    how = _manner(ship, earlier, moved=flight.legs[0].start != flight.end)
    step.tell(Moved(ship.id, flight.legs, ship.facing, ship.speed, plot, how), ship)


def _manner(ship: Ship, earlier: Orbit | None, moved: bool) -> str:
    """The log's verb for a move that is neither plotted nor a coast, or else nothing."""
    orbit = ship.orbit
    if ship.host and moved:
        return "is carried to"
    if orbit is None:
        return ""
    if orbit.landed:
        return "" if earlier and earlier.landed else "lands at"
    if orbit.descending:
        return "descends to"
    if earlier is None:
        return "enters orbit, and circles to" if moved else "enters orbit at"
    if earlier.landed:
        return "lifts off to"
    return "orbits to" if moved else "stays in orbit at"


def take_flight(ship: Ship, flight: Flight) -> None:
    ship.at, ship.facing, ship.course = flight.end, flight.facing, flight.course
    ship.speed, ship.rolled, ship.orbit = flight.speed, flight.rolled, flight.orbit
