"""Playing for the field (C30): not running from it unawares, and answering a ceasefire."""

from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score, closing_on, onward
from computer.battle.morale import WINNING_ODDS, unarmed
from rulebook.battle.boarding.cripples import can_retreat
from rulebook.battle.engine.flight import Flight
from rulebook.battle.model.field import FIELD_RADIUS, TURNS_JUDGED
from rulebook.battle.model.geometry import distance
from rulebook.battle.model.pieces import Ship
from rulebook.battle.phases.contesting import Move, opponents

BEATEN_ODDS = 0.7  # under which a side gives up the field to save its ships
FORFEIT = 1.0  # the cost of a move away from the enemy, in turns of its best fire
WELL_INSIDE = FIELD_RADIUS - 15


def accepts_ceasefire(appraisal: Appraisal) -> bool:
    """To take the field, unless it expects to take the enemy's ships too; or to escape defeat."""
    view = appraisal.view
    if view.field and view.tag in (view.field.holders or ()):
        return appraisal.odds < WINNING_ODDS
    stranded = [ship for ship in view.ships_of(view.tag) if not can_retreat(ship)]
    lost, whole = (sum(map(appraisal.strength, ships)) for ships in (stranded, appraisal.friends))
    return appraisal.odds < BEATEN_ODDS and 2 * lost <= whole


def keeping_its_claim(appraisal: Appraisal, ship: Ship, score: Score) -> Score:
    """While the end may be near, a ship whose points count does not throw them away."""
    view, field = appraisal.view, appraisal.view.field
    last_turns = view.options.battle_turns - view.turn <= TURNS_JUDGED
    if ship.civilian or field is None or not (last_turns or _out_of_range(appraisal)):
        return score
    if unarmed(appraisal, ship) and ship.conduct.footing in ("gone", "distant"):
        return closing_on(field.centre, field.centre, WELL_INSIDE)
    enemies = opponents(view, ship.side)
    now = [Move(enemy.at, enemy.coasted()) for enemy in enemies]
    later = [Move(enemy.coasted(), enemy.coasted(2)) for enemy in enemies]
    # A ship takes some turns to come about, so it starts well before it would count as running.
    wary = last_turns or any(ship.conduct.withdrawals[: TURNS_JUDGED - 1])

    def with_the_field(flight: Flight) -> float:
        then = onward(flight)
        if not wary and distance(then, field.centre) <= FIELD_RADIUS:
            return score(flight)
        moves = (Move(ship.at, flight.end), now), (Move(flight.end, then), later)
        return score(flight) - FORFEIT * sum(move.is_away_from(theirs) for move, theirs in moves)

    return with_the_field


def _out_of_range(appraisal: Appraisal) -> bool:
    """None of the side's guns can do the damage that would put off a stalemate."""
    return all(appraisal.gap(s.at) > appraisal.guns[s.id].reach for s in appraisal.friends)


def may_hide(appraisal: Appraisal) -> bool:
    """A ship that ends the last turn under a cloak or behind a nova disc adds no points."""
    return appraisal.view.turn < appraisal.view.options.battle_turns
