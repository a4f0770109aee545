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
    turned,
)
from rulebook.battle.model.pieces import Ship
from rulebook.orders.battle import HOLD
from rulebook.orders.names import Refusal

PUSHES = {"PP": -3, "PS": 3, "PR": 6}
ROTATIONS = {"TP": -1, "TS": 1}
_EVERY_ROTATION = (0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5, 6)


def _read_step(ship: Ship, step: str) -> tuple[str, int, int | None]:
    found = re.fullmatch(r"(MD|TP|TS|PP|PS|PR)([0-9]+)(?:@([0-9]+))?", step)
    if not found:
        raise Refusal(f"{step} is not a vector move: use MD, TP, TS, PP, PS and PR, as TP3 MD5")
    verb, amount, bearing = found[1], int(found[2]), int(found[3]) if found[3] else None
    if verb in PUSHES and amount != 1:
        raise Refusal(f"{step} is not possible: a push is exactly 1 MU")
    if bearing is not None and not (verb == "MD" and ship.advanced_drive and bearing in CLOCK):
        raise Refusal(f"{step} is not possible: only an advanced drive burns towards 1 to 12")
    return verb, amount, bearing


@cache
def _write_plot(before: int, burn: int, after: int = 0) -> str:
    rotations = [f"T{'S' if n > 0 else 'P'}{abs(n)}" if n else "" for n in (before, after)]
    steps = (rotations[0], f"MD{burn}" if burn else "", rotations[1])
    return " ".join(filter(None, steps)) or HOLD


class Vector(Mode):
    homing_radius = 3

    def fly(self, ship: Ship, plot: str) -> Flight:
        words = [word for word in plot.split() if word != HOLD]
        steps = [_read_step(ship, word) for word in words if word != ROLL]
        verbs = [verb for verb, amount, _ in steps if amount]
        if any(verbs.count(push) > 1 for push in PUSHES):
            raise Refusal(f"{plot} pushes twice the same way; each push may be used once a turn")
        cost = sum(1 if verb in ROTATIONS else amount for verb, amount, _ in steps)
        cost += words.count(ROLL)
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
            if burn + bool(before) + bool(after) <= thrust
        ]
        if ship.advanced_drive:
            plots += [f"MD{burn}@{hour}" for burn in range(1, thrust + 1) for hour in CLOCK]
        return plots + [f"{push}1" for push in PUSHES if thrust]

    def shortlist(self, ship: Ship) -> list[str]:
        thrust, plots = ship.top_thrust, [HOLD, _write_plot(0, ship.top_thrust)]
        for points in _EVERY_ROTATION[1:] if thrust and not ship.faceless else ():
            plots += [_write_plot(points, 0), _write_plot(points, thrust - 1)]
            if thrust > 2:
                plots += [_write_plot(points, thrust - 2, -points), _write_plot(0, 1, points)]
        if ship.advanced_drive:
            plots += [
                f"MD{burn}@{hour}" for burn in (thrust, thrust // 2) if burn for hour in CLOCK
            ]
        return list(dict.fromkeys([*plots, _write_plot(0, thrust // 2)]))


MODES["vector"] = Vector()
