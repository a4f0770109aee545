"""Manoeuvres that end at rest: in orbit (P7), on the ground (P8), or docked (X29, X6)."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from computer.battle.appraisal import Appraisal
from computer.battle.manoeuvres import COMMITMENT, Manoeuvre, is_free_agent, seeks_safety
from computer.battle.pilotage import Pilot
from computer.battle.wargame import TURNS_TO_JUMP
from rulebook.battle.engine.flight import MODES, Flight, shortlisted
from rulebook.battle.engine.terrain import features
from rulebook.battle.manoeuvres import docking
from rulebook.battle.manoeuvres.ftl_exit import fleeing
from rulebook.battle.manoeuvres.leaving import CLEAR_RANGE
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import CLOCK, Point, along, clock_to, distance, turned
from rulebook.battle.model.pieces import FTL, Ship
from rulebook.battle.phases.movement import plotted
from rulebook.battle.systems.tenders import TUG, berths, guests
from rulebook.battle.terrain.lookout import flown, settles_at
from rulebook.battle.terrain.places.landing import landing_bearings, why_no_lift
from rulebook.battle.terrain.places.orbits import CEILING, SPEED_LIMIT, body_of, why_no_orbit
from rulebook.battle.terrain.places.worlds import MOON, WORLD
from rulebook.orders.battle import BattleOrder, Dock
from rulebook.orders.terrain import EnterOrbit, Land, Lift, Pace

APPROACHES = 4  # to a landing, that are weighed


def at_rest(pilot: Pilot, *orders: BattleOrder, toll: float = 0) -> Manoeuvre:
    """A ship in orbit keeps a speed for when it leaves, but does not fly on at it."""
    flight = plotted(pilot.appraisal.view, pilot.ship, OrderBook(list(orders)))
    outcomes = (replace(flight, speed=0),)
    return Manoeuvre(flight, orders, outcomes=outcomes, toll=toll, refuge=_circuit(flight))


def _circuit(flight: Flight) -> tuple[Point, ...]:
    orbit, turns = flight.orbit, range(1, TURNS_TO_JUMP)
    return tuple(orbit.ahead(flight.end, turn) if orbit else flight.end for turn in turns)


def orbits(pilot: Pilot, usual: Flight) -> Iterator[Manoeuvre]:
    """An orbit is free of gravity, and lets even a ship with no drive face as it likes."""
    appraisal, ship = pilot.appraisal, pilot.ship
    if not features(appraisal.view, WORLD, MOON) or why_no_orbit(appraisal.view, ship):
        return
    facing = None
    for enemy in appraisal.nearest_enemies(ship.at, 1):
        bearing = clock_to(ship.at, appraisal.expected_at(enemy))
        facing = turned(bearing, -appraisal.guns[ship.id].broadside)
    toll = 0 if ship.orbit else COMMITMENT
    for pace in get_args(Pace):
        orbit = at_rest(pilot, EnterOrbit((ship.id,), pace, facing), toll=toll)
        yield orbit
        if not ship.orbit and _would_land(pilot):
            yield orbit._replace(refuge=(_best_ground(pilot, orbit.flight.end)[1],))


def landings(pilot: Pilot, usual: Flight) -> Iterator[Manoeuvre]:
    """From orbit; or else a plot after which it could enter orbit, and then come down."""
    view, ship = pilot.appraisal.view, pilot.ship
    if not (features(view, WORLD, MOON) and _would_land(pilot)):
        return
    if ship.orbit:
        yield at_rest(pilot, Land((ship.id,), _best_ground(pilot, ship.at)[0]), toll=COMMITMENT)
        return
    body, approaches = body_of(view, ship), []
    near = body.shape.gap(ship.at) <= CEILING + 2 * SPEED_LIMIT
    for flight in shortlisted(ship) if near else ():
        if flight.speed < SPEED_LIMIT and not pilot.lookout.dangers(flight):
            above = settles_at(view, ship, flight)
            if body.shape.gap(above) <= CEILING:
                refuge = above, _best_ground(pilot, above)[1]
                move = Manoeuvre(flight, plot=flight.plot, toll=2 * COMMITMENT, refuge=refuge)
                approaches.append(move)
    approaches.sort(key=lambda move: -pilot.appraisal.gap(move.refuge[-1]))
    yield from approaches[:APPROACHES]


def _would_land(pilot: Pilot) -> bool:
    view, ship = pilot.appraisal.view, pilot.ship
    return seeks_safety(pilot) and not why_no_lift(view, ship, body_of(view, ship))


def _best_ground(pilot: Pilot, above: Point) -> tuple[int, Point]:
    """The bearing and place furthest from the enemy, of those that it can reach from there."""
    body = body_of(pilot.appraisal.view, pilot.ship)
    grounds = [(hour, _on_the_rim(body, hour)) for hour in landing_bearings(body, above)]
    return max(grounds, key=lambda ground: pilot.appraisal.gap(ground[1]))


def _on_the_rim(body: Feature, hour: int) -> Point:
    return along(body.shape.centre, CLOCK[hour], body.shape.radius)


def on_the_ground(pilot: Pilot) -> tuple[Manoeuvre, list[Manoeuvre]]:
    """What a landed ship would usually do, and what else it could."""
    lift, stay = at_rest(pilot, Lift((pilot.ship.id,)))._replace(refuge=()), at_rest(pilot)
    if not seeks_safety(pilot):
        return lift, []
    all_clear = not pilot.staying and pilot.appraisal.gap(pilot.ship.at) > CLEAR_RANGE
    usual, other = (lift, stay) if all_clear else (stay, lift)
    return usual, [other._replace(toll=COMMITMENT)]


def shelters(pilot: Pilot, usual: Flight) -> Iterator[Manoeuvre]:
    """At a base with better screens than its own. One on the ground might hold it there."""
    appraisal, ship = pilot.appraisal, pilot.ship
    for base in appraisal.friends:
        if base.design.role != "base" or (base.orbit and base.orbit.landed):
            continue
        if (screen := appraisal.screens[base.id]) > appraisal.screens[ship.id]:
            for move in _dockings(pilot, base):
                yield move._replace(screen=screen, refuge=_circuit(move.outcomes[0]))
            if seeks_safety(pilot):
                yield from (move._replace(screen=screen) for move in _approaches(pilot, base))


def _approaches(pilot: Pilot, base: Ship) -> Iterator[Manoeuvre]:
    """The slowest plot after which it could stop alongside."""
    view, ship = pilot.appraisal.view, pilot.ship
    refuge = _circuit(plotted(view, base, pilot.appraisal.book))
    if distance(ship.at, refuge[0]) > docking.RANGE + 2 * ship.thrust:
        return
    slow = [flight for flight in shortlisted(ship) if 0 < flight.speed <= ship.thrust]
    near = [f for f in slow if distance(settles_at(view, ship, f), refuge[0]) <= docking.RANGE]
    if near:
        flight = min(near, key=lambda each: each.speed)
        yield Manoeuvre(flight, plot=flight.plot, toll=2 * COMMITMENT, refuge=refuge)


def alongside(pilot: Pilot, base: Ship) -> Manoeuvre:
    """Staying docked."""
    appraisal = pilot.appraisal
    flight = replace(plotted(appraisal.view, base, appraisal.book), facing=pilot.ship.facing)
    screen = max(appraisal.screens[base.id], appraisal.screens[pilot.ship.id])
    return Manoeuvre(flight, refuge=_circuit(flight), screen=screen)


def is_ferry(ship: Ship) -> bool:
    return bool((berths(ship) or ship.working(TUG)) and ship.working(FTL))


def ferries(pilot: Pilot, usual: Flight) -> Iterator[Manoeuvre]:
    """A tug or tender that is leaving, for a ship that would leave too and cannot jump."""
    appraisal, ship = pilot.appraisal, pilot.ship
    for host in appraisal.friends if not (pilot.staying or ship.working(FTL)) else ():
        if is_ferry(host) and fleeing(host, appraisal.book) and _has_room(appraisal, host, ship):
            yield from (move._replace(ferry=host) for move in _dockings(pilot, host))


def _has_room(appraisal: Appraisal, host: Ship, ship: Ship) -> bool:
    """It takes one ship a turn, and a tender only while it holds its course and speed."""
    view, book = appraisal.view, appraisal.book
    if any(isinstance(order, Dock) and order.host == host.id for order in book.orders):
        return False
    tow = sum(tug.number("tow") for tug in host.working(TUG))
    bays = berths(host) if plotted(view, host, book).steady else 0
    return any(
        ship.design.mass + sum(each.design.mass for each in guests(view, host, status)) <= room
        for status, room in (("active", tow), ("stowed", bays))
    )


def _dockings(pilot: Pilot, host: Ship) -> Iterator[Manoeuvre]:
    """The gentlest plot that ends alongside, if there is one."""
    appraisal, ship, view = pilot.appraisal, pilot.ship, pilot.appraisal.view
    if not is_free_agent(appraisal, ship) or ship.partner or docking.why_not_dock(view, ship, host):
        return
    theirs, mode = plotted(view, host, appraisal.book), MODES[ship.movement]
    if distance(ship.at, theirs.end) > docking.RANGE + theirs.speed:
        return
    flights = (mode.fly(ship, plot) for plot in mode.plots(ship))
    met = [flight for flight in flights if _meets(ship, flight, flown(host, theirs))]
    if met:
        flight = min(met, key=lambda each: each.thrust)
        docked = replace(theirs, facing=theirs.facing if theirs.speed else flight.facing)
        yield Manoeuvre(flight, (Dock(ship.id, host.id),), flight.plot, (docked,), toll=COMMITMENT)


def _meets(ship: Ship, flight: Flight, host: Ship) -> bool:
    near = distance(flight.end, host.at) <= docking.RANGE
    return near and docking.matched(flown(ship, flight), host)
