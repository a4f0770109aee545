"""The check that a design keeps to its navy's doctrine (C24)."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import get_args

from msgspec.structs import replace

from rulebook.ships.classes import WARSHIP_CLASSES, class_of
from rulebook.ships.design import Design
from rulebook.ships.doctrine import Doctrine, Family, HullGrade
from rulebook.ships.parts import pct
from rulebook.ships.pricing import weapon_mass
from rulebook.ships.races import RACES
from rulebook.ships.track import HULL_GRADES

HULL_SLACK_PERCENT = 5


def hull_range(mass: int, grade: HullGrade) -> tuple[int, int]:
    """The fewest and most boxes: 5 % of the mass either side of the grade, or one box if more."""
    target, slack = HULL_GRADES[grade] * mass, max(HULL_SLACK_PERCENT * mass, 100)
    return max(pct(mass, 10), -((slack - target) // 100)), (target + slack) // 100


def doctrine_breaches(design: Design, doctrine: Doctrine) -> list[str]:
    """Each way in which a warship departs from the doctrine, with the figure that mends it."""
    if class_of(design) not in WARSHIP_CLASSES:
        return []
    return [f"{design.name}: {breach} (C24)" for breach in _breaches(design, doctrine)]


def racial_breaches(design: Design) -> list[str]:
    """The same, for a race whose doctrine is not its player's to choose (A35-A37)."""
    inborn = RACES[design.race].doctrine
    if inborn is None or design.role != "warship":
        return []
    return [f"{design.name}: {breach} ({inborn.rule})" for breach in inborn.breaches(design)]


def nearest_doctrine(designs: Sequence[Design]) -> Doctrine:
    """For a navy that declares none: the plainest of those that its warships depart from least."""
    warships = [design for design in designs if class_of(design) in WARSHIP_CLASSES]
    screens = any(design.fitted("screen") for design in warships)
    armour = any(design.armour for design in warships)
    families: tuple[Family, ...] = get_args(Family)

    def departures(doctrine: Doctrine) -> int:
        return sum(len(list(_breaches(design, doctrine))) for design in warships)

    # Hulls and weapons are judged apart, so each can be chosen by itself.
    primaries = (each for size in (1, 2) for each in combinations(families, size))
    armed = min((Doctrine("average", screens, armour, each) for each in primaries), key=departures)
    return min((replace(armed, hull=hull) for hull in get_args(HullGrade)), key=departures)


def _breaches(design: Design, doctrine: Doctrine) -> Iterator[str]:
    least, most = hull_range(design.mass, doctrine.hull)
    if not least <= design.hull <= most:
        mend = (
            f"add {least - design.hull}" if design.hull < least else f"remove {design.hull - most}"
        )
        yield (
            f"{doctrine.hull} hulls of mass {design.mass} have {least} to {most} boxes, "
            f"and it has {design.hull}: {mend}"
        )
    if design.armour and not doctrine.armour:
        yield f"the doctrine uses no armour: remove all {sum(design.armour)}"
    if design.fitted("screen") and not doctrine.screens:
        yield "the doctrine uses no screens: remove the screen"
    masses = weapon_mass(design)
    primary, total = sum(masses.get(family, 0) for family in doctrine.primary), sum(masses.values())
    if 2 * primary < total:
        yield (
            f"{' and '.join(doctrine.primary)} are {primary} of its {total} weapon mass, under "
            f"half: add {total - 2 * primary} mass of them, or remove as much of the others"
        )
