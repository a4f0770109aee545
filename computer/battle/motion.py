"""How a ship or a fleet would move for a given aim, worked out directly and not by search.

It is near enough to B9-B20 to forecast an enemy and to try out a plan. No order comes from it.
"""

from math import sqrt
from typing import NamedTuple

from rulebook.battle.model.geometry import CLOCK
from rulebook.battle.model.pieces import Fix, Ship

_TAN15, _TAN75 = 0.2679491924311227, 3.732050807568877


class Motion(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float
    facing: int
    may_fire_aft: bool = True

    @classmethod
    def of(cls, fix: Fix) -> "Motion":
        return cls(*fix.at, *fix.velocity, fix.facing)

    @property
    def speed(self) -> float:
        return sqrt(self.vx * self.vx + self.vy * self.vy)

    def coasted(self) -> "Motion":
        x, y, vx, vy, facing, _ = self
        return Motion(x + vx, y + vy, vx, vy, facing)


class Handling(NamedTuple):
    """All that decides how a ship can move, and how it would want to stand to its enemy."""

    thrust: int
    braking: int  # that it can count on
    most_turn: int  # in points
    movement: str
    advanced: bool
    thrusters: bool  # which rotate it once a turn for nothing (B18)
    pivots: bool
    reach: int  # of its guns
    broadside: int  # the points from its bow to its strongest arc

    @classmethod
    def of(cls, ship: Ship, thrust: int, reach: int, broadside: int) -> "Handling":
        advanced = ship.advanced_drive or ship.faceless
        most = max(thrust // 2, min(1, thrust))
        most = 2 * thrust if ship.faceless else thrust if advanced else most
        braking = thrust
        if ship.movement == "vector":
            # It spends thrust on turning its drive forward, and its guns back again.
            braking = max(min(1, thrust), thrust - (1 if advanced else 2))
        if ship.bought_thrust:
            # Its thrust is paid for in gunfire (A22), so it brakes early and gently.
            braking = (braking + 1) // 2
        drive = ship.movement, advanced, ship.has_thrusters, ship.pivots_freely
        return cls(thrust, braking, most, *drive, reach, broadside)


def hour_of(x: float, y: float) -> int:
    """As `nearest_clock`, without trying every hour. This is an inner loop."""
    across, ahead = abs(x), abs(y)
    if across < ahead:
        hour = 0 if across <= _TAN15 * ahead else 1
    else:
        hour = 3 if across > _TAN75 * ahead else 2
    if y < 0:
        hour = 6 - hour
    return (12 - hour if x < 0 else hour) or 12


def steered(ship: Handling, now: Motion, wanted_x: float, wanted_y: float, foe: Motion) -> Motion:
    """One move towards a wanted velocity. A ship that is free to brings its guns to bear."""
    bearing = hour_of(foe.x + foe.vx - now.x, foe.y + foe.vy - now.y) - ship.broadside
    if ship.movement == "vector":
        return _burnt(ship, now, wanted_x - now.vx, wanted_y - now.vy, (bearing - 1) % 12 + 1)
    x, y, vx, vy, facing, _ = now
    thrust, most = ship.thrust, ship.most_turn
    speed = int(sqrt(vx * vx + vy * vy) + 0.5)
    pace = int(sqrt(wanted_x * wanted_x + wanted_y * wanted_y) + 0.5)
    off = ((hour_of(wanted_x, wanted_y) if pace else bearing) - facing + 5) % 12 - 5
    if ship.pivots and not speed and (not pace or abs(off) > most):
        return Motion(x, y, 0.0, 0.0, (facing + off - 1) % 12 + 1)
    if not pace or (ship.pivots and abs(off) > 2 * most and speed <= 2 * thrust):
        # To stop and pivot is then the quickest way round.
        pace, most = 0, min(most, max(0, thrust - speed))
    points = max(-most, min(most, off))
    spare = _spare(ship, points)
    change = max(-spare, min(spare, (pace if abs(off - points) < 3 else 0) - speed))
    return _flown(ship, now, points, speed + change, change)


def turns_towards(ship: Handling, now: Motion, wanted_x: float, wanted_y: float) -> list[Motion]:
    """Each turn from none to just past a wanted velocity's, at the speed that comes nearest it."""
    speed, off = int(now.speed + 0.5), (hour_of(wanted_x, wanted_y) - now.facing + 5) % 12 - 5
    most, moves = ship.most_turn, []
    for points in range(max(-most, min(0, off - 1)), min(most, max(0, off + 1)) + 1):
        x, y = CLOCK[(now.facing + points - 1) % 12 + 1]
        spare = _spare(ship, points)
        change = max(-spare, -speed, min(spare, round(wanted_x * x + wanted_y * y) - speed))
        moves.append(_flown(ship, now, points, speed + change, change))
    return moves


def _spare(ship: Handling, points: int) -> int:
    """The thrust that a turn leaves for a change of speed."""
    return ship.thrust - ((abs(points) + 1) // 2 if ship.movement == "saucer" else abs(points))


def _flown(ship: Handling, now: Motion, points: int, speed: int, change: int) -> Motion:
    saucer = ship.movement == "saucer"
    first = CLOCK[(now.facing + (points if saucer else int(points / 2)) - 1) % 12 + 1]
    facing = (now.facing + points - 1) % 12 + 1
    vx, vy = CLOCK[facing][0] * speed, CLOCK[facing][1] * speed
    x, y = now.x + (first[0] * speed + vx) / 2, now.y + (first[1] * speed + vy) / 2
    return Motion(x, y, vx, vy, facing, saucer or not change)


def _burnt(ship: Handling, now: Motion, lack_x: float, lack_y: float, bearing: int) -> Motion:
    x, y, vx, vy, facing, _ = now
    lack, hour = sqrt(lack_x * lack_x + lack_y * lack_y), hour_of(lack_x, lack_y)
    if lack < 0.75 or not ship.thrust:
        return Motion(x + vx, y + vy, vx, vy, bearing if ship.thrust else facing)
    turns_back = ship.advanced or (ship.thrust > 2 and not ship.thrusters)
    rotations = (hour != facing and not ship.advanced) + (turns_back and hour != bearing)
    burn = min(int(lack + 0.5), ship.thrust - (0 if ship.thrusters else rotations))
    vx, vy = vx + CLOCK[hour][0] * burn, vy + CLOCK[hour][1] * burn
    return Motion(x + vx, y + vy, vx, vy, bearing if turns_back else hour, not burn)
