"""Summing a side's ships up as one `Fleet`, for the wargame."""

from collections import Counter
from statistics import fmean

from computer.battle.appraisal import Appraisal
from computer.battle.guns import boxes, ordnance_of
from computer.battle.habits import Habit
from computer.battle.motion import Handling, Motion, hour_of
from computer.battle.wargame import Fleet
from rulebook.battle.engine.beam_dice import MEAN_DIE
from rulebook.battle.engine.fighter_types import can_fight
from rulebook.battle.model.geometry import CLOCK, Point, distance
from rulebook.battle.model.pieces import Ship

STAYING_POWER = 0.75  # of its boxes, since a ship loses systems and may strike before it dies
STRAGGLERS = 0.25  # the share of a fleet's strength that the rest will not wait for
SQUADRON = 20  # MU about a ship, within which others are with it
CANDIDATES = 8  # of the strongest enemies, about which the main body is looked for


def main_body(appraisal: Appraisal, ships: list[Ship], seen_from: Point) -> list[Ship]:
    """The ships that are together in the greatest strength, favouring those that are near."""

    def about(ship: Ship) -> list[Ship]:
        return [other for other in ships if distance(ship.at, other.at) <= SQUADRON]

    def weight(body: list[Ship]) -> float:
        gap = min(distance(seen_from, ship.at) for ship in body)
        return sum(map(appraisal.strength, body)) / (SQUADRON + gap)

    strongest = sorted(ships, key=appraisal.strength, reverse=True)[:CANDIDATES]
    return max(map(about, strongest), key=weight)


def motion_of(appraisal: Appraisal, ships: list[Ship]) -> Motion:
    total = x = y = vx = vy = bow_x = bow_y = 0.0
    for ship in ships:
        weight, (across, ahead), bow = appraisal.strength(ship), ship.velocity, CLOCK[ship.facing]
        total, x, y = total + weight, x + weight * ship.at[0], y + weight * ship.at[1]
        vx, vy = vx + weight * across, vy + weight * ahead
        bow_x, bow_y = bow_x + weight * bow[0], bow_y + weight * bow[1]
    return Motion(x / total, y / total, vx / total, vy / total, hour_of(bow_x, bow_y))


def habit_of(appraisal: Appraisal, enemies: list[Ship]) -> Habit:
    votes = Counter[Habit]()
    for enemy in enemies:
        votes[appraisal.forecasts[enemy.id].habit] += round(100 * appraisal.strength(enemy))
    return votes.most_common(1)[0][0]


def fleet_of(appraisal: Appraisal, ships: list[Ship], body: list[Ship], foes: list[Ship]) -> Fleet:
    """All of the ships fight, from where the main body is."""
    hull = sum(map(boxes, foes))
    passed = sum(boxes(foe) * MEAN_DIE[appraisal.screens[foe.id]] for foe in foes) / hull
    stopped, hull = 1 - passed / MEAN_DIE[0], STAYING_POWER * hull
    batteries = [appraisal.guns[ship.id] for ship in ships]
    beams = sum(guns.beams * guns.best[1] for guns in batteries)
    share = (1 - stopped * beams / (sum(guns.best[1] for guns in batteries) or 1)) / hull
    guns = tuple(
        tuple([share * sum(band) for band in zip(*arc, strict=True)])
        for arc in zip(*(guns.rows(True, False) for guns in batteries), strict=True)
    )
    ordnance = (
        sum(ordnance_of(appraisal.view, ship) for ship in ships if appraisal.launchers[ship.id])
        / hull
    )
    fighters = _free_fighters(appraisal, ships, foes)
    losses = fmean(map(appraisal.flak, foes)) / fighters if fighters else 1
    motion, handling = motion_of(appraisal, body), _pace_setter(appraisal, body)
    thirst = fmean(1 / max(1, ship.top_thrust) if ship.bought_thrust else 0 for ship in ships)
    return Fleet(motion, handling, guns, ordnance, fighters * passed / hull, losses, thirst)


def _free_fighters(appraisal: Appraisal, ships: list[Ship], foes: list[Ship]) -> float:
    """Those that would be left to strike at ships, once they had fought the other side's."""
    groups = [g for g in appraisal.view.groups if can_fight(g) and g.status in ("aboard", "flying")]
    ours, theirs = (
        sum(group.strength for group in groups if group.side in sides)
        for sides in ({ship.side for ship in ships}, {foe.side for foe in foes})
    )
    strikers = sum(appraisal.fighters[ship.id] for ship in ships)
    return min(strikers, max(0, ours - theirs))


def _pace_setter(appraisal: Appraisal, body: list[Ship]) -> Handling:
    """The slowest ship that the rest will wait for."""
    to_leave = STRAGGLERS * sum(map(appraisal.strength, body))
    for ship in sorted(body, key=lambda each: appraisal.handling(each).thrust):
        to_leave -= appraisal.strength(ship)
        if to_leave < 0:
            break
    return appraisal.handling(ship)
