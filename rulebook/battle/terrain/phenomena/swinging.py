"""Turning towards a black hole, for no thrust (H24)."""

from msgspec.structs import replace

from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.order_rules import Draft, order_rule
from rulebook.battle.engine.terrain import (
    features,
)
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.geometry import CLOCK, Point, dot, rotated, starboard_of, turned
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.movement import PILOTS, Piloting, as_plotted
from rulebook.battle.sequence import VettingOrder
from rulebook.battle.terrain.phenomena.suns import HOLE
from rulebook.orders.names import Refusal
from rulebook.orders.terrain import Swing


@order_rule(Swing, "swing", vetted=VettingOrder.SWING)
def vet_swing(draft: Draft, ship: Ship, order: Swing) -> None:
    if not features(draft.view, HOLE):
        raise Refusal("there is no black hole in this battle")
    if (order.before or 0) > 1 or (order.after or 0) > 2:
        raise Refusal("a ship swings at most 1 point before its move, and 2 after it")
    if ship.orbit:
        raise Refusal(f"{ship.name} is in orbit or on the ground")
    draft.require(ship, "move")


def _swing(course: Point, down: Point, most: int) -> int:
    """Points to starboard, each of which brings the course nearer to straight at the hole."""
    side = 1 if dot(starboard_of(course), down) >= 0 else -1
    points = 0
    while abs(points) < most and dot(rotated(course, (points + side) / 12), down) > (
        dot(rotated(course, points / 12), down) + 1e-6
    ):
        points += side
    return points


def _swung(ship: Ship, facing: int, course: Point, points: int) -> tuple[int, Point]:
    """In vector movement only the drift is turned."""
    if ship.movement == "vector":
        return facing, rotated(course, points / 12)
    return turned(facing, points), CLOCK[turned(facing, points)]


@PILOTS.add(Piloting.FORCED_SWING)
def swing_towards(scene: Scene, ship: Ship, book: OrderBook, flight: Flight) -> Flight:
    order = book.find(ship.id, Swing)
    if order is None:
        return flight
    before, after = (1, 2) if order.before is order.after is None else (order.before, order.after)
    for hole in features(scene, HOLE):
        points = _swing(ship.course, hole.pointing, before or 0)
        facing, course = _swung(ship, ship.facing, ship.course, points)
        flight = as_plotted(scene, replace(ship, facing=facing, course=course), book)
        points = _swing(flight.course, hole.pointing, after or 0)
        facing, course = _swung(ship, flight.facing, flight.course, points)
        flight = replace(flight, facing=facing, course=course)
    return flight
