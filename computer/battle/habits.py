"""Simple ways of steering. One explains what an enemy has done, and one is the fleet's plan."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from math import hypot, sqrt

from computer.battle.motion import Handling, Motion, steered, turns_towards
from rulebook.battle.model.geometry import CLOCK
from rulebook.battle.model.pieces import Fix

Habit = Callable[[Handling, Motion, Motion], Motion]
"""Gives a ship's next move from its handling, its motion and its nearest foe's."""

CRUISING_SPEED = 10  # or twice its thrust, which leaves any ship able to turn and stop
MARGIN = 3  # within its guns' reach, at which a ship that keeps the range stays
ASTERN = 8  # MU behind its foe, where few guns bear
RECENCY = (0.8, 0.4, 0.2)  # what a wrong guess at each earlier move counts for


def stop(ship: Handling, now: Motion, foe: Motion) -> Motion:
    return steered(ship, now, 0.0, 0.0, foe)


def coast(ship: Handling, now: Motion, foe: Motion) -> Motion:
    return now.coasted()


def advance(ship: Handling, now: Motion, foe: Motion) -> Motion:
    """Towards the foe, at its present speed."""
    return _heading(ship, now, foe, now.speed)


def charge(ship: Handling, now: Motion, foe: Motion) -> Motion:
    """To be on top of the foe in two moves, at whatever speed that takes."""
    x, y = foe.x + 2 * foe.vx - now.x, foe.y + 2 * foe.vy - now.y
    if ship.movement == "vector":
        return _heading(ship, now, foe, sqrt(x * x + y * y) / 2)

    def miss(move: Motion) -> float:
        far_x, far_y, bow = x + now.x - move.x, y + now.y - move.y, CLOCK[move.facing]
        ahead = (bow[0] * far_x + bow[1] * far_y) / (hypot(far_x, far_y) or 1)
        soon = hypot(far_x - foe.vx, far_y - foe.vy)
        return soon + 0.7 * hypot(far_x - move.vx, far_y - move.vy) - 2 * ahead

    return min(turns_towards(ship, now, x / 2, y / 2), key=miss)


def run(ship: Handling, now: Motion, foe: Motion) -> Motion:
    return _heading(ship, now, foe, -now.speed - ship.thrust)


def get_astern(ship: Handling, now: Motion, foe: Motion) -> Motion:
    x, y = CLOCK[foe.facing]
    return _placing(-ASTERN * x, -ASTERN * y, ship, now, foe)


def keep_the_range(ship: Handling, now: Motion, foe: Motion) -> Motion:
    return _ranging(max(12, ship.reach) - MARGIN, True, ship, now, foe)


@cache
def closing_to(gap: float) -> Habit:
    """It brakes so as to arrive at that range with the foe's speed, and never gives ground."""
    return partial(_ranging, gap, False)


@lru_cache(maxsize=256)
def holding_at(gap: float) -> Habit:
    """The same, but it backs away from a foe that comes nearer."""
    return partial(_ranging, gap, True)


def making_for(x: float, y: float) -> Habit:
    """It takes up a place at that offset from the foe, and keeps it."""
    return partial(_placing, x, y)


def _ranging(gap: float, gives_ground: bool, ship: Handling, now: Motion, foe: Motion) -> Motion:
    x, y = foe.x - now.x, foe.y - now.y
    length = sqrt(x * x + y * y) or 1.0
    receding, approach = (foe.vx * x + foe.vy * y) / length, approach_speed(ship, abs(length - gap))
    pace = receding + (approach if length > gap else -approach)
    pace = min(pace, _cruising(ship) + max(0.0, receding))
    return _heading(ship, now, foe, pace if gives_ground else max(0.0, pace))


def _placing(x: float, y: float, ship: Handling, now: Motion, foe: Motion) -> Motion:
    x, y = foe.x + x - now.x, foe.y + y - now.y
    length = sqrt(x * x + y * y) or 1.0
    scale = min(approach_speed(ship, length), _cruising(ship)) / length if length > 1 else 0
    return steered(ship, now, foe.vx + x * scale, foe.vy + y * scale, foe)


def approach_speed(ship: Handling, length: float) -> float:
    """The most speed that braking turn by turn can shed within that distance."""
    braking = ship.braking
    return min(length, sqrt(2 * braking * length + braking * braking / 4) - braking / 2)


def _cruising(ship: Handling) -> int:
    """A vector ship with little thrust to spare must go slower, or it would never stop."""
    speed = max(CRUISING_SPEED, 2 * ship.thrust)
    return min(speed, 4 + 4 * ship.braking) if ship.movement == "vector" else speed


def _heading(ship: Handling, now: Motion, foe: Motion, pace: float) -> Motion:
    """At where the foe will be, or away from where it is if the pace is negative."""
    x, y = foe.x - now.x, foe.y - now.y
    if pace > 0:
        x, y = x + foe.vx, y + foe.vy
    scale = pace / (sqrt(x * x + y * y) or 1.0)
    return steered(ship, now, x * scale, y * scale, foe)


@lru_cache(maxsize=4096)
def moves_by(habits: tuple[Habit, ...], ship: Handling, now: Fix, foe: Fix) -> list[Motion]:
    """Kept, since this turn's guesses are what the next few turns judge the habits by."""
    motions = Motion.of(now), Motion.of(foe)
    return [habit(ship, *motions) for habit in habits]


def likelihoods(
    habits: tuple[Habit, ...], ship: Handling, fixes: Sequence[Fix], foes: Sequence[Fix]
) -> list[float]:
    """How well each habit explains the moves between these fixes, which are latest first."""
    fits = [1.0] * len(habits)
    for after, before, foe, weight in zip(fixes, fixes[1:], foes[1:], RECENCY, strict=False):
        (vx, vy), facing = after.velocity, after.facing
        for index, guess in enumerate(moves_by(habits, ship, before, foe)):
            points = (guess.facing - facing + 5) % 12 - 5
            error = (guess.vx - vx) ** 2 + (guess.vy - vy) ** 2 + points * points
            fits[index] /= 1 + weight * error
    return fits
