"""Phase 5: all ships move at once, as plotted."""

from collections.abc import Callable, Iterator

from rulebook.battle.book import OrderBook
from rulebook.battle.desk import DECLARATIONS, Desk, order_rule
from rulebook.battle.effects import can, effect
from rulebook.battle.events import Moved
from rulebook.battle.flight import Flight, coast, fly
from rulebook.battle.pieces import Ship
from rulebook.battle.state import Scene
from rulebook.battle.turn import Hook, Phase, Turn, during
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

PLOT_CHECKS: Hook[Callable[[Desk, Ship, Flight], None]] = Hook()
"""Each may refuse a move that the ship's drive could make."""

PILOTS: Hook[Callable[[Scene, Ship, OrderBook, Flight], Flight]] = Hook()
"""Where there is terrain, each may put another move in place of the one plotted."""

OBSTACLES: Hook[Callable[[Scene, Ship, Flight], Flight]] = Hook()
"""Each may cut a move short."""


@order_rule(PlotOnce, "plot", rank=20)
@order_rule(Plot, "plot", rank=20, ends="helm")
def vet_plot(desk: Desk, ship: Ship, order: Plot) -> None:
    desk.require(ship, "take a new plot")
    if order.move != HOLD:
        desk.require(ship, "thrust")
        flight = fly(ship, order.move, desk.view.options)
        for check in PLOT_CHECKS:
            check(desk, ship, flight)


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


@DECLARATIONS.add(90)
def manoeuvres(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    if book.find(ship.id, Plot) or scene.terrain:
        flight = plotted(scene, ship, book)
        if not flight.steady:
            yield MANOEUVRING
        if not flight.may_fire_aft and ship.design.role != "base":  # X28
            yield UNDER_THRUST


@during(Phase.MOVEMENT, 10)
def move_ships(turn: Turn) -> None:
    for ship in turn.battle.active_ships():
        if can(ship, "move"):
            make_move(turn, ship, plotted(turn.battle, ship, turn.book))


def make_move(turn: Turn, ship: Ship, flight: Flight) -> None:
    ship.orbit = flight.orbit
    for cut in OBSTACLES if turn.battle.terrain else ():
        flight = cut(turn.battle, ship, flight)
    take_flight(ship, flight)
    turn.paths[ship.id] = turn.paths.get(ship.id, ()) + flight.legs
    plot = "" if flight.plot == HOLD else flight.plot
    turn.tell(Moved(ship.id, flight.legs, ship.facing, ship.speed, plot), ship)


def take_flight(ship: Ship, flight: Flight) -> None:
    ship.at, ship.facing, ship.course = flight.end, flight.facing, flight.course
    ship.speed, ship.rolled, ship.orbit = flight.speed, flight.rolled, flight.orbit
