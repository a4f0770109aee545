"""Orbits (P7, X23)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.notes import NOTES
from rulebook.battle.engine.order_rules import Draft, order_rule
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import features, name_of
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import (
    CLOCK,
    Leg,
    Point,
    direction_to,
    distance,
    dot,
    starboard_of,
    within,
)
from rulebook.battle.model.pieces import Orbit, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.movement import PILOTS, Piloting
from rulebook.battle.sequence import DeploymentPhase, VettingOrder
from rulebook.battle.terrain.places.worlds import MOON, WORLD
from rulebook.orders.battle import Plot
from rulebook.orders.names import Refusal
from rulebook.orders.terrain import EnterOrbit

SPEED_LIMIT = 6  # a ship must be slower
CEILING = 6


def nearest_body(scene: Scene, point: Point) -> Feature:
    """Raises `Refusal` if there is none."""
    bodies = features(scene, WORLD, MOON)
    if not bodies:
        raise Refusal("there is no world or moon in this battle")
    return min(bodies, key=lambda body: body.shape.gap(point))


def body_of(scene: Scene, ship: Ship) -> Feature:
    """The one that it orbits or stands on, or else the nearest."""
    if ship.orbit:
        return next(feature for feature in scene.terrain if feature.id == ship.orbit.body)
    return nearest_body(scene, ship.at)


def vet_facing(facing: int | None) -> None:
    if facing is not None and facing not in CLOCK:
        raise Refusal(f"a clock direction runs from 1 to 12, not {facing}")


def buried(ship: Ship, body: Feature) -> str | None:
    """A scenario may have placed it there."""
    inside = not within(body.shape.radius, distance(body.shape.centre, ship.at))
    return f"{ship.name} is inside {name_of(body)}" if inside else None


def why_no_orbit(scene: Scene, ship: Ship) -> str | None:
    body = body_of(scene, ship)
    if ship.orbit:
        return f"{ship.name} is on the ground: LIFT it" if ship.orbit.landed else None
    if reason := buried(ship, body):
        return reason
    if ship.speed >= SPEED_LIMIT:
        return f"{ship.name} is at speed {ship.speed}, and must be slower than 6 to orbit"
    if not within(height := body.shape.gap(ship.at), CEILING):
        return f"{ship.name} is {height:.1f} MU from {name_of(body)}; an orbit is within 6"
    return None


@order_rule(
    EnterOrbit,
    "plot",
    stages=("deploy", "orders"),
    statuses=("active", "undeployed"),
    vetted=VettingOrder.PLOT,
    ends="helm",
)
def vet_orbit(draft: Draft, ship: Ship, order: EnterOrbit) -> None:
    vet_facing(order.facing)
    if draft.stage == "deploy" and not ship.orbit:
        raise Refusal(f"{ship.name} must deploy first, and can enter orbit on turn 1")
    if reason := why_no_orbit(draft.view, ship):
        raise Refusal(reason)
    draft.require(ship, "take a new plot")
    draft.require(ship, "move")


def pace_of(ship: Ship, centre: Point, pace: str | None) -> int:
    """A ship goes round the way that it was heading: 1 is clockwise."""
    if pace == "slow":
        return 0
    if ship.orbit and (ship.orbit.pace or pace is None) and not ship.orbit.landed:
        return ship.orbit.pace
    return -1 if dot(starboard_of(direction_to(centre, ship.at)), ship.course) < -0.01 else 1


def circling(ship: Ship, orbit: Orbit, facing: int) -> Flight:
    """It keeps the speed at which it entered, for when it leaves."""
    middle, end = orbit.ahead(ship.at, 0.5), orbit.ahead(ship.at, 1)
    return Flight(
        plot="",
        legs=(Leg(ship.at, middle, facing), Leg(middle, end, facing)),
        end=end,
        facing=facing,
        course=CLOCK[facing],
        speed=ship.speed,
        rolled=ship.rolled,
        steady=True,
        may_fire_aft=True,
        orbit=orbit,
    )


@PILOTS.add(Piloting.ORBIT)
def keep_orbit(scene: Scene, ship: Ship, book: OrderBook, flight: Flight) -> Flight:
    """Any PLOT leaves an orbit, except a base's, which only turns it."""
    order = book.find(ship.id, EnterOrbit)
    if order and not why_no_orbit(scene, ship):
        body = body_of(scene, ship)
        orbit = Orbit(body.id, body.shape.centre, pace_of(ship, body.shape.centre, order.pace))
        return circling(ship, orbit, order.facing or ship.facing)
    if ship.orbit is None:
        return flight
    if ship.design.role == "base":
        return circling(ship, ship.orbit, flight.facing)
    leaves = book.find(ship.id, Plot) and can(ship, "thrust") and not ship.orbit.landed
    return flight if leaves else circling(ship, ship.orbit, ship.facing)


@during(DeploymentPhase.BASES_ENTER_ORBIT)
def set_base_orbits(step: Step) -> None:
    for ship in step.battle.ships:
        if ship.orbit and (order := step.book.find(ship.id, EnterOrbit)):
            ship.orbit = replace(ship.orbit, pace=pace_of(ship, ship.orbit.centre, order.pace))
            ship.facing = order.facing or ship.facing


@NOTES.add()
def in_orbit(ship: Ship) -> Iterator[str]:
    if ship.orbit and not ship.orbit.descending:
        how = "stands on" if ship.orbit.landed else "circles" if ship.orbit.pace else "hangs over"
        yield f"{how} {ship.orbit.body}"
