"""When a ship is worth taking, and getting alongside it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from computer.assault import deck_orders
from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score, closing_on
from computer.battle.guns import boxes
from rulebook.battle.boarding.cripples import boarding_ships, last_shots
from rulebook.battle.boarding.factors import factors
from rulebook.battle.boarding.grappling import (
    RANGE,
    can_be_boarded,
    why_no_boarders,
    why_not_alongside,
)
from rulebook.battle.engine.flight import Flight
from rulebook.battle.model.geometry import distance, within
from rulebook.battle.model.pieces import Known, Ship
from rulebook.battle.model.state import DeckFightSeen, View
from rulebook.orders.assault import AssaultOrder, Consult
from rulebook.orders.battle import BattleOrder, Board, Prize

CHASE_WITHIN = 24
SAFE_ODDS = 2  # with which a ship can be spared from the gunnery


def _outnumbers(ship: Ship, enemy: Ship) -> bool:
    known = enemy.known == Known.EVERYTHING and can_be_boarded(enemy)
    return known and not why_no_boarders(ship) and factors(ship) > factors(enemy)


def _within_grasp(appraisal: Appraisal, ship: Ship) -> list[Ship]:
    reach, at, spread = RANGE + ship.thrust + ship.speed, ship.coasted(), ship.top_thrust + 1
    enemies = [
        e for e in appraisal.view.enemies_of(ship.side) if abs(e.speed - ship.speed) <= spread
    ]
    return [e for e in enemies if distance(at, e.coasted()) <= reach and _outnumbers(ship, e)]


def _catches(ship: Ship, flight: Flight, enemy: Ship) -> bool:
    """Whether the move ends alongside, should the enemy hold its course."""
    if abs(flight.speed - enemy.speed) > 1 or not within(
        distance(flight.end, enemy.coasted()), RANGE
    ):
        return False
    moved = replace(ship, at=flight.end, course=flight.course, speed=flight.speed)
    return not why_not_alongside(moved, replace(enemy, at=enemy.coasted()))


def with_an_eye_to_boarding(appraisal: Appraisal, ship: Ship, score: Score) -> Score:
    """A capture is worth the ship's boxes twice over, and is less likely the more it can dodge."""
    targets = _within_grasp(appraisal, ship)

    def with_prize(flight: Flight) -> float:
        caught = (enemy for enemy in targets if _catches(ship, flight, enemy))
        return score(flight) + max((2 * boxes(e) / (1 + e.thrust) for e in caught), default=0)

    return with_prize if targets else score


def boardings(appraisal: Appraisal, ship: Ship) -> Iterator[Board]:
    """The order costs nothing if the enemy slips away."""
    flight = appraisal.flights.get(ship.id)
    caught = [e for e in _within_grasp(appraisal, ship) if flight and _catches(ship, flight, e)]
    if caught:
        yield Board(ship.id, min(caught, key=lambda enemy: enemy.thrust).id)


def coming_alongside(appraisal: Appraisal, ship: Ship) -> Score | None:
    """How to steer for a ship that cannot dodge, if this is the nearest that could take it."""
    if appraisal.odds < SAFE_ODDS:
        return None
    for enemy in appraisal.nearest_enemies(ship.at, 2):
        lame = not enemy.thrust and distance(ship.at, enemy.at) <= CHASE_WITHIN
        able = [each for each in appraisal.friends if lame and _outnumbers(each, enemy)]
        if min(able, key=lambda each: distance(each.at, enemy.at), default=None) is ship:
            return _matching(enemy)
    return None


def _matching(enemy: Ship) -> Score:
    closing = closing_on(enemy.coasted(), enemy.coasted(2), RANGE / 2)

    def score(flight: Flight) -> float:
        if distance(flight.end, enemy.coasted()) > RANGE:
            return closing(flight)
        askew = distance(flight.course, enemy.course) if enemy.speed else 0
        return closing(flight) + max(0, 8 - 2 * abs(flight.speed - enemy.speed) - 4 * askew)

    return score


def prize_orders(view: View, given: Sequence[BattleOrder]) -> list[BattleOrder]:
    """Board a cripple, unless it has the stronger crew or its last shot might cost a ship."""
    sent, orders = boarding_ships(view, view.tag), list[BattleOrder]()
    for cripple in (each for each in view.cripples if each.captor == view.tag):
        ship, leader = view.ship_by_id[cripple.ship], max(sent, key=factors)
        feared = sum(shot.expected for shot in last_shots(view, ship, leader)[1])
        crew = factors(ship) if ship.known == Known.EVERYTHING else 1
        worth_it = sum(map(factors, sent)) >= crew and 2 * feared < boxes(leader)
        orders.append(Prize(ship.id, "board" if worth_it else "destroy"))
    return [*orders, *given]


def assault_orders(
    fight: DeckFightSeen, given: Sequence[BattleOrder], in_charge: bool
) -> list[BattleOrder]:
    """An assault that the computer begins stays with it, since nobody else has set any goals."""
    asked = [order.whom for order in given if isinstance(order, Consult)]
    if not in_charge and [fight.view.own.consult, *asked][-1] != "computer":
        return list(given)
    own: list[AssaultOrder] = [order for order in given if isinstance(order, AssaultOrder)]
    if not (fight.view.turn or asked):
        own.append(Consult("computer"))
    return list(deck_orders(fight.view, own))
