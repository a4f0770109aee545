"""Choosing a move: the best of a few dozen plots, or a manoeuvre that is better still."""

from collections.abc import Callable

from computer.battle import flybys, havens
from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score, onward, pointing
from computer.battle.dodging import nova_danger
from computer.battle.manoeuvres import COMMITMENT, Manoeuvre, Offer, best_manoeuvre, is_free_agent
from computer.battle.pilotage import SHIP_WORTH, Pilot
from computer.battle.search import best_of, climb
from rulebook.battle.engine.flight import MODES, Flight, shortlisted
from rulebook.battle.engine.hooks import Pool
from rulebook.battle.model.geometry import along, clock_to, distance, turned
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Table
from rulebook.battle.phases.movement import plotted
from rulebook.orders.battle import HOLD, Form, Undock

HAZARDS: Pool[Callable[[Appraisal, Ship], Score | None]] = Pool()
"""Each may give a danger to take off the score of any move, whatever the ship is about."""

PURSUERS = 4  # weighed by a ship that runs
ANYWHERE: tuple[Offer, ...] = (havens.shelters, havens.ferries)
AMONG_TERRAIN: tuple[Offer, ...] = (
    *ANYWHERE,
    havens.orbits,
    havens.landings,
    flybys.aerobrakes,
    flybys.slingshots,
    flybys.swings,
)


def best_move(appraisal: Appraisal, ship: Ship, score: Score, stay: bool = True) -> Manoeuvre:
    """With `stay`, the ship keeps off the edges of a fixed table."""
    dangers = [danger for hazard in (nova_danger, *HAZARDS) if (danger := hazard(appraisal, ship))]
    for danger in dangers:
        score = _less(score, danger)
    if stay and appraisal.view.table:
        score = _less(score, _edges(appraisal.view.table, ship))
    # A climb may miss the one way out of a hazard, and saves little where scores are simple.
    simple = not appraisal.skilled or appraisal.book.find(ship.id, Form)
    search = best_of if dangers or simple else climb
    flights = shortlisted(ship) + (_with_guns_bearing(appraisal, ship) if stay else [])
    pilot = Pilot(appraisal, ship, score, stay)
    flight = pilot.safest(flights, search)
    if ship.host:
        leave = Manoeuvre(flight, (Undock(ship.id),), toll=COMMITMENT)
        if not is_free_agent(appraisal, ship):
            return leave
        base = appraisal.view.ship_by_id[ship.host]
        return best_manoeuvre(pilot, havens.alongside(pilot, base), [leave])
    # Only a plot leaves an orbit.
    usual = Manoeuvre(flight, plot=flight.plot if flight.plot != HOLD or ship.orbit else None)
    return _best_on_offer(pilot, usual, AMONG_TERRAIN if appraisal.view.terrain else ANYWHERE)


def move_without_a_plot(appraisal: Appraisal, ship: Ship, stay: bool) -> Manoeuvre:
    """A ship that cannot or must not use its drive may still lift off, or take to orbit."""
    usual = Manoeuvre(plotted(appraisal.view, ship, appraisal.book))
    if ship.host or not appraisal.view.terrain:
        return usual
    pilot = Pilot(appraisal, ship, lambda flight: 0, stay)
    if ship.orbit and ship.orbit.landed:
        return best_manoeuvre(pilot, *havens.on_the_ground(pilot))
    return usual if ship.orbit else _best_on_offer(pilot, usual, (havens.orbits,))


def _best_on_offer(pilot: Pilot, usual: Manoeuvre, offers: tuple[Offer, ...]) -> Manoeuvre:
    if pilot.ship.design.role == "base":
        return usual
    others = [each for offer in offers for each in offer(pilot, usual.flight)]
    if not pilot.ship.thrust and any(each.flight.orbit for each in others):
        # Gravity will have a ship with no drive in the end, however safe its next few moves are.
        usual = usual._replace(toll=SHIP_WORTH)
    return best_manoeuvre(pilot, usual, others)


def _with_guns_bearing(appraisal: Appraisal, ship: Ship) -> list[Flight]:
    """A vector ship can burn in any direction, and then turn its guns on the enemy."""
    if not (appraisal.skilled and appraisal.enemies and ship.movement == "vector"):
        return []
    at, mode = ship.coasted(), MODES[ship.movement]
    bearing = clock_to(at, appraisal.expected_at(appraisal.nearest_enemies(at, 1)[0]))
    facing = turned(bearing, -appraisal.guns[ship.id].broadside)
    return [mode.fly(ship, plot) for plot in mode.ending_on(ship, facing)]


def _edges(table: Table, ship: Ship) -> Score:
    braking = 2 * max(1, ship.thrust)

    def danger(flight: Flight) -> float:
        stopping = flight.speed**2 / braking
        overrun = -table.margin(along(flight.end, flight.course, stopping + flight.speed / 2))
        return 100 * (not table.holds(flight.end)) + max(0, overrun) / 4

    return danger


def _less(score: Score, danger: Score) -> Score:
    return lambda flight: score(flight) - danger(flight)


def running(appraisal: Appraisal, ship: Ship) -> Score:
    """Open the range, and keep clear of friends, near whom a jump is dangerous (X3)."""
    enemies = appraisal.nearest_enemies(ship.at, PURSUERS)
    threats = [(enemy.coasted(), enemy.coasted(2)) for enemy in enemies]
    friends = [appraisal.next_position(f) for f in appraisal.friends if f.id != ship.id]
    friends = sorted(friends, key=lambda point: distance(point, ship.coasted()))[:3]

    def score(flight: Flight) -> float:
        if not threats:
            return 0
        then = onward(flight)
        gap = min(distance(flight.end, soon) + distance(then, later) for soon, later in threats)
        crowding = sum(max(0, 9 - distance(flight.end, friend)) for friend in friends)
        return (gap - 12 * pointing(flight, threats[0][1]) - crowding) / 40

    return score
