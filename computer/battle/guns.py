"""What a ship can give and take, from as much of it as is known."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rulebook.battle.engine.gunnery import FIRE_CONTROL, Weapon, ready_weapons, weapon_of
from rulebook.battle.engine.kinds import KINDS, ammunition
from rulebook.battle.model.geometry import CLOCK, Point
from rulebook.battle.model.pieces import Fitting, Known, Ship
from rulebook.battle.model.state import View
from rulebook.ships.design import ARCS, Arc

STEP = 6  # MU between the ranges at which firepower is tabulated
STEPS = 8
REACH = STEP * STEPS

_COS30 = CLOCK[1][1]
_GUESSED_MASS = {"escort": 25, "cruiser": 65, "capital": 140, "civilian": 20}

Rows = tuple[tuple[float, ...], ...]
Mount = tuple[str, tuple[Arc, ...], tuple[tuple[str, int | str | bool], ...]]


@dataclass(frozen=True)
class Guns:
    """Mean damage a turn, by arc and then by range."""

    by_arc: dict[Arc, tuple[float, ...]]
    best: tuple[float, ...]  # in whichever arc is strongest
    beams: float = 1.0  # the share that screens lessen

    @cached_property
    def reach(self) -> int:
        return STEP * sum(1 for index in range(STEPS) if any(self.best[index:]))

    @cached_property
    def broadside(self) -> int:
        """The clock points from the bow to the strongest arc, or to the nearest such."""
        return max((0, 2, -2, 4, -4, 6), key=lambda points: sum(self.by_arc[ARCS[points // 2]]))

    def rows(self, may_fire_aft: bool, rolled: bool) -> Rows:
        """Clockwise from the bow, as they lie on the table."""
        return self._rows[may_fire_aft, rolled]

    @cached_property
    def _rows(self) -> dict[tuple[bool, bool], Rows]:
        return {
            (aft, rolled): tuple(
                self.by_arc[arc] if aft or arc != "A" else (0.0,) * STEPS
                for arc in ((ARCS[0], *ARCS[:0:-1]) if rolled else ARCS)
            )
            for aft in (False, True)
            for rolled in (False, True)
        }

    def at(self, arc: Arc, length: float) -> float:
        index = int(length // STEP)
        return self.by_arc[arc][index] if index < STEPS else 0.0


def arc_index(bow: Point, x: float, y: float, length: float) -> int:
    """The place in `ARCS` of the arc that an offset lies in."""
    ahead = x * bow[0] + y * bow[1]
    if ahead >= _COS30 * length:
        return 0
    if ahead < -_COS30 * length:
        return 3
    if x * bow[1] > y * bow[0]:
        return 1 if ahead >= 0 else 2
    return 5 if ahead >= 0 else 4


GUNNERS: dict[str, Callable[[Ship], Guns]] = {}
"""By race, for those whose firepower is not the sum of their mounts'."""


@lru_cache(maxsize=2048)
def _guns(mounts: tuple[Mount, ...]) -> Guns:
    by_arc = {arc: [0.0] * STEPS for arc in ARCS}
    beams = total = 0.0
    for system_type, arcs, fields in mounts:
        fitting = Fitting("", system_type, arcs, dict(fields))
        weapon = weapon_of(fitting)
        for index in range(min(STEPS, weapon.reach_at_will(fitting) // STEP)):
            damage = weapon.expected(fitting, (index + 1) * STEP, 0)
            beams, total = beams + damage * weapon.is_beam, total + damage
            for arc in arcs:
                by_arc[arc][index] += damage
    best = tuple(max(row[index] for row in by_arc.values()) for index in range(STEPS))
    return Guns({arc: tuple(row) for arc, row in by_arc.items()}, best, beams / (total or 1))


def guns_of(ship: Ship) -> Guns:
    if ship.known < Known.SYSTEMS:
        return _guns((("beam", ARCS, (("class", 2),)),) * (1 + _mass(ship) // 20))
    if gunner := GUNNERS.get(ship.design.race):
        return gunner(ship)
    weapons = ready_weapons(ship) if ship.working(FIRE_CONTROL) else []
    return _guns(tuple([(f.type, f.arcs, tuple(f.fields.items())) for f, _ in weapons]))


def _mass(ship: Ship) -> int:
    return ship.design.mass or _GUESSED_MASS.get(ship.size, 140)


def boxes(ship: Ship) -> float:
    return ship.hull + sum(ship.armour) if ship.known >= Known.SYSTEMS else _mass(ship) / 3


def launchers(view: View, ship: Ship) -> list[Fitting]:
    """Working weapons that are not aimed by direct fire, and have something left to shoot."""
    return [
        fitting
        for fitting in ship.systems
        if not isinstance(kind := KINDS[fitting.type], Weapon)
        and kind.armament(ship, fitting)
        and not fitting.hits
        and kind.allowed(view.options)
    ]


def ordnance_of(view: View, ship: Ship) -> float:
    """Their mean damage a turn to a fleet that dodges. Few of the short-ranged find a target."""
    reaches = (KINDS[each.type].bands(each) for each in launchers(view, ship))
    return sum(2.0 if bands and bands[0].reach >= 24 else 0.7 for bands in reaches)


def is_noncombatant(ship: Ship) -> bool:
    return ship.civilian or ship.size == "mothership"


def disarmed(ship: Ship) -> bool:
    """It has nothing to fight with, even after repairs."""
    return not any(
        KINDS[fitting.type].bands(fitting)
        and not fitting.lasting_hits
        and ammunition(ship, fitting) != 0
        for fitting in ship.systems
    )


def flak(ship: Ship) -> float:
    """Its point defence, counted in PDS. Class-1 beams usually have better things to do."""
    if ship.known < Known.SYSTEMS:
        return 2
    working = (each for each in ship.systems if not each.hits and ammunition(ship, each) != 0)
    dice = (KINDS[fitting.type].defence(fitting) for fitting in working)
    return sum(sum(die.kills) / 4 for die in dice if die and not die.needs_fire_control)
