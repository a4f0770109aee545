"""Boarding factors (X14), and the quick roll between them (X15)."""

from rulebook.battle.boarding.prizes import PRIZE
from rulebook.battle.engine.damage import crew_left
from rulebook.battle.engine.step import Step
from rulebook.battle.model.events import Noted, counted
from rulebook.battle.model.pieces import Ship


def factors(ship: Ship) -> int:
    """Of a ship whose damage is known. A prize has just its prize crew."""
    return 1 if PRIZE in ship.effects else max(0, crew_left(ship) - ship.factors_lost)


def lose_factors(ships: list[Ship], count: int) -> None:
    """Each from the ship that has the most left."""
    for _ in range(count):
        max(ships, key=factors).factors_lost += 1


def losses(ship: Ship) -> list[str]:
    """A phrase for its status display, if it has lost any."""
    lost = ship.factors_lost and PRIZE not in ship.effects
    return [f"has {counted(factors(ship), 'boarding factor')} left"] if lost else []


def melee(step: Step, boarders: list[Ship], target: Ship) -> bool:
    """Whether the boarders win."""
    sent, crew = sum(map(factors, boarders)), factors(target)
    attackers, defenders, routed = sent, crew, False
    while attackers and defenders and not routed:
        attack, defence = step.total(attackers), step.total(defenders)
        words = (
            f"is fought for: {attack} to {attackers} attacking, {defence} to {defenders} defending"
        )
        step.tell(Noted(target.id, "X15", words), target)
        routed = max(attack, defence) > 2 * min(attack, defence)
        if not routed:
            attackers -= attack < defence
            defenders -= defence < attack
    won = attack > defence if routed else not defenders
    lose_factors(boarders, sent - (attackers if won else attackers - attackers // 2))
    lose_factors([target], crew - defenders)
    return won
