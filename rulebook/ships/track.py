"""The damage track: hull rows, crew factors and holds (D5-D7, D14)."""

from math import ceil

from rulebook.ships.design import Design, once_per_design
from rulebook.ships.races import RACES

HULL_GRADES = {"fragile": 10, "weak": 20, "average": 30, "strong": 40, "super": 50}


def in_four(boxes: int) -> tuple[int, ...]:
    """Four shares as equal as possible, the larger first: of a hull, or of a hold."""
    share, spare = divmod(boxes, 4)
    return tuple(share + (row < spare) for row in range(4))


def hull_rows(design: Design) -> tuple[int, ...]:
    return in_four(design.hull)


@once_per_design
def crew_boxes(design: Design) -> tuple[int, ...]:
    """For each crew factor, the hull box (counted from 1) with which it dies."""
    if not RACES[design.race].crewed:
        return ()
    factors = ceil(design.mass / (50 if design.role == "merchant" else 20))
    step = ceil(design.hull / factors)
    return tuple(min(factor * step, design.hull) for factor in range(1, factors + 1))


def hull_grade(design: Design) -> str:
    """The word for the hull's share of the mass."""
    for grade, percent in HULL_GRADES.items():
        if 100 * design.hull < (percent + 5) * design.mass:
            return grade
    return "super"
