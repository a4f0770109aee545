"""Playing for the field (C30): not running from it unawares, and answering a ceasefire."""

from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score, closing_on, onward
from computer.battle.morale import WINNING_ODDS, unarmed
from rulebook.battle.boarding.cripples import can_retreat
from rulebook.battle.engine.flight import Flight
from rulebook.battle.model.field import FIELD_RADIUS, TURNS_JUDGED
from rulebook.battle.model.geometry import Point, along, distance
from rulebook.battle.model.pieces import Ship
from rulebook.battle.phases.contesting import Move, opponents

BEATEN_ODDS = 0.7  # under which a side gives up the field to save its ships
FORFEIT = 1.0  # the cost of a move away from the enemy, in turns of its best fire
OVERRUN = 5  # MU beyond the field, or of speed away from the enemy, that cost as much again
WELL_INSIDE = FIELD_RADIUS - 15


def accepts_ceasefire(appraisal: Appraisal) -> bool:
    """To take the field, unless it expects to take the enemy's ships too; or to escape defeat."""
    view = appraisal.view
    if appraisal.holds_the_field:
        return appraisal.odds < WINNING_ODDS
    stranded = [ship for ship in view.ships_of(view.tag) if not can_retreat(ship)]
    lost, whole = (sum(map(appraisal.strength, ships)) for ships in (stranded, appraisal.friends))
    return appraisal.odds < BEATEN_ODDS and 2 * lost <= whole


def keeping_its_claim(appraisal: Appraisal, ship: Ship, score: Score) -> Score:
    """While the end may be near, a ship whose points count does not throw them away."""
    view, field = appraisal.view, appraisal.view.field
    last_turns = view.options.battle_turns - view.turn <= TURNS_JUDGED
    if ship.civilian or field is None or not (last_turns or appraisal.out_of_range):
        return score
    if unarmed(appraisal, ship) and ship.conduct.footing in ("gone", "distant"):
        return closing_on(field.centre, field.centre, WELL_INSIDE)
    enemies = opponents(view, ship.side)
    now = [Move(enemy.at, enemy.coasted()) for enemy in enemies]
    later = [Move(enemy.coasted(), enemy.coasted(2)) for enemy in enemies]
    # A ship takes some turns to come about, so it starts well before it would count as running.
    wary = last_turns or ship.conduct.grace or any(ship.conduct.withdrawals[: TURNS_JUDGED - 1])
    # With every enemy on the field, nothing is gained by being drawn off it.
    tethered = all(distance(enemy.at, field.centre) <= FIELD_RADIUS for enemy in enemies)

    def with_the_field(flight: Flight) -> float:
        then = onward(flight)
        faults = _overrun(ship, flight, field.centre) / OVERRUN if tethered else 0
        if wary or distance(then, field.centre) > FIELD_RADIUS:
            moves = (Move(ship.at, flight.end), now), (Move(flight.end, then), later)
            # A ship that cannot help moving away does best to brake, and so to turn sooner.
            away = sum(move.is_away_from(theirs) for move, theirs in moves)
            faults += away * (1 + flight.speed / OVERRUN)
        return score(flight) - FORFEIT * faults

    return with_the_field


def _overrun(ship: Ship, flight: Flight, centre: Point) -> float:
    """How far beyond the field it would stop, if it braked hard after that move."""
    braking = flight.speed**2 / (2 * max(ship.thrust, 1))
    return max(0, distance(along(flight.end, flight.course, braking), centre) - FIELD_RADIUS)


def may_hide(appraisal: Appraisal) -> bool:
    """A ship that ends the last turn under a cloak or behind a nova disc adds no points."""
    return appraisal.view.turn < appraisal.view.options.battle_turns
