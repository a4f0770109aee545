"""What a move is worth in fire given and taken, this turn and next, wherever the enemy goes."""

from functools import cached_property, lru_cache
from math import sqrt
from typing import NamedTuple

from computer.battle.appraisal import Appraisal
from computer.battle.courses import onward
from computer.battle.cover import cover_in, masked
from computer.battle.forecast import Pose
from computer.battle.guns import REACH, STEP, Guns, Rows, arc_index, boxes
from rulebook.battle.engine.flight import Flight
from rulebook.battle.model.features import STILL
from rulebook.battle.model.geometry import CLOCK, Point, along, clock_to, distance, turned
from rulebook.battle.model.pieces import Ship

RIVALS = 5  # enemy ships weighed for each move
NEXT_TURN = 0.5  # what next turn's fire counts for, against this turn's


class Rival(NamedTuple):
    """An enemy in one pose, as it bears on one ship."""

    x: float
    y: float
    reach: float  # of its guns or the ship's, whichever is the longer
    bow: Point
    rows: Rows  # its guns
    best: tuple[float, ...]  # in whichever arc is strongest
    prize: float  # of a point of the ship's fire
    most: float  # that the ship's fire could be worth
    sting: float  # of a point of its own
    already: float  # the most that it could do to a friend whose move is settled


class Exchange:
    """For one ship, in damage weighted by the worth of whoever takes it.

    A fleet's moves are chosen one by one. A ship is charged only for fire that its settled friends
    would not draw anyway, and shares that cost with those that will follow it. So the flagship
    weighs a range as the whole line would, and no escort hangs back or runs ahead.

    Once the battle is no longer in doubt, only this turn and the enemy's likeliest move count.
    """

    def __init__(self, appraisal: Appraisal, ship: Ship, caution: float) -> None:
        self.appraisal, self.ship, self.caution = appraisal, ship, caution
        self.guns: Guns = appraisal.guns[ship.id]
        self.cover = cover_in(appraisal.view)
        followers = (each for each in appraisal.consorts(ship) if each.id not in appraisal.flights)
        own = self.guns.best[1] + 0.1  # so that a ship with no guns has some share
        self.share = own / (own + sum(appraisal.guns[each.id].best[1] for each in followers))
        self.most, self.thrust = self._whole(ship) / self.share, ship.thrust
        self.stride = ship.speed + ship.top_thrust
        forecasts, at = appraisal.forecasts, ship.coasted()
        gaps = [(distance(at, forecasts[e.id].at), e) for e in appraisal.enemies]
        reach = REACH + self.stride + ship.top_thrust
        near = [e for gap, e in sorted(gaps, key=lambda each: each[0])[:RIVALS] if gap < reach]
        self.now: list[list[Rival]] = [[] for _ in range(appraisal.guesses)]
        self.then: list[Rival] = []
        for enemy in near:
            poses = tuple(map(forecasts[enemy.id].pose, range(appraisal.guesses)))
            for rivals, rival in zip(self.now, self._rivals(enemy, poses, 1), strict=False):
                rivals.append(rival)
            if appraisal.in_doubt:
                self.then += self._rivals(enemy, (forecasts[enemy.id].later,), 2)
        self.focus = forecasts[near[0].id].later.at if near else at

    def worth(self, flight: Flight) -> float:
        (x, y), rolled, caution, total = flight.end, flight.rolled, self.caution, 0.0
        bow, rows = CLOCK[flight.facing], self.guns.rows(flight.may_fire_aft, rolled)
        for rivals in self.now if self.now[0] else ():
            total += self._balance(x, y, bow, rows, rivals, caution) / len(self.now)
        if not self.then:
            return total
        return total + NEXT_TURN * max(
            [
                self._balance(
                    x + dx, y + dy, CLOCK[facing], self.guns.rows(aft, rolled), self.then, caution
                )
                for (dx, dy), facing, aft in self._sequels(flight)
            ]
        )

    def toll(self, at: Point, facing: int) -> float:
        """What it would cost to be at a place where it takes more fire than it gives."""
        bow, rows = CLOCK[facing], self.guns.rows(False, self.ship.rolled)
        net = sum(self._balance(*at, bow, rows, rivals, 1) for rivals in self.now) / len(self.now)
        return self.caution * max(0, -net)

    def _rivals(self, enemy: Ship, poses: tuple[Pose, ...], turns: int) -> list[Rival]:
        """The enemy in each pose, unless no move could bring any of them within range."""
        appraisal, ship, guns = self.appraisal, self.ship, self.appraisal.guns[enemy.id]
        reach = max(self.guns.reach, guns.reach)
        furthest = reach + turns * self.stride + (turns - 1) * self.thrust
        if all(distance(ship.at, pose.at) > furthest for pose in poses):
            return []
        stakes = appraisal.bite(ship, enemy), self._whole(enemy), appraisal.bite(enemy, ship)
        rivals = {
            pose: Rival(
                *pose.at,
                reach,
                CLOCK[pose.facing],
                rows := guns.rows(pose.may_fire_aft, enemy.rolled),
                guns.best,
                *stakes,
                self._drawn_already(enemy, pose, rows, turns),
            )
            for pose in dict.fromkeys(poses)
        }
        return [rivals[pose] for pose in poses]

    def _whole(self, ship: Ship) -> float:
        return boxes(ship) * self.appraisal.worths[ship.id]

    def _drawn_already(self, enemy: Ship, pose: Pose, rows: Rows, turns: int) -> float:
        best, bow = 0.0, CLOCK[pose.facing]
        for friend, at in self._ahead[turns]:
            x, y = at[0] - pose.at[0], at[1] - pose.at[1]
            if (length := sqrt(x * x + y * y)) < REACH:
                fire = rows[arc_index(bow, x, y, length)][int(length / STEP)]
                best = max(best, fire and fire * self.appraisal.bite(enemy, friend))
        return best

    @cached_property
    def _ahead(self) -> dict[int, list[tuple[Ship, Point]]]:
        """Where each friend whose move is settled will be after one turn, and after two."""
        appraisal = self.appraisal
        friends = [each for each in appraisal.consorts(self.ship) if each.id in appraisal.flights]
        return {
            turns: [(each, appraisal.position_after(each, turns)) for each in friends]
            for turns in (1, 2)
        }

    def _balance(
        self,
        own_x: float,
        own_y: float,
        bow: Point,
        rows: Rows,
        rivals: list[Rival],
        caution: float,
    ) -> float:
        """It fires at its best target, and at the next with what that one does not need."""
        best = best_most = second = drawn = added = 0.0
        our_best = self.guns.best
        for x, y, reach, their_bow, their_rows, their_best, prize, most, sting, already in rivals:
            x, y = x - own_x, y - own_y
            if (length := sqrt(x * x + y * y)) >= reach:
                continue
            if self.cover and masked(self.cover, (own_x, own_y), (own_x + x, own_y + y)):
                continue
            # Arcs are worked out only where they could matter, since this is the innermost loop.
            band = int(length / STEP)
            if our_best[band] * prize > second:
                if (ours := rows[arc_index(bow, x, y, length)][band] * prize) > best:
                    best, best_most, second = ours, most, best
                elif ours > second:
                    second = ours
            if their_best[band] * sting > already:
                theirs = their_rows[arc_index(their_bow, -x, -y, length)][band] * sting
                if theirs > already:
                    drawn, added = drawn + theirs, added + theirs - already
        if best > best_most:
            best = best_most + second * (1 - best_most / best)
        if drawn > self.most:
            added *= self.most / drawn
        return best - caution * self.share * added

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
