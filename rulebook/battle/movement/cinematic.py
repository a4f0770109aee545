"""Cinematic movement (B9-B15): a ship flies the way that it points."""

import re
from functools import lru_cache

from rulebook.battle.engine.flight import MODES, ROLL, Flight, Mode, require_thrust
from rulebook.battle.model.geometry import CLOCK, Leg, along, turned
from rulebook.battle.model.pieces import Ship
from rulebook.orders.battle import HOLD
from rulebook.orders.names import Refusal

FULL_SPIN = 6


@lru_cache(maxsize=1024)
def write_plot(points: int, change: int) -> str:
    """`points` is to starboard, or to port if negative."""
    turn = f"{'S' if points > 0 else 'P'}{abs(points)}" if points else ""
    return turn + (f"{change:+d}" if change else "") or HOLD


@lru_cache(maxsize=1024)
def _read_plot(plot: str) -> tuple[int, int, bool]:
    steps = [step for step in plot.split() if step != HOLD]
    rest = "".join(step for step in steps if step != ROLL)
    found = re.fullmatch(r"(?:([PS])([0-9]+))?([+-][0-9]+)?", rest)
    if not found or steps.count(ROLL) > 1:
        raise Refusal(
            f"{plot} is not a cinematic move: write one turn and then one change of speed, as P2+4"
        )
    side, points, change = found.groups("0")
    return int(points) * (-1 if side == "P" else 1), int(change), ROLL in steps


def may_spin(ship: Ship) -> bool:
    """B14: it can face any way for no thrust, if it stays where it is."""
    return ship.speed == 0 and ship.pivots_freely


def _thrust_needed(ship: Ship, points: int, change: int, roll: bool) -> int:
    if may_spin(ship) and not change and not roll and abs(points) <= FULL_SPIN:
        return 0
    turning = abs(points) + roll
    # B11: a standard drive turns with half its thrust, though thrust 1 may turn 1 point.
    for_turning = turning if ship.advanced_drive or turning < 2 else 2 * turning
    return max(turning + abs(change), for_turning)


class Cinematic(Mode):
    homing_radius = 6

    def fly(self, ship: Ship, plot: str) -> Flight:
        points, change, roll = _read_plot(plot)
        thrust = _thrust_needed(ship, points, change, roll)
        require_thrust(ship, plot, thrust)
        speed = ship.speed + change
        if speed < 0:
            raise Refusal(f"{plot} would go below speed 0; {ship.name} is at speed {ship.speed}")
        first, second = turned(ship.facing, int(points / 2)), turned(ship.facing, points)
        midpoint = along(ship.at, CLOCK[first], speed / 2)
        end = along(midpoint, CLOCK[second], speed / 2)
        return Flight(
            plot=plot,
            legs=(Leg(ship.at, midpoint, first), Leg(midpoint, end, second)),
            end=end,
            facing=second,
            course=CLOCK[second],
            speed=speed,
            rolled=ship.rolled != roll,
            steady=not points and not change,
            may_fire_aft=not change,
            thrust=min(thrust, abs(points) + abs(change) + roll),
        )

    def plots(self, ship: Ship) -> list[str]:
        thrust = ship.top_thrust
        changes = range(-min(thrust, ship.speed), thrust + 1)
        return [
            write_plot(points, change)
            for points in self._turns(ship)
            for change in changes
            if _thrust_needed(ship, points, change, False) <= thrust
        ]

    def shortlist(self, ship: Ship) -> list[str]:
        thrust, plots = ship.top_thrust, []
        for points in self._turns(ship):
            spare = max(0, thrust - abs(points))
            changes = (0, spare, -min(spare, ship.speed), spare // 2, -min(spare // 2, ship.speed))
            plots += [
                write_plot(points, change)
                for change in dict.fromkeys(changes)
                if _thrust_needed(ship, points, change, False) <= thrust
            ]
        return plots

    def _turns(self, ship: Ship) -> list[int]:
        most = min(ship.top_thrust, len(CLOCK)) if ship.advanced_drive else (ship.thrust + 1) // 2
        most = max(most, FULL_SPIN) if may_spin(ship) else most
        return sorted(range(-most, most + 1), key=abs)


MODES["cinematic"] = Cinematic()
