"""What a ship that is staying in the battle steers for."""

from computer.battle import boarders, engaging, formation, holding
from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score, closing_on
from computer.battle.morale import unarmed
from computer.battle.playbook import playbook_of
from rulebook.battle.engine.effects import can
from rulebook.battle.model.pieces import Ship
from rulebook.orders.battle import (
    Form,
    Pursue,
)
from rulebook.terms import Stance

OUT_OF_HARM = 60


def goal(appraisal: Appraisal, ship: Ship, stance: Stance) -> Score:
    seen, book = appraisal.view.ship_by_id, appraisal.book
    form, pursue = book.find(ship.id, Form), book.find(ship.id, Pursue)
    if form and (leader := seen.get(form.leader)) and leader.active:
        return formation.keeping_station(appraisal, ship, leader)
    if pursue and (quarry := seen.get(pursue.target)) and quarry.active:
        return engaging.fighting(appraisal, ship, "aggressive", quarry, pursue.distance)
    if not appraisal.enemies:
        return lambda flight: -flight.speed
    nearest = appraisal.nearest_enemies(ship.at, 1)[0]
    if not appraisal.skilled:
        return closing_on(nearest.coasted(), nearest.coasted(2))
    if unarmed(appraisal, ship) or not can(ship, "fight on"):
        aloof = closing_on(nearest.coasted(), nearest.coasted(2), OUT_OF_HARM)
        return holding.keeping_its_claim(appraisal, ship, aloof)
    score = boarders.coming_alongside(appraisal, ship)
    score = score or playbook_of(ship).fighting(appraisal, ship, stance)
    score = boarders.with_an_eye_to_boarding(appraisal, ship, score)
    return holding.keeping_its_claim(appraisal, ship, score)
