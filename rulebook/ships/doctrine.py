"""A navy's declared way of building warships (C24)."""

from typing import Literal

from msgspec import Struct

HullGrade = Literal["fragile", "weak", "average", "strong", "super"]
Family = Literal["beams", "torpedoes", "missiles", "submunitions", "needles"]


class Doctrine(Struct, frozen=True, forbid_unknown_fields=True):
    hull: HullGrade
    screens: bool
    armour: bool
    primary: tuple[Family, ...]

    def __post_init__(self) -> None:
        if not 1 <= len(set(self.primary)) == len(self.primary) <= 2:
            raise ValueError("a doctrine names one or two different primary weapon families")

    def __str__(self) -> str:
        used = [name for name, on in (("screens", self.screens), ("armour", self.armour)) if on]
        defences = " and ".join(used) or "no screens or armour"
        return f"{self.hull} hulls; {defences}; {' and '.join(self.primary)}"
