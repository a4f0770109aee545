"""Where ships will be after the coming move, as far as one side can tell."""

from msgspec.structs import replace

from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.order_rules import allotted, declared
from rulebook.battle.manoeuvres.ftl_exit import JUMPING, half_move
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import View
from rulebook.battle.phases.movement import plotted, take_flight
from rulebook.orders.battle import Auto, Form, Plot, Pursue
from rulebook.terms import ShipId


def computer_steers(book: OrderBook, ship_id: ShipId) -> bool:
    helm = any(isinstance(order, Auto | Pursue | Form) for order in book.given_to(ship_id))
    return helm and not book.find(ship_id, Plot)


def next_flight(view: View, ship: Ship, book: OrderBook) -> Flight:
    if ship.host and (host := view.ship_by_id.get(ship.host)):
        return next_flight(view, host, book)
    return half_move(ship) if JUMPING in ship.effects else plotted(view, ship, book)


def after_moving(view: View, ship: Ship, book: OrderBook) -> Ship:
    """A copy of the ship as it will be when it is time to fire. One with no plot coasts."""
    if view.waiting is None or view.waiting.stage != "orders":
        return ship
    moved = replace(ship, effects=ship.effects | dict.fromkeys(declared(view, ship, book), 0))
    moved.effects |= allotted(view, ship, book)
    take_flight(moved, next_flight(view, moved, book))
    return moved
