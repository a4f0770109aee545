"""What a move is worth in fire given and taken, this turn and next, wherever the enemy goes."""

from functools import cached_property, lru_cache
from math import sqrt
from typing import NamedTuple

from computer.battle.appraisal import Appraisal
from computer.battle.courses import onward
from computer.battle.forecast import CHANCES, Pose
from computer.battle.guns import REACH, STEP, Guns, Rows, boxes
from rulebook.battle.engine.flight import Flight
from rulebook.battle.model.features import STILL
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
    rows: Rows  # its guns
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
    """For one ship, in damage weighted by the worth of whoever takes it.

    Once the battle is no longer in doubt, only this turn and the enemy's likeliest move count.
    """

    def __init__(self, appraisal: Appraisal, ship: Ship, caution: float) -> None:
        self.appraisal, self.ship, self.caution = appraisal, ship, caution
        self.guns: Guns = appraisal.guns[ship.id]
        self.most, self.thrust = self._whole(ship), ship.thrust
        self.stride = ship.speed + ship.top_thrust
        forecasts, at = appraisal.forecasts, ship.coasted()
        gaps = [(distance(at, forecasts[e.id].at), e) for e in appraisal.enemies]
        reach = REACH + self.stride + ship.top_thrust
        near = [e for gap, e in sorted(gaps, key=lambda each: each[0])[:RIVALS] if gap < reach]
        chances = CHANCES if appraisal.in_doubt else (1.0,)
        now: list[list[Rival]] = [[] for _ in chances]
        self.then: list[Rival] = []
        for enemy in near:
            poses, later = forecasts[enemy.id]
            for rivals, rival in zip(now, self._rivals(enemy, poses[: len(now)], 1), strict=False):
                rivals.append(rival)
            if appraisal.in_doubt:
                self.then += self._rivals(enemy, (later,), 2)
        self.now = [(chance, rivals) for chance, rivals in zip(chances, now, strict=True) if rivals]
        self.focus = forecasts[near[0].id].later.at if near else at

    def worth(self, flight: Flight) -> float:
        (x, y), rolled, total = flight.end, flight.rolled, 0.0
        bow, rows = CLOCK[flight.facing], self.guns.rows(flight.may_fire_aft, rolled)
        for chance, rivals in self.now:
            total += chance * self._balance(x, y, bow, rows, rivals)
        if not self.then:
            return total
        return total + NEXT_TURN * max(
            [
                self._balance(x + dx, y + dy, CLOCK[facing], self.guns.rows(aft, rolled), self.then)
                for (dx, dy), facing, aft in self._sequels(flight)
            ]
        )

    def _rivals(self, enemy: Ship, poses: tuple[Pose, ...], turns: int) -> list[Rival]:
        """The enemy in each pose, unless no move could bring any of them within range."""
        appraisal, ship, guns = self.appraisal, self.ship, self.appraisal.guns[enemy.id]
        reach = max(self.guns.reach, guns.reach)
        furthest = reach + turns * self.stride + (turns - 1) * self.thrust
        if all(distance(ship.at, pose.at) > furthest for pose in poses):
            return []
        prize, sting = appraisal.bite(ship, enemy), appraisal.bite(enemy, ship)
        stakes = prize, self._whole(enemy), sting, self._decoys(enemy, poses[0], turns)
        return [
            Rival(*at, reach, CLOCK[facing], guns.rows(may_fire_aft, enemy.rolled), *stakes)
            for at, facing, may_fire_aft in poses
        ]

    def _whole(self, ship: Ship) -> float:
        return boxes(ship) * self.appraisal.worths[ship.id]

    def _decoys(self, enemy: Ship, pose: Pose, turns: int) -> float:
        appraisal, guns, total = self.appraisal, self.appraisal.guns[enemy.id], 0.0
        rows, bow = guns.rows(False, enemy.rolled), CLOCK[pose.facing]
        for friend, at in self._consorts[turns]:
            x, y = at[0] - pose.at[0], at[1] - pose.at[1]
            if (length := sqrt(x * x + y * y)) < guns.reach:
                fire = rows[_row(bow, x, y, length)][int(length / STEP)]
                total += (fire * appraisal.bite(enemy, friend)) ** 2
        return total

    @cached_property
    def _consorts(self) -> dict[int, list[tuple[Ship, Point]]]:
        """Where each will be after one turn, and after two."""
        friends, after = self.appraisal.consorts(self.ship), self.appraisal.position_after
        return {turns: [(each, after(each, turns)) for each in friends] for turns in (1, 2)}

    def _balance(
        self, own_x: float, own_y: float, bow: Point, rows: Rows, rivals: list[Rival]
    ) -> float:
        """It fires at its best target. Each enemy shares its fire by how good a target each is."""
        given = taken = 0.0
        for at_x, at_y, reach, their_bow, their_rows, prize, most, sting, decoys in rivals:
            x, y = at_x - own_x, at_y - own_y
            if (length := sqrt(x * x + y * y)) >= reach:
                continue
            band = int(length / STEP)
            if (ours := rows[_row(bow, x, y, length)][band] * prize) > given:
                given = ours if ours < most else max(given, most)
            if theirs := their_rows[_row(their_bow, -x, -y, length)][band] * sting:
                taken += theirs * theirs * theirs / (theirs * theirs + decoys)
        return given - self.caution * (taken if taken < self.most else self.most)

    def _sequels(self, flight: Flight) -> tuple[Pose, ...]:
        """A few of the moves that could follow, worked out roughly, from where the flight ends."""
        ship, thrust, aft = self.ship, self.thrust, self.ship.faceless
        poses: tuple[Pose, ...]
        if ship.movement == "vector" or not thrust:
            poses = (Pose(along(STILL, flight.course, flight.speed), flight.facing, True),)
        else:
            most = min(4, thrust if ship.advanced_drive or aft else max(1, thrust // 2))
            poses = _steered(flight.facing, flight.speed, thrust, most, aft)
        if ship.movement == "vector" or (ship.pivots_freely and not flight.speed):
            poses += (Pose(poses[0].at, clock_to(onward(flight), self.focus), True),)
        return poses


@lru_cache(maxsize=4096)
def _steered(facing: int, speed: int, thrust: int, most: int, aft: bool) -> tuple[Pose, ...]:
    """Holding on, braking, speeding up, and turning by the `most` each way."""
    poses = [Pose(along(STILL, CLOCK[facing], speed), facing, True)]
    for pace in (max(0, speed - thrust), speed + thrust):
        poses.append(Pose(along(STILL, CLOCK[facing], pace), facing, aft))
    half = max(0, speed - max(0, thrust - most)) / 2
    for points in (most, -most):
        first, second = turned(facing, int(points / 2)), turned(facing, points)
        end = along(along(STILL, CLOCK[first], half), CLOCK[second], half)
        poses.append(Pose(end, second, aft or 2 * half == speed))
    return tuple(poses)
