"""Landing and lifting off (P8, X24)."""

from math import cos

from msgspec.structs import replace

from rulebook.battle.engine.effects import effect
from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.order_rules import Draft, order_rule
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import acted, name_of
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import (
    CLOCK,
    Leg,
    Point,
    along,
    direction_to,
    distance,
    dot,
    first_part,
    shown,
    within,
)
from rulebook.battle.model.pieces import Orbit, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.movement import PILOTS, Piloting, as_plotted
from rulebook.battle.sequence import DeploymentPhase, MovementPhase, VettingOrder
from rulebook.battle.terrain.places.orbits import (
    body_of,
    buried,
    circling,
    nearest_body,
    pace_of,
    vet_facing,
)
from rulebook.battle.terrain.places.worlds import surface_gravity
from rulebook.orders.names import Refusal
from rulebook.orders.terrain import Land, Lift

HOVER = 0.5  # the height from which a ship comes down directly
_TWO_FACING_UNITS = round(cos(1), 9)
_THRUST_IN_AIR = {"full": 4, "partial": 6}

LANDED = effect("landed", "is on the ground", "thrust", "ram", "jump")
DESCENDING = effect("descending", "is coming in to land", "thrust", "ram", "jump")


def why_no_lift(scene: Scene, ship: Ship, body: Feature) -> str | None:
    """A ship needs as much to land as to lift off."""
    needed = _THRUST_IN_AIR.get(ship.design.streamlining)
    if body.air != "vacuum" and needed and ship.thrust >= needed:
        return None
    gravity = surface_gravity(body) if scene.options.planets == "true-scale" else 0
    if ship.thrust > gravity:
        return None
    return (
        f"{ship.name} has thrust {ship.thrust}, and needs more than {gravity:.2g}"
        f" against the gravity of {name_of(body)}"
    )


def _require_lift(scene: Scene, ship: Ship, body: Feature) -> None:
    if reason := why_no_lift(scene, ship, body):
        raise Refusal(reason)


@order_rule(
    Land,
    "land",
    stages=("deploy", "orders"),
    statuses=("active", "undeployed"),
    vetted=VettingOrder.MANOEUVRE,
)
def vet_land(draft: Draft, ship: Ship, order: Land) -> None:
    vet_facing(order.bearing)
    body = body_of(draft.view, ship)
    if ship.orbit and ship.orbit.landed:
        raise Refusal(f"{ship.name} is already on the ground")
    if draft.stage == "deploy":
        if not ship.orbit:
            raise Refusal("only a base can start the battle on the ground")
        return
    draft.require(ship, "thrust")
    if ship.orbit:
        _require_lift(draft.view, ship, body)
        _landing_ground(ship, body, order)
    else:
        flight = as_plotted(draft.view, ship, draft.book)
        _require_lift(draft.view, ship, _approach(draft.view, ship, flight)[0])


def landing_bearings(body: Feature, above: Point) -> list[int]:
    """Those on the rim that a ship in orbit there can come down at."""
    below = direction_to(body.shape.centre, above)
    return [hour for hour, outward in CLOCK.items() if dot(outward, below) >= _TWO_FACING_UNITS]


def _landing_ground(ship: Ship, body: Feature, order: Land) -> Point:
    outward = CLOCK[order.bearing] if order.bearing else direction_to(body.shape.centre, ship.at)
    if order.bearing and order.bearing not in landing_bearings(body, ship.at):
        raise Refusal(
            f"{order.bearing} o'clock is more than two facing units (57°) round from {ship.name}"
        )
    return along(body.shape.centre, outward, body.shape.radius)


def _approach(scene: Scene, ship: Ship, flight: Flight) -> tuple[Feature, Flight]:
    """The ship stops where its path comes within ½ MU, if its thrust can cancel its speed."""
    body = nearest_body(scene, flight.end)
    if reason := buried(ship, body):
        raise Refusal(reason)
    flown = body.shape.entry_on(flight.legs, HOVER)
    if flown is None:
        raise Refusal(
            f"{ship.name} would end {body.shape.gap(flight.end):.1f} MU from {name_of(body)}:"
            " to land, ORBIT first, or plot to within 0.5 MU"
        )
    if flight.speed > ship.thrust:
        raise Refusal(f"thrust {ship.thrust} cannot stop {ship.name} from {flight.speed}")
    legs = first_part(flight.legs, flown)
    hover = Orbit(body.id, body.shape.centre, descending=True)
    return body, replace(flight, legs=legs, end=legs[-1].end, speed=0, steady=False, orbit=hover)


@order_rule(Lift, "plot", vetted=VettingOrder.PLOT, ends="helm")
def vet_lift(draft: Draft, ship: Ship, order: Lift) -> None:
    if not (ship.orbit and ship.orbit.landed):
        raise Refusal(f"{ship.name} is not on the ground")
    body = body_of(draft.view, ship)
    draft.require(replace(ship, effects=_aloft(ship.effects)), "thrust")
    _require_lift(draft.view, ship, body)
    shape = body.shape
    height = distance(shape.centre, order.point) if order.point else 2 * shape.radius
    if order.point and (height <= shape.radius or not within(height, 2 * shape.radius)):
        raise Refusal(
            f"{shown(order.point)} is {height:.1f} MU from the centre of {name_of(body)};"
            f" a ship lifts to between {shape.radius:g} and {2 * shape.radius:g}"
        )


def _aloft(effects: dict[str, int]) -> dict[str, int]:
    return {name: count for name, count in effects.items() if name not in (LANDED, DESCENDING)}


def _hop(ship: Ship, end: Point, orbit: Orbit) -> Flight:
    flight = circling(ship, orbit, ship.facing)
    legs = (Leg(ship.at, end, ship.facing),)
    return replace(flight, legs=legs, end=end, speed=0, steady=False, may_fire_aft=False)


@PILOTS.add(Piloting.LANDING)
def land_or_lift(scene: Scene, ship: Ship, book: OrderBook, flight: Flight) -> Flight:
    landing = book.find(ship.id, Land)
    if lift := book.find(ship.id, Lift):
        body = body_of(scene, ship)
        centre = body.shape.centre
        end = lift.point or along(centre, direction_to(centre, ship.at), 2 * body.shape.radius)
        return _hop(ship, end, Orbit(body.id, centre, pace_of(ship, centre, lift.pace)))
    if ship.orbit and (landing or ship.orbit.descending):
        body = body_of(scene, ship)
        ground = _landing_ground(ship, body, landing or Land((ship.id,)))
        return _hop(ship, ground, Orbit(body.id, body.shape.centre, landed=True))
    if landing:
        try:
            return _approach(scene, ship, as_plotted(scene, ship, book))[1]
        except Refusal:  # its plot has become impossible
            return flight
    return flight


@during(DeploymentPhase.BASES_ARE_GROUNDED)
def ground_bases(step: Step) -> None:
    for ship in step.battle.ships:
        if ship.orbit and (order := step.book.find(ship.id, Land)):
            shape = body_of(step.battle, ship).shape
            outward = CLOCK.get(order.bearing or 0) or direction_to(shape.centre, ship.at)
            ship.at = along(shape.centre, outward, shape.radius)
            ship.orbit = replace(ship.orbit, pace=0, landed=True)


@during(MovementPhase.LANDINGS_ARE_NOTED)
def note_landings(step: Step) -> None:
    """A ground base is under neither effect, since it may still turn."""
    for ship in step.battle.active_ships() if step.battle.terrain else ():
        if not ship.orbit or ship.design.role == "base":
            continue
        state = LANDED if ship.orbit.landed else DESCENDING if ship.orbit.descending else None
        was = next((name for name in (LANDED, DESCENDING) if name in ship.effects), None)
        if state != was:
            ship.effects = _aloft(ship.effects) | ({state: 0} if state else {})
            note = {LANDED: "lands on", DESCENDING: "hovers over", None: "lifts off from"}[state]
            acted(step, body_of(step.battle, ship), ship, f"{note} {{it}}", "P8")
