"""How much may gather in one hex (C18)."""

from collections.abc import Iterable

from msgspec import Struct

from rulebook.ships.classes import size_group
from rulebook.ships.design import Design


class Limits(Struct, frozen=True):
    points: int = 2500
    capital_points: int = 1200
    heavy_points: int = 2000  # capital ships and cruisers together
    ships: int = 12
    fighter_groups: int = 8
    wombs: int = 4


TASK_FORCE = Limits()


def in_task_force(design: Design) -> bool:
    """Bases have a cap of their own (C16); motherships and civilians have none."""
    return size_group(design) in ("escort", "cruiser", "capital")


def task_force_breaches(
    ships: Iterable[tuple[Design, int]], limits: Limits = TASK_FORCE
) -> list[str]:
    """Each limit that these ships break, given each with its points, fighters included."""
    force = [(design, points) for design, points in ships if in_task_force(design)]
    capitals = sum(points for design, points in force if size_group(design) == "capital")
    cruisers = sum(points for design, points in force if size_group(design) == "cruiser")
    # The source counts a task force's fighters by its bays, full or empty.
    bays = sum(len(design.fitted("hangar")) for design, _ in force)
    wombs = sum(len(design.fitted("drone_womb")) for design, _ in force)
    totals = (
        (sum(points for _, points in force), limits.points, "points"),
        (capitals, limits.capital_points, "points of capital ships"),
        (capitals + cruisers, limits.heavy_points, "points of capital ships and cruisers"),
        (len(force), limits.ships, "ships"),
        (bays, limits.fighter_groups, "fighter groups"),
        (wombs, limits.wombs, "drone wombs"),
    )
    return [
        f"{total} {what}, {total - limit} over the limit of {limit}"
        for total, limit, what in totals
        if total > limit
    ]
