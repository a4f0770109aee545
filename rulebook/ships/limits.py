"""How much may gather in one hex (C18)."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple

from rulebook.ships.classes import size_group
from rulebook.ships.design import Design, once_per_design


class Limits(Struct, frozen=True):
    points: int = 2500
    capital_points: int = 1200
    heavy_points: int = 2000  # capital ships and cruisers together
    ships: int = 12
    fighter_groups: int = 8
    wombs: int = 4


TASK_FORCE = Limits()
# What each field of Limits counts, in order.
UNITS = (
    "points",
    "points of capital ships",
    "points of capital ships and cruisers",
    "ships",
    "fighter groups",
    "drone wombs",
)


def tighter(one: Limits, other: Limits) -> Limits:
    return Limits(*map(min, astuple(one), astuple(other)))


def in_task_force(design: Design) -> bool:
    """Bases have a cap of their own (C16); motherships and civilians have none."""
    return size_group(design) in ("escort", "cruiser", "capital")


def totals(ships: Iterable[tuple[Design, int]]) -> Limits:
    """What these ships count toward each limit, given each with its points, fighters included."""
    worth = {"escort": 0, "cruiser": 0, "capital": 0}
    count = bays = wombs = 0
    for design, points in ships:
        group, own_bays, own_wombs = _bulk(design)
        if group in worth:
            worth[group] += points
            count, bays, wombs = count + 1, bays + own_bays, wombs + own_wombs
    heavy = worth["capital"] + worth["cruiser"]
    return Limits(heavy + worth["escort"], worth["capital"], heavy, count, bays, wombs)


@once_per_design
def _bulk(design: Design) -> tuple[str, int, int]:
    # The source counts a task force's fighters by its bays, full or empty.
    return size_group(design), len(design.fitted("hangar")), len(design.fitted("drone_womb"))


def task_force_breaches(
    ships: Iterable[tuple[Design, int]], limits: Limits = TASK_FORCE, units: Iterable[str] = UNITS
) -> list[str]:
    return [
        f"{total} {what}, {total - limit} over the limit of {limit}"
        for total, limit, what in zip(astuple(totals(ships)), astuple(limits), units, strict=True)
        if total > limit
    ]
