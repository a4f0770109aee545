"""Choosing one plan for the whole fleet, by playing each out against the enemy's habit."""

from collections.abc import Iterator

from computer.battle import habits
from computer.battle.appraisal import Appraisal
from computer.battle.cover import way_round
from computer.battle.fleets import fleet_of, habit_of, main_body, motion_of
from computer.battle.guns import STEP, is_noncombatant
from computer.battle.habits import Habit, likelihoods
from computer.battle.motion import Motion
from computer.battle.tempers import TEMPERS, Temper
from computer.battle.vantage import vantages
from computer.battle.wargame import (
    LONGEST,
    ORDNANCE_RANGE,
    SITTING_SPEED,
    SPENT,
    Ending,
    Fleet,
    Option,
    Plan,
    played_out,
)
from rulebook.battle.boarding.cripples import can_retreat
from rulebook.battle.manoeuvres.ftl_exit import fleeing
from rulebook.battle.model.pieces import Ship
from rulebook.terms import Stance

RANGES = (10, 4, 16, 22, 34, 46)  # just inside each edge of a range band, the usual one first
RESOLVE = 0.05  # of the most at stake, that a new plan must gain, to replace the one in hand
STANDING_TO_RECEIVE = 0.2  # the margin that a fleet gains by meeting a charge at rest
FIELD_HELD, FIELD_IN_DOUBT, FIELD_LOST = 0.2, -0.2, -0.6  # the margin of an unfinished battle


def plan_for(appraisal: Appraisal, stance: Stance) -> Plan | None:
    """None if there is nothing left but a chase, in which each ship may as well act alone."""
    if stance not in appraisal.plans:
        appraisal.plans[stance] = _plan(appraisal, TEMPERS[stance])
    return appraisal.plans[stance]


def _plan(appraisal: Appraisal, temper: Temper) -> Plan | None:
    line = [ship for ship in appraisal.friends if _will_fight(appraisal, ship)]
    enemies = [enemy for enemy in appraisal.enemies if appraisal.strength(enemy)]
    if not (line and enemies):
        return None
    middle = motion_of(appraisal, line)
    body = main_body(appraisal, enemies, (middle.x, middle.y))
    habit = habit_of(appraisal, body)
    options = _options(appraisal, line, enemies, body, habit)
    if appraisal.in_doubt:
        best = _best_of(appraisal, temper, list(options), habit, line)
    elif _is_leaving((best := next(options)).theirs.motion, middle):
        return None
    ours, theirs = best.ours, best.theirs
    if way := _way_round(appraisal, best):
        best = best._replace(aim="close", habit=way)
    first = best.habit(ours.handling, ours.motion, theirs.motion)
    enemy = habit(theirs.handling, theirs.motion, ours.motion)
    return Plan(best.aim, (ours.motion, first, best.habit(ours.handling, first, enemy)), enemy)


def _will_fight(appraisal: Appraisal, ship: Ship) -> bool:
    own = appraisal.view.own
    evading = ship.id in own.tactics and own.tactics[ship.id].stance == "evade"
    leaving = (evading or fleeing(ship, appraisal.book)) and ship.thrust and not own.cornered
    return bool(appraisal.strength(ship)) and not (leaving or is_noncombatant(ship))


def _way_round(appraisal: Appraisal, option: Option) -> Habit | None:
    """The wargame has no terrain. Only a fleet that holds the field gains by waiting in cover."""
    view, ours, enemy = appraisal.view, option.ours, option.theirs.motion
    if not view.terrain or option.aim in ("flank", "stand off", "refuse battle"):
        return None
    holding = appraisal.holds_the_field
    if option.aim in ("stop", "hold the range") and (holding or enemy.speed >= SITTING_SPEED):
        return None
    return way_round(view, ours.motion, ours.handling.thrust, enemy)


def _is_leaving(enemy: Motion, fleet: Motion) -> bool:
    return enemy.vx * (enemy.x - fleet.x) + enemy.vy * (enemy.y - fleet.y) > 0


def _best_of(
    appraisal: Appraisal, temper: Temper, options: list[Option], habit: Habit, line: list[Ship]
) -> Option:
    view = appraisal.view
    turns = view.options.battle_turns - view.turn + 1
    endings = [played_out(option, habit, turns) for option in options]
    resolve = RESOLVE * max(1 - ending.least for ending in endings)
    merits = [
        _merit(appraisal, temper, ending) + resolve * fit
        for ending, fit in zip(endings, _in_hand(appraisal, options, line), strict=True)
    ]
    if _is_charged(appraisal, habit, options[0].theirs):
        merits[-1] += STANDING_TO_RECEIVE
    choice = merits.index(max(merits))
    holds_out = endings[choice].least >= SPENT and appraisal.holds_the_field
    if endings[choice].margin < temper.worst_margin and not (holds_out or view.own.cornered):
        refusal = options[0]._replace(aim="refuse battle", habit=habits.run)
        able = sum(map(appraisal.strength, filter(can_retreat, line)))
        saved = played_out(refusal, habit, turns).ours * able / sum(map(appraisal.strength, line))
        if saved > endings[choice].ours + temper.worth_saving:
            return refusal
    return options[choice]


def _is_charged(appraisal: Appraisal, habit: Habit, theirs: Fleet) -> bool:
    """By enough ships to straggle, which the wargame's one large ship does not."""
    seen = appraisal.view.turn > 1 and theirs.motion.speed >= SITTING_SPEED
    return seen and habit is habits.charge and len(appraisal.enemies) > 1


def _options(
    appraisal: Appraisal, line: list[Ship], enemies: list[Ship], body: list[Ship], habit: Habit
) -> Iterator[Option]:
    """The usual one first, and stopping last. A fleet that moves leaves its bases and cripples."""
    fleets = fleet_of(appraisal, line, line, enemies), fleet_of(appraisal, enemies, body, line)
    stopping = Option("stop", habits.stop, *fleets)
    if mobile := [ship for ship in line if ship.thrust]:
        if len(mobile) < len(line):
            ours = fleet_of(appraisal, mobile, mobile, enemies)
            fleets = ours, fleet_of(appraisal, enemies, body, mobile)
        yield from _manoeuvres(*fleets)
        if habit is habits.stop:
            yield from _flankings(appraisal, body, *fleets)
    yield stopping


def _manoeuvres(ours: Fleet, theirs: Fleet) -> Iterator[Option]:
    for gap in RANGES:
        if gap == RANGES[0] or any(row[gap // STEP] for row in ours.guns):
            yield Option("close", habits.closing_to(gap), ours, theirs)
    reach, their_reach = ours.handling.reach, theirs.handling.reach
    if ours.handling.thrust > theirs.handling.thrust:
        yield Option("get astern", habits.get_astern, ours, theirs)
        if reach > their_reach:
            yield Option("hold the range", habits.holding_at(reach - habits.MARGIN), ours, theirs)
    if ours.fighters:
        aloof = habits.holding_at(max(their_reach, ORDNANCE_RANGE) + 2 * habits.MARGIN)
        yield Option("stand off", aloof, ours, theirs, once_struck=habits.closing_to(RANGES[0]))


def _flankings(
    appraisal: Appraisal, body: list[Ship], ours: Fleet, theirs: Fleet
) -> Iterator[Option]:
    """Ranges are then measured from the one enemy ship that is to be fought."""
    for vantage in vantages(appraisal, (ours.motion.x, ours.motion.y), body, ours.handling.reach):
        (x, y), (mark_x, mark_y) = vantage.at, vantage.mark
        marked = theirs._replace(motion=theirs.motion._replace(x=mark_x, y=mark_y, vx=0.0, vy=0.0))
        habit = habits.making_for(x - mark_x, y - mark_y)
        yield Option("flank", habit, ours, marked, exposure=vantage.exposure)


def _merit(appraisal: Appraisal, temper: Temper, ending: Ending) -> float:
    if ending.least < SPENT:
        return ending.margin - temper.haste * ending.turns
    # What fire does not settle is settled by the points that each side has (C30).
    view = appraisal.view
    holders = view.field.holders if view.field else None
    field = FIELD_IN_DOUBT if not holders else FIELD_HELD if view.tag in holders else FIELD_LOST
    return ending.margin - temper.haste * LONGEST + ending.least * (field - temper.restlessness)


def _in_hand(appraisal: Appraisal, options: list[Option], line: list[Ship]) -> list[float]:
    """How well each option fits what the flagship has been doing, with 1 for the best.

    The computer keeps no notes, so this is how it knows its own plan. A flanking's place moves
    whenever a target dies, and so it always counts as in hand.
    """
    flagship = max(line, key=appraisal.strength)
    tried = tuple(option.habit for option in options if option.aim != "flank")
    tracks = appraisal.tracks(flagship, appraisal.enemies)
    fits = dict(zip(tried, likelihoods(tried, appraisal.handling(flagship), *tracks), strict=True))
    best = max(fits.values())
    return [fits.get(option.habit, best) / best for option in options]
