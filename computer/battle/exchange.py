"""What a move is worth in fire given and taken, this turn and next, wherever the enemy goes."""

from math import sqrt
from typing import NamedTuple

from computer.battle.appraisal import Appraisal
from computer.battle.forecast import CHANCES, Pose, pose_after
from computer.battle.guns import REACH, STEP, Guns, boxes
from rulebook.battle.engine.flight import Flight
from rulebook.battle.model.geometry import CLOCK, Point, along, clock_to, distance, turned
from rulebook.battle.model.pieces import Ship

RIVALS = 7  # enemy ships weighed for each move
NEXT_TURN = 0.9  # what next turn's fire counts for, against this turn's
_COS30 = CLOCK[1][1]


class Rival(NamedTuple):
    """An enemy in one pose, as it bears on one ship."""

    x: float
    y: float
    reach: float  # of its guns or the ship's, whichever is the longer
    bow: Point
    rows: tuple[tuple[float, ...], ...]  # its guns
    prize: float  # of a point of the ship's fire
    most: float  # that the ship's fire could be worth
    sting: float  # of a point of its own
    decoys: float  # the summed squares of what it could do to the ship's friends instead


def _row(bow: Point, x: float, y: float, length: float) -> int:
    """The place in `ARCS` of the arc that an offset lies in. This is the innermost loop."""
    ahead = x * bow[0] + y * bow[1]
    if ahead >= _COS30 * length:
        return 0
    if ahead < -_COS30 * length:
        return 3
    if x * bow[1] > y * bow[0]:
        return 1 if ahead >= 0 else 2
    return 5 if ahead >= 0 else 4


class Exchange:
    """For one ship, in damage weighted by the worth of whoever takes it."""

    def __init__(self, appraisal: Appraisal, ship: Ship, caution: float) -> None:
        self.appraisal, self.ship, self.caution = appraisal, ship, caution
        self.guns: Guns = appraisal.guns[ship.id]
        self.most, self.thrust = self._whole(ship), ship.thrust
        reach = REACH + ship.speed + 2 * ship.top_thrust
        forecasts, at = appraisal.forecasts, ship.coasted()
        gaps = [(distance(at, forecasts[e.id].at), e) for e in appraisal.enemies]
        near = [e for gap, e in sorted(gaps, key=lambda each: each[0])[:RIVALS] if gap < reach]
        self.now: list[list[Rival]] = [[] for _ in CHANCES]
        self.then: list[Rival] = []
        for enemy in near:
            poses, later = forecasts[enemy.id]
            decoys = self._decoys(enemy, poses[0], 1)
            for rivals, pose in zip(self.now, poses, strict=True):
                rivals.append(self._rival(enemy, pose, decoys))
            self.then.append(self._rival(enemy, later, self._decoys(enemy, later, 2)))
        self.focus = forecasts[near[0].id].later.at if near else None

    def worth(self, flight: Flight) -> float:
        if self.focus is None:
            return 0
        pose, rolled = pose_after(flight), flight.rolled
        now = sum(
            chance * self._balance(pose, rolled, rivals)
            for chance, rivals in zip(CHANCES, self.now, strict=True)
        )
        sequels = self._sequels(flight, self.focus)
        return now + NEXT_TURN * max(self._balance(each, rolled, self.then) for each in sequels)

    def _rival(self, enemy: Ship, pose: Pose, decoys: float) -> Rival:
        appraisal, ship = self.appraisal, self.ship
        return Rival(
            *pose.at,
            max(self.guns.reach, appraisal.guns[enemy.id].reach),
            CLOCK[pose.facing],
            appraisal.guns[enemy.id].rows(pose.may_fire_aft, enemy.rolled),
            appraisal.bite(ship, enemy),
            self._whole(enemy),
            appraisal.bite(enemy, ship),
            decoys,
        )

    def _whole(self, ship: Ship) -> float:
        return boxes(ship) * self.appraisal.worths[ship.id]

    def _decoys(self, enemy: Ship, pose: Pose, turns: int) -> float:
        appraisal, total = self.appraisal, 0.0
        rows, bow = appraisal.guns[enemy.id].rows(False, enemy.rolled), CLOCK[pose.facing]
        for friend in appraisal.consorts(self.ship):
            at = appraisal.position_after(friend, turns)
            x, y = at[0] - pose.at[0], at[1] - pose.at[1]
            if (length := sqrt(x * x + y * y)) < REACH:
                fire = rows[_row(bow, x, y, length)][int(length / STEP)]
                total += (fire * appraisal.bite(enemy, friend)) ** 2
        return total

    def _balance(self, pose: Pose, rolled: bool, rivals: list[Rival]) -> float:
        """It fires at its best target. Each enemy shares its fire by how good a target each is."""
        (own_x, own_y), bow = pose.at, CLOCK[pose.facing]
        rows, given, taken = self.guns.rows(pose.may_fire_aft, rolled), 0.0, 0.0
        for at_x, at_y, reach, their_bow, their_rows, prize, most, sting, decoys in rivals:
            x, y = at_x - own_x, at_y - own_y
            if (length := sqrt(x * x + y * y)) >= reach:
                continue
            band = int(length / STEP)
            if (ours := rows[_row(bow, x, y, length)][band] * prize) > given:
                given = max(given, min(ours, most))
            if theirs := their_rows[_row(their_bow, -x, -y, length)][band] * sting:
                taken += theirs * theirs * theirs / (theirs * theirs + decoys)
        return given - self.caution * min(taken, self.most)

    def _sequels(self, flight: Flight, focus: Point) -> list[Pose]:
        """A few of the moves that could follow, worked out roughly."""
        ship, at, speed, facing = self.ship, flight.end, flight.speed, flight.facing
        thrust, aft = self.thrust, ship.faceless
        poses = [Pose(along(at, flight.course, speed), facing, True)]
        if ship.movement == "vector" or (ship.pivots_freely and not speed):
            poses.append(Pose(poses[0].at, clock_to(poses[0].at, focus), True))
        if ship.movement == "vector" or not thrust:
            return poses
        for pace in (max(0, speed - thrust), speed + thrust):
            poses.append(Pose(along(at, flight.course, pace), facing, aft))
        most = min(4, thrust if ship.advanced_drive or aft else max(1, thrust // 2))
        half = max(0, speed - max(0, thrust - most)) / 2
        for points in (most, -most):
            first, second = turned(facing, int(points / 2)), turned(facing, points)
            end = along(along(at, CLOCK[first], half), CLOCK[second], half)
            poses.append(Pose(end, second, aft or 2 * half == speed))
        return poses
