"""A ship design, as the design file states it (D20, D21)."""

from typing import Literal

from msgspec import Struct, field

Arc = Literal["F", "FS", "AS", "A", "AP", "FP"]
Role = Literal["warship", "merchant", "base", "mothership"]
Streamlining = Literal["none", "partial", "full"]

ARCS: tuple[Arc, ...] = ("F", "FS", "AS", "A", "AP", "FP")


class System(Struct, frozen=True, omit_defaults=True):
    """One entry of a design's systems. `fields` holds its type's own keys, defaults filled in."""

    type: str
    count: int = 1
    arcs: tuple[Arc, ...] = ()
    fields: dict[str, int | str | bool] = {}


class Design(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    race: str = "human"
    ship_class: str | None = field(default=None, name="class")
    role: Role = "warship"
    mass: int
    hull: int
    armour: tuple[int, ...] = ()  # boxes in each layer, innermost first
    thrust: int = 0
    ftl: bool = True
    streamlining: Streamlining = "none"
    systems: tuple[System, ...] = ()
    fighters: tuple[str, ...] = ()
    notes: str = ""

    def fitted(self, system_type: str) -> list[System]:
        """Each system of that type, an entry appearing as many times as its count."""
        return [s for s in self.systems if s.type == system_type for _ in range(s.count)]
