"""How each race's sheets differ: the cut of the frame, and the shapes on the damage track."""

from typing import NamedTuple


class Look(NamedTuple):
    corner: int = 6  # the frame's radius
    rule: str = "h24"  # one length of the line under the heading
    armour: str = "M0-7a7 7 0 1 1 0 14a7 7 0 1 1 0-14Z"
    hull: str = "M-8-8h16v16h-16Z"
    accent: str = ""  # on a screen; print is all black


RULE_LENGTH = 24
_LOOKS = {
    "kravak": Look(0, "h14l5-5v5h5", hull="M-8-4-4-8H8V4L4 8H-8Z", accent="#ff9a6b"),
    "phalon": Look(
        14,
        "q6-7 12 0q6-7 12 0",
        armour="M0 8-7 1Q-9-8 0-8 9-8 7 1Z",
        hull="M-8-3Q-8-8 0-8 8-8 8-3V8H-8Z",
        accent="#7fe0d2",
    ),
    "savasku": Look(
        22,
        "q6-5 12 0t12 0",
        armour="M0-8Q9 0 0 8-9 0 0-8Z",
        hull="M-1-8Q9-9 8 1 8 9 0 8-9 8-8-1-8-8-1-8Z",
        accent="#c9a2ff",
    ),
    "splaarg": Look(
        18,
        "h6q6-8 12 0q-6 5-12 0m12 0h6",
        armour="M-8 0Q0-9 8 0 0 9-8 0Z",
        hull="M0-8a8 8 0 1 1 0 16a8 8 0 1 1 0-16Z",
        accent="#b6f23c",
    ),
}


def look_of(race: str) -> Look:
    return _LOOKS.get(race) or Look()
