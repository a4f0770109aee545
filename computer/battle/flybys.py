"""Manoeuvres that borrow from a body in passing: aerobraking (P10), slingshots (Z14), swings."""

from collections.abc import Iterator

from msgspec.structs import replace

from computer.battle.manoeuvres import Manoeuvre
from computer.battle.pilotage import Pilot
from rulebook.battle.engine.beam_dice import mean_beam_die
from rulebook.battle.engine.flight import Flight, shortlisted
from rulebook.battle.engine.terrain import features
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.geometry import nearest_clock, turned
from rulebook.battle.phases.movement import plotted
from rulebook.battle.terrain.hazards import share_lost
from rulebook.battle.terrain.phenomena.suns import HOLE
from rulebook.battle.terrain.places import atmosphere, slingshot
from rulebook.battle.terrain.places.worlds import WORLD
from rulebook.orders.battle import Plot
from rulebook.orders.terrain import Aerobrake, Slingshot, Swing


def aerobrakes(pilot: Pilot, usual: Flight) -> Iterator[Manoeuvre]:
    appraisal, ship = pilot.appraisal, pilot.ship
    reach = ship.speed + ship.top_thrust + atmosphere.BRAKING_HEIGHT
    worlds = [w for w in features(appraisal.view, WORLD) if w.shape.gap(ship.at) <= reach]
    if not (worlds and appraisal.skilled) or appraisal.book.find(ship.id, Aerobrake):
        return
    halves = (False,) if ship.design.streamlining == "none" else (False, True)
    for flight in shortlisted(ship):
        for world in atmosphere.skimmed(worlds, ship, flight.legs, braking=True):
            damage = mean_beam_die() * atmosphere.friction_dice(ship, flight.speed, world.air)
            # The lookout already counts the damage of a path that would skim in any case.
            anyway = atmosphere.skimmed([world], ship, flight.legs, braking=False)
            loss = 0 if anyway else share_lost(ship, damage)
            for order in (Aerobrake((ship.id,), half) for half in halves):
                speed = max(0, flight.speed - atmosphere.drag(ship, world.air, order))
                yield Manoeuvre(
                    flight, (order,), flight.plot, (replace(flight, speed=speed),), loss
                )


def slingshots(pilot: Pilot, usual: Flight) -> Iterator[Manoeuvre]:
    """From the pass that leaves the most thrust spare, and from the best that leaves any."""
    appraisal, ship, view = pilot.appraisal, pilot.ship, pilot.appraisal.view
    if not (view.options.slingshot and appraisal.skilled):
        return
    reach = ship.speed + ship.top_thrust + slingshot.REACH
    rocks = [rock for rock in slingshot.rocks_this_turn(view) if rock.gap(ship.at) <= reach]
    passes = [
        flight
        for flight in (shortlisted(ship) if rocks else ())
        if flight.thrust < ship.top_thrust
        and any(rock.entry_on(flight.legs, slingshot.REACH) is not None for rock in rocks)
    ]
    if passes:
        gentlest, best = min(passes, key=lambda each: each.thrust), max(passes, key=pilot.merit)
        for flight in dict.fromkeys((gentlest, best)):
            yield from _slingshots_from(pilot, flight)


def _slingshots_from(pilot: Pilot, flight: Flight) -> Iterator[Manoeuvre]:
    most = min(12, slingshot.POINTS_PER_THRUST * (pilot.ship.top_thrust - flight.thrust))
    for points in (each for each in range(-most, most + 1) if each):
        course = turned(nearest_clock(flight.course), points)
        order = Slingshot(pilot.ship.id, course, "port" if points < 0 else "starboard")
        outcomes = flight, *(slingshot.slung(flight, order, face) for face in slingshot.ERROR)
        yield Manoeuvre(flight, (order,), flight.plot, outcomes, loss=1 / 6)


def swings(pilot: Pilot, usual: Flight) -> Iterator[Manoeuvre]:
    """Free turns towards a black hole, after the move (H24)."""
    appraisal, ship = pilot.appraisal, pilot.ship
    if features(appraisal.view, HOLE) and not (ship.orbit or appraisal.book.find(ship.id, Swing)):
        swing = Swing((ship.id,), after=2)
        swung = plotted(appraisal.view, ship, OrderBook([Plot((ship.id,), usual.plot), swing]))
        yield Manoeuvre(swung, (swing,), usual.plot)
