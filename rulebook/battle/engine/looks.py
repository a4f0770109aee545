"""The terms in which a system says how it is shown: on a ship's sheet, and when it attacks."""

from typing import Literal, NamedTuple


class Symbol(NamedTuple):
    """SVG paths of about 20 units across, drawn about the origin with the bow at the top."""

    outline: str
    solid: str = ""
    figure: Literal["", "thrust", "ammunition", "rating"] = ""  # what is written in it


class AttackLook(NamedTuple):
    rule: str  # the id of the one that the dice log links to
    projectile: bool = False  # it is seen to fly, rather than as a ray
    tint: Literal["", "green", "amber"] = ""  # blank for its side's colour
    first_die: str = ""  # what it is rolled for, if that is not damage


ATTACKS: dict[str, AttackLook] = {}
"""By the `weapon` of a `Fired` event. `@system` enters a system's own."""

BOX = "M-9-9H9V9H-9Z"
DART = "M0-8 3-3V4L5 7H-5L-3 4V-3Z"
CELL = "M0-10Q7-11 9-4 12 3 6 8 0 12-6 8-12 3-9-4-7-11 0-10Z"


def ring(radius: float) -> str:
    half = f"A{radius} {radius} 0 1 0"
    return f"M{-radius} 0{half} {radius} 0{half} {-radius} 0Z"
