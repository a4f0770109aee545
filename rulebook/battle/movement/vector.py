"""Vector movement (B17-B20): a ship drifts, and its burns are added to the drift."""

import re
from functools import cache
from math import floor

from rulebook.battle.engine.flight import MODES, ROLL, Flight, Mode, require_thrust
from rulebook.battle.model.geometry import (
    CLOCK,
    TOLERANCE,
    Leg,
    along,
    direction_to,
    distance,
    points_between,
    turned,
)
from rulebook.battle.model.pieces import Ship
from rulebook.orders.battle import HOLD
from rulebook.orders.names import Refusal

PUSHES = {"PP": -3, "PS": 3, "PR": 6}
ROTATIONS = {"TP": -1, "TS": 1}
_EVERY_ROTATION = (0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, 6)

Manoeuvre = tuple[str, int, int | None]
"""A step of a plot: its letters, its amount, and the hour that an advanced drive burns towards."""


def _read_step(ship: Ship, step: str) -> Manoeuvre:
    found = re.fullmatch(r"(MD|TP|TS|PP|PS|PR)([0-9]+)(?:@([0-9]+))?", step)
    if not found:
        raise Refusal(f"{step} is not a vector move: use MD, TP, TS, PP, PS and PR, as TP3 MD5")
    verb, amount, bearing = found[1], int(found[2]), int(found[3]) if found[3] else None
    if verb in PUSHES and amount != 1 and not ship.has_thrusters:
        raise Refusal(f"{step} is not possible: a push is exactly 1 MU")
    if bearing is not None and not (verb == "MD" and ship.advanced_drive and bearing in CLOCK):
        raise Refusal(f"{step} is not possible: only an advanced drive burns towards 1 to 12")
    return verb, amount, bearing


def thrusters_of(ship: Ship) -> int:
    """Half the drive's rating, though thrust 1 still has a point, as it may turn one (B11)."""
    return max(ship.top_thrust // 2, min(1, ship.top_thrust))


def _pooled_thrust(plot: str, steps: list[Manoeuvre], rolls: int) -> int:
    """Fleet Book 2: one pool pays for everything."""
    verbs = [verb for verb, amount, _ in steps if amount]
    if any(verbs.count(push) > 1 for push in PUSHES):
        raise Refusal(f"{plot} pushes twice the same way; each push may be used once a turn")
    return rolls + sum(1 if verb in ROTATIONS else amount for verb, amount, _ in steps)


def _split_thrust(ship: Ship, plot: str, steps: list[Manoeuvre], rolls: int) -> int:
    """Fleet Book 1: the least rating whose main drive and thrusters can each do their part."""
    rotations = sum(verb in ROTATIONS for verb, _, _ in steps)
    pushes = [amount for verb, amount, _ in steps if verb in PUSHES]
    if rotations > 1 or len(pushes) > 1:
        raise Refusal(f"{plot} is too much for thrusters, which make one rotation and one push")
    points = rolls + rotations + sum(pushes)
    if points > thrusters_of(ship):
        raise Refusal(f"{plot} needs thrusters of {points}; {ship.name} has {thrusters_of(ship)}")
    burn = sum(amount for verb, amount, _ in steps if verb == "MD")
    return max(burn, 2 * points if points > 1 else points)


@cache
def _write_plot(before: int, burn: int, after: int = 0) -> str:
    rotations = [f"T{'S' if n > 0 else 'P'}{abs(n)}" if n else "" for n in (before, after)]
    steps = (rotations[0], f"MD{burn}" if burn else "", rotations[1])
    return " ".join(filter(None, steps)) or HOLD


def _affordable(ship: Ship, burn: int, rotations: int) -> bool:
    if ship.has_thrusters:
        return rotations <= min(1, thrusters_of(ship))
    return burn + rotations <= ship.top_thrust


class Vector(Mode):
    homing_radius = 3

    def fly(self, ship: Ship, plot: str) -> Flight:
        words = [word for word in plot.split() if word != HOLD]
        steps = [_read_step(ship, word) for word in words if word != ROLL]
        verbs = [verb for verb, amount, _ in steps if amount]
        if ship.has_thrusters:
            cost = _split_thrust(ship, plot, steps, words.count(ROLL))
        else:
            cost = _pooled_thrust(plot, steps, words.count(ROLL))
        require_thrust(ship, plot, cost)
        end, facing = ship.coasted(), ship.facing
        for verb, amount, bearing in steps:
            if verb in ROTATIONS:
                facing = turned(facing, ROTATIONS[verb] * amount)
            else:
                end = along(end, CLOCK[bearing or turned(facing, PUSHES.get(verb, 0))], amount)
        flown = distance(ship.at, end)
        return Flight(
            plot=plot,
            legs=(Leg(ship.at, end, facing),),
            end=end,
            facing=facing,
            course=direction_to(ship.at, end) if flown > TOLERANCE else ship.course,
            speed=floor(flown + 0.5 + TOLERANCE),
            rolled=ship.rolled != bool(words.count(ROLL) % 2),
            steady=all(verb in ROTATIONS for verb in verbs),
            may_fire_aft=ship.faceless or "MD" not in verbs,
            thrust=cost,
        )

    def plots(self, ship: Ship) -> list[str]:
        """Each burn with a rotation before and after it, and each push. Any list may be typed."""
        thrust = ship.top_thrust
        plots = [
            _write_plot(before, burn, after)
            for burn in range(thrust + 1)
            for before in _EVERY_ROTATION
            for after in (_EVERY_ROTATION if burn else (0,))
            if _affordable(ship, burn, bool(before) + bool(after))
        ]
        if ship.advanced_drive:
            plots += [f"MD{burn}@{hour}" for burn in range(1, thrust + 1) for hour in CLOCK]
        most = thrusters_of(ship) if ship.has_thrusters else min(1, thrust)
        return plots + [f"{push}{length}" for push in PUSHES for length in range(1, most + 1)]

    def shortlist(self, ship: Ship) -> list[str]:
        thrust, plots = ship.top_thrust, [HOLD, _write_plot(0, ship.top_thrust)]
        for points in _EVERY_ROTATION[1:] if thrust and not ship.faceless else ():
            burn = thrust if ship.has_thrusters else thrust - 1
            plots += [_write_plot(points, 0), _write_plot(points, burn)]
            if ship.has_thrusters:
                plots += [_write_plot(points, thrust // 2), _write_plot(0, thrust, points)]
            elif thrust > 2:
                plots += [_write_plot(points, thrust - 2, -points), _write_plot(0, 1, points)]
        if ship.has_thrusters and thrust:
            plots += [f"{push}{thrusters_of(ship)}" for push in PUSHES]
        if ship.advanced_drive:
            plots += [
                f"MD{burn}@{hour}" for burn in (thrust, thrust // 2) if burn for hour in CLOCK
            ]
        return list(dict.fromkeys([*plots, _write_plot(0, thrust // 2)]))

    def ending_on(self, ship: Ship, facing: int) -> list[str]:
        plots = []
        for hour in CLOCK:
            before = 0 if ship.advanced_drive else points_between(ship.facing, hour)
            after = 0 if ship.faceless else points_between(turned(ship.facing, before), facing)
            rotations = bool(before) + bool(after)
            burns = [n for n in range(1, ship.top_thrust + 1) if _affordable(ship, n, rotations)]
            if points_between(hour, facing) % 6:
                burns = burns[::-2]
            for burn in burns:
                plot = _write_plot(before, burn, after)
                aimed = plot.replace(f"MD{burn}", f"MD{burn}@{hour}")
                plots.append(aimed if ship.advanced_drive else plot)
        return plots


MODES["vector"] = Vector()
