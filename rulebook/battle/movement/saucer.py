"""Saucer movement (Z2): the course changes on the spot, at the start of the move or its middle."""

import re
from functools import lru_cache

from rulebook.battle.engine.flight import MODES, ROLL, Flight, Mode, require_thrust
from rulebook.battle.model.geometry import CLOCK, Leg, along, turned
from rulebook.battle.model.pieces import Ship
from rulebook.battle.movement.cinematic import (
    FULL_SPIN,
    Cinematic,
    may_spin,
    speed_changes,
    write_plot,
)
from rulebook.orders.battle import HOLD
from rulebook.orders.names import Refusal

# Course changes to starboard, at the start and at the middle.
_ONE_WAY = [(first, second) for first in range(7) for second in range(7 - first)]
SIDESTEPS = [(1, -1), (2, -2)]  # which bring two ships abreast together, to dock
_USUAL = [(0, 0), (1, 0), (2, 0), (0, 2), (4, 0), (2, 2), (6, 0)]


def turning_cost(points: int) -> int:
    return (abs(points) + 1) // 2


@lru_cache(maxsize=2048)
def _read_plot(plot: str) -> tuple[int, int, int]:
    if ROLL in plot:
        raise Refusal("a saucer has no sides to roll over")
    steps = "".join(step for step in plot.split() if step != HOLD)
    found = re.fullmatch(r"([PS][0-9]+)?([PS][0-9]+)?([+-][0-9]+)?", steps)
    if not found:
        raise Refusal(
            f"{plot} is not a saucer's move: write a turn for the start, any turn for the middle"
            " and then a change of speed, as P2 P1+4"
        )
    first, second, change = (int(s.replace("P", "-").lstrip("S")) for s in found.groups("0"))
    return first, second, change


def saucer_plot(first: int, second: int, change: int) -> str:
    if not second:
        return write_plot(first, change)
    opening = write_plot(first, 0) if first else "S0" if second > 0 else "P0"
    return f"{opening} {write_plot(second, change)}"


def _thrust_needed(ship: Ship, first: int, second: int, change: int) -> int:
    if may_spin(ship) and not (change or second) and abs(first) <= FULL_SPIN:
        return 0
    return turning_cost(first) + turning_cost(second) + abs(change)


def both_ways(turns: list[tuple[int, int]]) -> list[tuple[int, int]]:
    pairs = ((side * first, side * second) for first, second in turns for side in (1, -1))
    return list(dict.fromkeys(pairs))


class Saucer(Mode):
    homing_radius = Cinematic.homing_radius

    def fly(self, ship: Ship, plot: str) -> Flight:
        first, second, change = _read_plot(plot)
        thrust = _thrust_needed(ship, first, second, change)
        require_thrust(ship, plot, thrust)
        speed = ship.speed + change
        if speed < 0:
            raise Refusal(f"{plot} would go below speed 0; {ship.name} is at speed {ship.speed}")
        outward, onward = turned(ship.facing, first), turned(ship.facing, first + second)
        midpoint = along(ship.at, CLOCK[outward], speed / 2)
        end = along(midpoint, CLOCK[onward], speed / 2)
        return Flight(
            plot=plot,
            legs=(Leg(ship.at, midpoint, outward), Leg(midpoint, end, onward)),
            end=end,
            facing=onward,
            course=CLOCK[onward],
            speed=speed,
            rolled=False,
            steady=not (first or second or change),
            may_fire_aft=True,
            thrust=thrust,
        )

    def plots(self, ship: Ship) -> list[str]:
        """Those that turn one way only, and sidesteps. Any other zigzag may be typed."""
        thrust = ship.thrust
        return [
            saucer_plot(first, second, change)
            for first, second in both_ways(_ONE_WAY + SIDESTEPS)
            for change in range(-min(thrust, ship.speed), thrust + 1)
            if _thrust_needed(ship, first, second, change) <= thrust
        ]

    def shortlist(self, ship: Ship) -> list[str]:
        plots = []
        for first, second in both_ways(_USUAL):
            spare = ship.thrust - turning_cost(first) - turning_cost(second)
            if spare >= 0:
                changes = speed_changes(spare, ship.speed, fine=not (first or second))
                plots += [saucer_plot(first, second, each) for each in changes]
        return plots


MODES["saucer"] = Saucer()
