"""A navy: one race's designs under a name, as a navy file states it (D27)."""

from msgspec import Struct

from rulebook.ships.design import Design
from rulebook.ships.doctrine import Doctrine

MAX_NAVY_DESIGNS = 100
MAX_SHIP_NAMES = 500
MAX_QUANTITY = 200
MAX_DESCRIPTION, MAX_MOTTO = 1000, 100


class Navy(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str = ""  # among the stock navies, or in one campaign; elsewhere it has none
    name: str
    race: str
    motto: str = ""
    description: str = ""
    doctrine: Doctrine | None = None  # none for a race that is born to its own (A35-A37)
    designs: tuple[Design, ...]
    ship_names: tuple[str, ...] = ()
    quantities: dict[str, int] = {}  # by design, of those that its owner has more than one of

    def quantity(self, design: Design) -> int:
        return self.quantities.get(design.name, 1)
