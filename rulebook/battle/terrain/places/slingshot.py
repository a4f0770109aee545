"""Swinging round an asteroid (Z14)."""

from math import ceil

from msgspec.structs import replace

from rulebook.battle.engine.damage import destroy
from rulebook.battle.engine.flight import Flight, coast
from rulebook.battle.engine.order_rules import Draft, order_rule
from rulebook.battle.engine.race_rules import rules_of
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import acted, features
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import CLOCK, Leg, Point, nearest_clock, points_between, turned
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.shapes import Shape
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.movement import PILOTS, Piloting, as_plotted
from rulebook.battle.sequence import MovementPhase, VettingOrder
from rulebook.battle.terrain.places.asteroids import ASTEROID
from rulebook.battle.terrain.places.orbits import vet_facing
from rulebook.orders.names import Refusal
from rulebook.orders.terrain import Slingshot

REACH = 2
POINTS_PER_THRUST = 3
ERROR = {2: -2, 3: -1, 4: 1, 5: 2}  # points to starboard of the course named


def _points(course: Point, order: Slingshot) -> int:
    """The turn ordered: to starboard, or negative to port. Right round is 12 points."""
    points = points_between(nearest_clock(course), order.course)
    if order.side == "starboard" and points <= 0:
        return points + 12
    if order.side == "port" and points >= 0:
        return points - 12
    return points


def _cost(flight: Flight, order: Slingshot) -> int:
    return ceil(abs(_points(flight.course, order)) / POINTS_PER_THRUST)


def rocks_this_turn(scene: Scene) -> list[Shape]:
    """Where the asteroids will lie when ships move."""
    return [rock.shape.moved(rock.drift) for rock in features(scene, ASTEROID)]


def slung(flight: Flight, order: Slingshot, face: int) -> Flight:
    """How a roll of 2 to 5 leaves a ship that has flown so."""
    points = _points(flight.course, order) + ERROR[face]
    return replace(
        flight,
        speed=flight.speed + abs(points) * min(4, max(1, ceil(flight.speed / 10))),
        course=CLOCK[turned(order.course, ERROR[face])],
        facing=turned(flight.facing, points),
    )


@order_rule(Slingshot, "slingshot", vetted=VettingOrder.MANOEUVRE)
def vet_slingshot(draft: Draft, ship: Ship, order: Slingshot) -> None:
    draft.require_option("slingshot")
    draft.require(ship, "thrust")
    vet_facing(order.course)
    flight = as_plotted(draft.view, ship, draft.book)
    if all(rock.entry_on(flight.legs, REACH) is None for rock in rocks_this_turn(draft.view)):
        raise Refusal(f"{ship.name} will not pass within 2 MU of an asteroid")
    cost, spare = _cost(flight, order), ship.top_thrust - flight.thrust
    if cost > spare:
        raise Refusal(f"that slingshot needs {cost} spare thrust, and {ship.name} has {spare}")
    rules_of(ship).vet_move(
        draft, ship, replace(flight, plot="that slingshot", thrust=flight.thrust + cost)
    )


@PILOTS.add(Piloting.SLINGSHOT)
def spend_thrust(scene: Scene, ship: Ship, book: OrderBook, flight: Flight) -> Flight:
    order = book.find(ship.id, Slingshot)
    if order is None:
        return flight
    return replace(flight, thrust=flight.thrust + _cost(flight, order), steady=False)


@during(MovementPhase.SHIPS_SLINGSHOT)
def swing_round(step: Step) -> None:
    for ship in step.battle.active_ships() if step.options.slingshot else ():
        order = step.book.find(ship.id, Slingshot)
        if order and (rock := _passed(step, step.paths.get(ship.id, ()))):
            _swing(step, ship, rock, order)


def _passed(step: Step, legs: tuple[Leg, ...]) -> Feature | None:
    rocks = features(step.battle, ASTEROID)
    return next((rock for rock in rocks if rock.shape.entry_on(legs, REACH) is not None), None)


def _swing(step: Step, ship: Ship, rock: Feature, order: Slingshot) -> None:
    face = step.roll()
    if face == 1:
        acted(step, rock, ship, "misses its slingshot round {it}", "Z14")
    elif face == 6:
        acted(step, rock, ship, "tries a slingshot, and crashes into {it}", "Z14")
        destroy(step, ship, rock.id)
    else:
        after = slung(coast(ship), order, face)
        ship.speed, ship.course, ship.facing = after.speed, after.course, after.facing
        heading = nearest_clock(ship.course)
        note = f"swings round {{it}} on to course {heading}, at speed {ship.speed}"
        acted(step, rock, ship, note, "Z14")
