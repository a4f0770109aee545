"""How an admiral scores the moves of a ship that means to fight."""

from computer.battle import habits
from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score, onward
from computer.battle.dodging import salvo_danger
from computer.battle.exchange import Exchange
from computer.battle.formation import menaces
from computer.battle.guns import STEP
from computer.battle.plans import plan_for
from computer.battle.stations import Station, station_alone, station_in
from computer.battle.tempers import TEMPERS
from computer.battle.wargame import Plan
from rulebook.battle.engine.flight import Flight
from rulebook.battle.model.geometry import CLOCK, Point, clock_to, distance, offsets
from rulebook.battle.model.pieces import Ship
from rulebook.battle.weapons import nova_cannon, wave_gun
from rulebook.terms import Stance

POINT_BLANK = 5
SPINAL_RANGE = 12
SPINAL = (nova_cannon.TYPE, wave_gun.TYPE)
CLOSING = ("close", "flank", "get astern")
# The cost of each MU from its station, in turns of a ship's best fire.
ALONE, IN_COMPANY, ON_AN_ERRAND = 0.005, 0.028, 0.12
OVERRUN = 0.02  # likewise, of each MU by which it would overshoot


def fighting(
    appraisal: Appraisal, ship: Ship, stance: Stance, quarry: Ship, wanted: float | None = None
) -> Score:
    """Give more fire than is taken, while keeping to the fleet's plan or to an errand."""
    spinal, errand = _has_spinal_weapon(appraisal, ship), _errand(appraisal, quarry, wanted)
    plan = None if spinal or errand else plan_for(appraisal, stance)
    if plan:
        station = station_in(appraisal, plan, ship)
    else:
        habit = errand or habits.closing_to(SPINAL_RANGE if spinal else POINT_BLANK)
        station = station_alone(appraisal, ship, quarry, habit)
    discipline = ON_AN_ERRAND if errand else IN_COMPANY if len(appraisal.friends) > 1 else ALONE
    braking = appraisal.handling(ship).braking
    exchange = Exchange(appraisal, ship, TEMPERS[stance].caution)
    # Scores are in turns of its own best fire, so that other aims weigh alike for every ship.
    unit = max(1.0, appraisal.guns[ship.id].best[0]) * appraisal.worths[quarry.id]
    danger, flinching = salvo_danger(appraisal, ship), _flinching(exchange, plan, station)

    def score(flight: Flight) -> float:
        merit = (exchange.worth(flight) - danger(flight) - flinching(flight)) / unit
        merit -= discipline * station.miss(flight) + OVERRUN * station.overrun(flight, braking)
        return merit + _lined_up(ship, flight, quarry) if spinal else merit

    return score


def _errand(appraisal: Appraisal, quarry: Ship, wanted: float | None) -> habits.Habit | None:
    """An ordered range, or an auxiliary in danger, comes before the fleet's plan."""
    if wanted is not None:
        return habits.holding_at(wanted)
    return habits.closing_to(POINT_BLANK) if menaces(appraisal, quarry) else None


def _flinching(exchange: Exchange, plan: Plan | None, station: Station) -> Score:
    """If the plan is to cross ground where the enemy has the better, to hang back saves nothing."""
    toll = exchange.toll(station.soon, station.facing) if plan and plan.aim in CLOSING else 0
    if not (plan and toll):
        return lambda flight: 0
    enemy = plan.enemy.x, plan.enemy.y
    planned = distance(station.soon, enemy)
    return lambda flight: toll * min(1, max(0, distance(flight.end, enemy) - planned) / STEP)


def _has_spinal_weapon(appraisal: Appraisal, ship: Ship) -> bool:
    return any(getattr(appraisal.view.options, each) and ship.working(each) for each in SPINAL)


def _lined_up(ship: Ship, flight: Flight, quarry: Ship) -> float:
    """The worth of having the quarry dead ahead, now or next turn.

    Facings are 30° apart, so a slow ship also values a spot where it could stop and swing on.
    """

    def in_line(at: Point, facing: int, target: Point) -> bool:
        ahead, aside = offsets(at, CLOCK[facing], target)
        return 6 <= ahead <= 30 and aside <= 1

    soon, later = quarry.coasted(), quarry.coasted(2)
    could_swing = in_line(flight.end, clock_to(flight.end, later), later)
    return (
        in_line(flight.end, flight.facing, soon)
        + in_line(onward(flight), flight.facing, later)
        + could_swing * (flight.speed <= ship.thrust) / 2
    ) / 2
