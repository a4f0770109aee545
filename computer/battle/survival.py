"""The chance that a ship which has given up the fight lives through it, by running or hiding."""

from math import sqrt

from computer.battle import habits
from computer.battle.appraisal import Appraisal
from computer.battle.guns import REACH, STEP, boxes
from computer.battle.motion import Motion
from computer.battle.wargame import TURNS_TO_JUMP
from rulebook.battle.boarding.cripples import can_retreat
from rulebook.battle.engine.beam_dice import MEAN_DIE
from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.gunnery import MAX_SCREEN
from rulebook.battle.engine.sight import obstruction
from rulebook.battle.model.features import STILL
from rulebook.battle.model.geometry import Point, along, distance
from rulebook.battle.model.pieces import Ship

HUNTERS = 4  # enemy ships weighed
HUNT = habits.closing_to(5)
FLUSHED_OUT = 12  # MU, within which a hunter can find a line of fire round any cover


def beams_stopped(screen: int) -> float:
    return 1 - MEAN_DIE[min(MAX_SCREEN, screen)] / MEAN_DIE[0]


def chance_of_escape(
    appraisal: Appraisal, ship: Ship, flight: Flight, refuge: tuple[Point, ...], screen: int
) -> float:
    """After that move it runs, or goes to the refuge. It is even when the fire equals its boxes."""
    track = _track(appraisal, ship, flight, refuge)
    stopped = beams_stopped(max(screen, appraisal.screens[ship.id]))
    damage = sum(
        _fire_along(appraisal, enemy, track) * (1 - stopped * appraisal.guns[enemy.id].beams)
        for enemy in appraisal.nearest_enemies(ship.at, HUNTERS)
    )
    # Its friends draw some of the fire, but a straggler takes more than its share.
    load = damage / sqrt(len(appraisal.friends) or 1) / max(1, boxes(ship))
    return 1 / (1 + load * load * load)


def chance_of_getting_home(appraisal: Appraisal, ship: Ship) -> float:
    """With no FTL drive it is a cripple, however far it runs, unless its side wins (C30)."""
    return 1 if can_retreat(ship) else 1 - 1 / (1 + appraisal.odds * appraisal.odds)


def _track(
    appraisal: Appraisal, ship: Ship, flight: Flight, refuge: tuple[Point, ...]
) -> list[Motion]:
    if refuge:
        places = [flight.end, *refuge, *[refuge[-1]] * TURNS_TO_JUMP][:TURNS_TO_JUMP]
        return [Motion(*at, 0.0, 0.0, flight.facing) for at in places]
    track = [Motion(*flight.end, *along(STILL, flight.course, flight.speed), flight.facing)]
    handling = appraisal.handling(ship)
    for enemy in appraisal.nearest_enemies(ship.at, 1):
        while len(track) < TURNS_TO_JUMP:
            track.append(habits.run(handling, track[-1], Motion.of(enemy.fix())))
    return track


def _fire_along(appraisal: Appraisal, enemy: Ship, track: list[Motion]) -> float:
    """An enemy that has the upper hand gives chase. Any other has our warships to see to."""
    handling, guns = appraisal.handling(enemy), appraisal.guns[enemy.id]
    hunting = appraisal.odds < 1 and handling.thrust > 0
    foe = min(appraisal.friends, key=lambda s: _remoteness(appraisal, s, enemy), default=enemy)
    habit, mark = appraisal.forecasts[enemy.id].habit, Motion.of(foe.fix())
    motion, fire = Motion.of(enemy.fix()), 0.0
    for turn, prey in enumerate(track):
        chasing = hunting and turn > 0
        if chasing:
            motion = HUNT(handling, motion, track[turn - 1])
        else:
            motion, mark = habit(handling, motion, mark), mark.coasted()
        ends = (motion.x, motion.y), (prey.x, prey.y)
        if (gap := distance(*ends)) >= REACH or not (volley := guns.best[int(gap / STEP)]):
            continue
        if (chasing and gap <= FLUSHED_OUT) or not obstruction(appraisal.view, *ends):
            fire += volley
    return fire


def _remoteness(appraisal: Appraisal, friend: Ship, enemy: Ship) -> float:
    return (1 + distance(friend.at, enemy.at)) / (1 + appraisal.strength(friend))
