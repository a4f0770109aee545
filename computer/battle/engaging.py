"""How an admiral scores the moves of a ship that means to fight."""

from dataclasses import dataclass

from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score, closing_on, onward
from computer.battle.dodging import salvo_danger
from computer.battle.exchange import Exchange
from computer.battle.forecast import certain
from computer.battle.formation import is_carrier, menaces, straying
from computer.battle.guns import STEP, STEPS
from rulebook.battle.engine.flight import Flight
from rulebook.battle.model.geometry import CLOCK, Point, clock_to, distance, offsets
from rulebook.battle.model.pieces import Ship
from rulebook.battle.weapons import nova_cannon, wave_gun
from rulebook.terms import Stance

CARRIER_RANGE = 34
MISSILE_RANGE = 20
SPINAL_RANGE = 12
APPROACH = 0.5  # the pull towards its best range, which counts most while out of range
HASTE = 0.02  # the cost of each point of speed above cruising
SPINAL = (nova_cannon.TYPE, wave_gun.TYPE)


@dataclass(frozen=True)
class Temper:
    caution: float  # what fire taken weighs against fire given
    when_charged: float  # the same, while the enemy is coming on and need not be sought out
    cruising_speed: int


TEMPERS: dict[Stance, Temper] = {
    "aggressive": Temper(0.0, 0.0, 17),
    "balanced": Temper(0.5, 1.3, 13),
    "cautious": Temper(1.5, 2.5, 10),
    "evade": Temper(1.5, 2.5, 10),
}


def fighting(
    appraisal: Appraisal,
    ship: Ship,
    stance: Stance,
    quarry: Ship,
    wanted: float | None = None,
    insistence: float = 5,
) -> Score:
    """Give more fire than is taken, while working towards the best range from the quarry."""
    temper = TEMPERS[stance]
    caution = temper.when_charged if appraisal.charged else temper.caution
    exchange = Exchange(appraisal, ship, caution)
    # Scores are in turns of its own best fire, so that other aims weigh alike for every ship.
    unit = max(1.0, appraisal.guns[ship.id].best[0]) * appraisal.worths[quarry.id]
    # An ordered range, or an auxiliary in danger, counts for more than fire to be had elsewhere.
    insistence = APPROACH if wanted is None and not menaces(appraisal, quarry) else insistence
    wanted = best_range(appraisal, ship, stance, quarry) if wanted is None else wanted
    expected = appraisal.forecasts.get(quarry.id) or certain(quarry)  # a hulk has none
    approach = closing_on(expected.at, expected.later.at, wanted)
    spinal, danger = _has_spinal_weapon(appraisal, ship), salvo_danger(appraisal, ship)
    gap = distance(ship.at, quarry.at)
    receding = max(0, distance(ship.at, quarry.coasted()) - gap)
    top_speed = min(temper.cruising_speed, 2 * ship.thrust + 6) + receding + max(0, gap - 50) / 8
    astray = straying(appraisal, ship)

    def score(flight: Flight) -> float:
        merit = (exchange.worth(flight) - danger(flight)) / unit
        merit += insistence * approach(flight) - HASTE * max(0, flight.speed - top_speed)
        merit -= astray(flight)
        return merit + _lined_up(ship, flight, quarry) if spinal else merit

    return score


def best_range(appraisal: Appraisal, ship: Ship, stance: Stance, quarry: Ship) -> float:
    ours, theirs = appraisal.guns[ship.id].best, appraisal.guns[quarry.id].best
    if _has_spinal_weapon(appraisal, ship):
        return SPINAL_RANGE
    if stance != "aggressive":
        if is_carrier(appraisal, ship):
            return CARRIER_RANGE
        if appraisal.launchers[ship.id] * 3 > ours[1]:
            return MISSILE_RANGE
    if not ours[0]:
        return MISSILE_RANGE
    caution = TEMPERS[stance].caution
    index = max(
        (index for index in range(STEPS) if ours[index]),
        key=lambda i: (ours[i] / ours[0] - caution * theirs[i] / (theirs[0] or 1), i),
    )
    return (index + 1) * STEP - 3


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
