"""Where an enemy ship is likely to go, judged by the habits that best explain its track."""

from collections.abc import Sequence
from math import prod, sqrt
from typing import NamedTuple

from computer.battle import habits
from computer.battle.habits import Habit, likelihoods, moves_by
from computer.battle.motion import Handling, Motion
from rulebook.battle.model.geometry import CLOCK, Point, along, clock_to, distance, turned
from rulebook.battle.model.pieces import Fix, Ship

PRIORS: dict[Habit, float] = {
    habits.charge: 0.38,
    habits.closing_to(10): 0.14,
    habits.stop: 0.15,
    habits.closing_to(22): 0.08,
    habits.advance: 0.1,
    habits.coast: 0.07,
    habits.keep_the_range: 0.05,
    habits.run: 0.03,
}
"""The chance of each habit in a captain who has not yet been seen to move."""

HABITS = tuple(PRIORS)
FLEET_EVIDENCE = 2  # the ships' worth of evidence that a whole fleet gives about each of them
SURE = 1  # MU of doubt, under which one guess will do
SCATTER = 0.7  # of the doubt, at which guesses lie from the expected place


class Pose(NamedTuple):
    at: Point
    facing: int
    may_fire_aft: bool


class Forecast(NamedTuple):
    at: Point  # where it is expected after this turn's move
    poses: tuple[Pose, ...]  # equally likely guesses, which lie about that point
    later: Pose  # a turn after
    habit: Habit  # the likeliest

    def pose(self, guess: int) -> Pose:
        return self.poses[guess % len(self.poses)]

    def chance_within(self, radius: float, point: Point) -> float:
        return sum(distance(pose.at, point) <= radius for pose in self.poses) / len(self.poses)


def certain(ship: Ship) -> Forecast:
    """Of a ship that can be counted on to coast."""
    pose = Pose(ship.coasted(), ship.facing, True)
    return Forecast(pose.at, (pose,), pose._replace(at=ship.coasted(2)), habits.coast)


class Record(NamedTuple):
    """A ship's fixes, and those of its nearest foe at the same times, the present ones first."""

    at: Point
    ship: Handling
    fixes: Sequence[Fix]
    foes: Sequence[Fix]


def forecasts(records: Sequence[Record]) -> list[Forecast]:
    """Of the ships of one commander, so that what each has done says something of the others."""
    fits = [likelihoods(HABITS, each.ship, each.fixes, each.foes) for each in records]
    priors = [
        prior * prod(of_habit) ** (FLEET_EVIDENCE / max(1, len(fits)))
        for prior, *of_habit in zip(PRIORS.values(), *fits, strict=True)
    ]
    return [_forecast(record, fit, priors) for record, fit in zip(records, fits, strict=True)]


def _forecast(record: Record, fits: list[float], priors: list[float]) -> Forecast:
    """The doubt is how far the likely habits differ now, and how far the best was wrong before."""
    at, ship, fixes, foes = record
    weights = [fit * prior for fit, prior in zip(fits, priors, strict=True)]
    total, likeliest = sum(weights), weights.index(max(weights))
    moves = moves_by(HABITS, ship, fixes[0], foes[0])
    weighted = [(weight / total, move) for weight, move in zip(weights, moves, strict=True)]
    x, y, vx, vy = (sum([chance * move[i] for chance, move in weighted]) for i in range(4))
    spread = sum([chance * ((move.x - x) ** 2 + (move.y - y) ** 2) for chance, move in weighted])
    wrong = min((1 / fits[likeliest] - 1) / sum(habits.RECENCY), ship.thrust**2)
    doubt, move = sqrt(spread + wrong), moves[likeliest]
    if doubt >= SURE:
        move = move._replace(x=x, y=y, vx=vx, vy=vy)
    later = HABITS[likeliest](ship, move, Motion.of(foes[0]).coasted())

    def pose(motion: Motion) -> Pose:
        # Fixes are rounded, and a gun's range is not.
        place = motion.x + at[0] - fixes[0].at[0], motion.y + at[1] - fixes[0].at[1]
        return Pose(place, motion.facing, motion.may_fire_aft)

    expected = pose(move)
    poses = (expected,) if doubt < SURE else _about(expected, SCATTER * doubt, foes[0].at)
    stuck = not (ship.thrust or move.speed)  # whatever it would like to do
    return Forecast(expected.at, poses, pose(later), habits.stop if stuck else HABITS[likeliest])


def _about(pose: Pose, radius: float, foe: Point) -> tuple[Pose, ...]:
    """Three guesses in a ring, the first of them towards the foe."""
    onset = clock_to(pose.at, foe)
    ways = (CLOCK[turned(onset, points)] for points in (0, 4, 8))
    return tuple(pose._replace(at=along(pose.at, way, radius)) for way in ways)
