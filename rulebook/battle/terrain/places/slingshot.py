"""Swinging round an asteroid (Z14)."""

from math import ceil

from msgspec.structs import replace

from rulebook.battle.book import OrderBook
from rulebook.battle.damage import destroy
from rulebook.battle.desk import Desk, order_rule
from rulebook.battle.flight import Flight
from rulebook.battle.geometry import CLOCK, Leg, nearest_clock, points_between, turned
from rulebook.battle.phases.movement import PILOTS, PLOT_CHECKS, as_plotted
from rulebook.battle.pieces import Ship
from rulebook.battle.state import Scene
from rulebook.battle.terrain.features import Feature
from rulebook.battle.terrain.kinds import acted, features
from rulebook.battle.terrain.places.asteroids import ASTEROID
from rulebook.battle.terrain.places.orbits import vet_facing
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.names import Refusal
from rulebook.orders.terrain import Slingshot

REACH = 2
_ERROR = {2: -2, 3: -1, 4: 1, 5: 2}  # points to starboard of the course named


def _cost(flight: Flight, course: int) -> int:
    return ceil(abs(points_between(nearest_clock(flight.course), course)) / 3)


@order_rule(Slingshot, "slingshot", rank=30)
def vet_slingshot(desk: Desk, ship: Ship, order: Slingshot) -> None:
    desk.require_option("slingshot")
    desk.require(ship, "thrust")
    vet_facing(order.course)
    flight = as_plotted(desk.view, ship, desk.book)
    rocks = features(desk.view, ASTEROID)
    if all(rock.shape.moved(rock.drift).entry_on(flight.legs, REACH) is None for rock in rocks):
        raise Refusal(f"{ship.name} will not pass within 2 MU of an asteroid")
    cost, spare = _cost(flight, order.course), ship.top_thrust - flight.thrust
    if cost > spare:
        raise Refusal(f"that slingshot needs {cost} spare thrust, and {ship.name} has {spare}")
    for check in PLOT_CHECKS:
        check(desk, ship, replace(flight, plot="that slingshot", thrust=flight.thrust + cost))


@PILOTS.add(40)
def spend_thrust(scene: Scene, ship: Ship, book: OrderBook, flight: Flight) -> Flight:
    order = book.find(ship.id, Slingshot)
    if order is None:
        return flight
    return replace(flight, thrust=flight.thrust + _cost(flight, order.course), steady=False)


@during(Phase.MOVEMENT, 19)
def swing_round(turn: Turn) -> None:
    for ship in turn.battle.active_ships() if turn.options.slingshot else ():
        order = turn.book.find(ship.id, Slingshot)
        if order and (rock := _passed(turn, turn.paths.get(ship.id, ()))):
            _swing(turn, ship, rock, order.course)


def _passed(turn: Turn, legs: tuple[Leg, ...]) -> Feature | None:
    rocks = features(turn.battle, ASTEROID)
    return next((rock for rock in rocks if rock.shape.entry_on(legs, REACH) is not None), None)


def _swing(turn: Turn, ship: Ship, rock: Feature, course: int) -> None:
    face = turn.roll()
    if face == 1:
        acted(turn, rock, ship, "misses its slingshot round {it}", "Z14")
    elif face == 6:
        acted(turn, rock, ship, "tries a slingshot, and crashes into {it}", "Z14")
        destroy(turn, ship, rock.id)
    else:
        heading = turned(course, _ERROR[face])
        points = points_between(nearest_clock(ship.course), heading)
        ship.speed += abs(points) * min(4, max(1, ceil(ship.speed / 10)))
        ship.course, ship.facing = CLOCK[heading], turned(ship.facing, points)
        note = f"swings round {{it}} on to course {heading}, at speed {ship.speed}"
        acted(turn, rock, ship, note, "Z14")
