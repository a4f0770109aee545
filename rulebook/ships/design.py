"""A ship design, as the design file states it (D20, D21)."""

from collections.abc import Callable
from functools import wraps
from typing import Literal, TypeVar

from msgspec import Struct, field

Arc = Literal["F", "FS", "AS", "A", "AP", "FP"]
Role = Literal["warship", "merchant", "base", "mothership"]
Streamlining = Literal["none", "partial", "full"]

ARCS: tuple[Arc, ...] = ("F", "FS", "AS", "A", "AP", "FP")
MASSES = range(4, 1001)  # D3

T = TypeVar("T")


class System(Struct, frozen=True, omit_defaults=True):
    """One entry of a design's systems. `fields` holds its type's own keys, defaults filled in."""

    type: str
    count: int = 1
    arcs: tuple[Arc, ...] = ()
    fields: dict[str, int | str | bool] = {}

    def number(self, key: str) -> int:
        """A numeric field, such as a beam's class; 0 if the entry has none."""
        return int(self.fields.get(key, 0))


class Design(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    name: str
    race: str = "human"
    ship_class: str | None = field(default=None, name="class")
    role: Role = "warship"
    mass: int
    hull: int
    armour: tuple[int, ...] = ()  # boxes in each layer, innermost first
    thrust: int = 0
    power: int = 0  # which the Sa'Vasku have in place of thrust
    ftl: bool = True
    streamlining: Streamlining = "none"
    systems: tuple[System, ...] = ()
    fighters: tuple[str, ...] = ()
    notes: str = ""
    edition: str = field(default="amended", name="splaarg_rules")

    def fitted(self, system_type: str) -> list[System]:
        """Each system of that type, an entry appearing as many times as its count."""
        return [s for s in self.systems if s.type == system_type for _ in range(s.count)]


def once_per_design(work_out: Callable[[Design], T]) -> Callable[[Design], T]:
    """Keep a function's answer on the design, which never changes but cannot be hashed."""
    key = f"{work_out.__module__}.{work_out.__name__}"

    @wraps(work_out)
    def remembered(design: Design) -> T:
        answers: dict[str, T] = design.__dict__
        if key not in answers:
            answers[key] = work_out(design)
        return answers[key]

    return remembered
