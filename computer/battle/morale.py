"""When a ship gives up the fight, and how it gets away."""

from computer.battle.appraisal import Appraisal
from computer.battle.guns import disarmed, is_noncombatant
from computer.battle.plans import plan_for
from computer.battle.tempers import TEMPERS
from rulebook.battle.manoeuvres.ftl_exit import CHARGED, DANGER_RADIUS, fleeing
from rulebook.battle.model.engagement import Tactics
from rulebook.battle.model.geometry import distance
from rulebook.battle.model.pieces import DRIVE, Ship
from rulebook.orders.battle import BattleOrder, Flee, Jump

WINNING_ODDS = 2
CIVILIAN_ALARM = 30


def unarmed(appraisal: Appraisal, ship: Ship) -> bool:
    """Or too precious to be used as if it were armed."""
    armed = appraisal.guns[ship.id].reach or appraisal.fighters[ship.id] or not disarmed(ship)
    return is_noncombatant(ship) or not armed


def should_flee(appraisal: Appraisal, ship: Ship, tactics: Tactics) -> bool:
    if appraisal.view.own.cornered or not (ship.design.ftl or ship.fitting(DRIVE)):
        return False
    if tactics.stance == "evade" or fleeing(ship, appraisal.book):
        return True
    lost = ship.design.hull - ship.hull - ship.consumed
    if tactics.flee_at is not None and lost and 100 * lost >= tactics.flee_at * ship.design.hull:
        return True
    # A charged ship must leave the system even if its side wins (C29), so none flees lightly.
    if unarmed(appraisal, ship):
        near = any(distance(ship.at, enemy.at) < CIVILIAN_ALARM for enemy in appraisal.enemies)
        return appraisal.odds < 1 or (near and appraisal.odds < WINNING_ODDS)
    temper, plan = TEMPERS[tactics.stance], plan_for(appraisal, tactics.stance)
    if appraisal.odds < temper.breaking_odds or (plan and plan.aim == "refuse battle"):
        return True
    crippled = tactics.flee_at is None and ship.hull <= temper.breaking_hull * ship.design.hull
    return crippled and appraisal.odds < WINNING_ODDS


def escape_order(appraisal: Appraisal, ship: Ship) -> BattleOrder:
    """Jump once charged, unless another ship would be near enough to make it a gamble (X3)."""
    point = ship.coasted(1.5)
    others = [
        other for other in appraisal.view.active_ships() if ship.id not in (other.id, other.host)
    ]
    clear = all(distance(point, other.coasted(2)) > DANGER_RADIUS + 1 for other in others)
    desperate = not ship.thrust
    if CHARGED in ship.effects and (clear or desperate):
        return Jump((ship.id,))
    return Flee((ship.id,))
