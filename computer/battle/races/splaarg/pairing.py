"""Docking where it pays: an unscreened escort shelters under a cruiser's screen on the approach."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from computer.battle.appraisal import Appraisal
from rulebook.battle.engine.flight import MODES, Flight
from rulebook.battle.manoeuvres.ftl_exit import fleeing
from rulebook.battle.model.geometry import distance, within
from rulebook.battle.model.pieces import Ship
from rulebook.battle.movement.saucer import SIDESTEPS, both_ways, saucer_plot
from rulebook.battle.races.splaarg import docking
from rulebook.orders.battle import Auto, BattleOrder, Dock, Fire, PlotOnce, Return, Undock
from rulebook.orders.names import Refusal

LEISURE = 30  # from the enemy, within which there is no time to dock
NEAR = 7


def dock_or_part(appraisal: Appraisal, ship: Ship) -> Iterator[BattleOrder]:
    book, view = appraisal.book, appraisal.view
    if ship.partner:
        if fleeing(ship, book) or not ship.thrust:
            yield Undock(ship.id)
        return
    gap = min((distance(ship.at, enemy.coasted()) for enemy in appraisal.enemies), default=0)
    if gap < LEISURE or not ship.working("screen") or not _at_liberty(appraisal, ship, ship):
        return
    for mate in sorted(view.ships_of(view.tag), key=lambda each: distance(ship.at, each.at)):
        suits = docking.may_pair(ship, mate) and not mate.working("screen")
        handy = distance(ship.at, mate.at) <= NEAR and _at_liberty(appraisal, mate, ship)
        if suits and handy and (meeting := _rendezvous(ship, mate)):
            for one, other, flight in zip((ship, mate), (mate, ship), meeting, strict=True):
                yield PlotOnce((one.id,), flight.plot)
                yield Dock(one.id, other.id)
            return


def _at_liberty(appraisal: Appraisal, ship: Ship, commanded: Ship) -> bool:
    """It is as much the computer's as the ship being commanded, and has nothing else to do."""
    book = appraisal.book
    orders = book.given_to(ship.id)
    return (
        all(isinstance(order, Auto | Fire | Return) for order in orders)
        and bool(book.find(ship.id, Auto) or not book.find(commanded.id, Auto))
        and not (ship.partner or ship.host or ship.effects)
        and not docking.fouled_with(appraisal.view, ship)
    )


def _rendezvous(ship: Ship, mate: Ship) -> tuple[Flight, Flight] | None:
    """The fastest pair of moves that ends with them alongside."""
    meetings = [
        (ours, theirs)
        for ours, theirs in product(_sidesteps(ship), _sidesteps(mate))
        if ours.speed == theirs.speed > 0
        and within(distance(ours.course, theirs.course), 0)
        and distance(ours.end, theirs.end) < docking.RANGE
    ]
    return max(meetings, key=lambda meeting: meeting[0].speed, default=None)


def _sidesteps(ship: Ship) -> list[Flight]:
    flights = []
    for (first, second), change in product(both_ways([(0, 0), *SIDESTEPS]), range(-2, 5)):
        with suppress(Refusal):
            flights.append(MODES[ship.movement].fly(ship, saucer_plot(first, second, change)))
    return flights
