"""The terms in which a race says how its ships are shown, on their sheets and on the board."""

from typing import NamedTuple


class Look(NamedTuple):
    corner: int = 6  # the frame's radius
    rule: str = "h24"  # one length of the line under the heading
    armour: str = "M0-7a7 7 0 1 1 0 14a7 7 0 1 1 0-14Z"
    hull: str = "M-8-8h16v16h-16Z"
    accent: str = ""  # on a screen; print is all black
    counter: str = ""  # a capital ship's outline, which is drawn smaller for a smaller ship


RULE_LENGTH = 24
