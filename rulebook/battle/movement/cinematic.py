"""Cinematic movement (B9-B15): a ship flies the way that it points."""

import re
from functools import lru_cache
from typing import NamedTuple

from rulebook.battle.engine.flight import MODES, ROLL, Flight, Mode, require_thrust
from rulebook.battle.model.geometry import CLOCK, Leg, turned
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


class Drive(NamedTuple):
    """All that decides which plots a ship may fly."""

    thrust: int
    top_thrust: int
    advanced: bool
    speed: int
    may_spin: bool

    @classmethod
    def of(cls, ship: Ship) -> "Drive":
        return cls(ship.thrust, ship.top_thrust, ship.advanced_drive, ship.speed, may_spin(ship))

    def turns(self) -> list[int]:
        most = min(self.top_thrust, len(CLOCK)) if self.advanced else (self.thrust + 1) // 2
        most = max(most, FULL_SPIN) if self.may_spin else most
        return sorted(range(-most, most + 1), key=abs)

    def allows(self, points: int, change: int) -> bool:
        return (
            _thrust_needed(points, change, False, self.advanced, self.may_spin) <= self.top_thrust
        )


def _thrust_needed(points: int, change: int, roll: bool, advanced: bool, spins: bool) -> int:
    if spins and not change and not roll and abs(points) <= FULL_SPIN:
        return 0
    turning = abs(points) + roll
    # B11: a standard drive turns with half its thrust, though thrust 1 may turn 1 point.
    for_turning = turning if advanced or turning < 2 else 2 * turning
    return max(turning + abs(change), for_turning)


class Manoeuvre(NamedTuple):
    """A legal plot, worked out for a ship with a given facing, wherever it is."""

    plot: str
    first: int  # its facing along the first leg
    second: int
    change: int
    roll: bool
    steady: bool
    thrust: int


@lru_cache(maxsize=8192)
def _manoeuvre(plot: str, facing: int, needed: int) -> Manoeuvre:
    points, change, roll = _read_plot(plot)
    first, second = turned(facing, int(points / 2)), turned(facing, points)
    spent = min(needed, abs(points) + abs(change) + roll)
    return Manoeuvre(plot, first, second, change, roll, not points and not change, spent)


def speed_changes(spare: int, speed: int, fine: bool) -> list[int]:
    """For a shortlist: none, all and half of the spare thrust either way, or every step of it."""
    sizes = range(spare, 0, -1) if fine else (spare, spare // 2)
    changes = (change for size in sizes for change in (size, -min(size, speed)))
    return list(dict.fromkeys((0, *changes)))


@lru_cache(maxsize=2048)
def _shortlist(drive: Drive, facing: int) -> tuple[Manoeuvre, ...]:
    found = []
    for points in drive.turns():
        spare = max(0, drive.top_thrust - abs(points))
        for change in speed_changes(spare, drive.speed, fine=abs(points) < 2):
            needed = _thrust_needed(points, change, False, drive.advanced, drive.may_spin)
            if needed <= drive.top_thrust:
                found.append(_manoeuvre(write_plot(points, change), facing, needed))
    return tuple(found)


def _flown(ship: Ship, manoeuvre: Manoeuvre) -> Flight:
    plot, first, second, change, roll, steady, thrust = manoeuvre
    speed, outward, course = ship.speed + change, CLOCK[first], CLOCK[second]
    midpoint = x, y = ship.at[0] + outward[0] * (speed / 2), ship.at[1] + outward[1] * (speed / 2)
    end = x + course[0] * (speed / 2), y + course[1] * (speed / 2)
    return Flight(
        plot=plot,
        legs=(Leg(ship.at, midpoint, first), Leg(midpoint, end, second)),
        end=end,
        facing=second,
        course=course,
        speed=speed,
        rolled=ship.rolled != roll,
        steady=steady,
        may_fire_aft=not change,
        thrust=thrust,
    )


class Cinematic(Mode):
    homing_radius = 6

    def fly(self, ship: Ship, plot: str) -> Flight:
        points, change, roll = _read_plot(plot)
        needed = _thrust_needed(points, change, roll, ship.advanced_drive, may_spin(ship))
        require_thrust(ship, plot, needed)
        if ship.speed + change < 0:
            raise Refusal(f"{plot} would go below speed 0; {ship.name} is at speed {ship.speed}")
        return _flown(ship, _manoeuvre(plot, ship.facing, needed))

    def plots(self, ship: Ship) -> list[str]:
        drive = Drive.of(ship)
        changes = range(-min(drive.top_thrust, ship.speed), drive.top_thrust + 1)
        return [
            write_plot(points, change)
            for points in drive.turns()
            for change in changes
            if drive.allows(points, change)
        ]

    def shortlist(self, ship: Ship) -> list[str]:
        return [each.plot for each in _shortlist(Drive.of(ship), ship.facing)]

    def shortlisted(self, ship: Ship) -> list[Flight]:
        return [_flown(ship, each) for each in _shortlist(Drive.of(ship), ship.facing)]


MODES["cinematic"] = Cinematic()
