"""Ships and the fleets that they sail in."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rulebook.battle.model.engagement import Tactics
from rulebook.ships.classes import class_counts, size_group
from rulebook.ships.condition import GROUP_SIZE, Condition, FighterGroup
from rulebook.ships.design import Design
from rulebook.ships.pricing import fighter_cost, npv
from rulebook.strategy.chart import Body
from rulebook.strategy.hexes import Hex
from rulebook.terms import HowFought, Place, ShipId

Designs = Mapping[str, Design]


class Ship(Struct, gc=False):
    id: ShipId
    name: str
    design: str
    condition: Condition = Condition()
    orbiting: Body | None = None  # bases only
    retreated: bool = False  # this turn, so it captures nothing and cannot move again (C29)
    arrived: int = 0  # higher is newer: the newest stay out of an overfull battle (C18)
    prize: bool = False  # which may pay less as scrap (C14)
    engaged: bool = False  # in a battle that goes on while the turns do (C42)


class Fleet(Struct):
    name: str
    hex: Hex
    ships: list[Ship]
    route: tuple[Hex, ...] = ()  # the stops still to come
    tactics: Tactics = Tactics()
    retreat_to: Hex | None = None
    came_from: Hex | None = None
    fight: HowFought | None = None  # its standing answers before a battle (C26)
    defend_at: Place | None = None
    size: int | None = None  # which row of caps it keeps to, in a resource-free campaign (C34)

    @property
    def engaged(self) -> bool:
        """No ship joins or leaves such a fleet, so the first speaks for all."""
        return bool(self.ships) and self.ships[0].engaged


class Reinforcement(Struct, frozen=True):
    """A fleet that has yet to land (C33)."""

    size: int
    ships: tuple[str, ...] | None  # by design; None while the player may pick them


def group_points(group: FighterGroup) -> int:
    return fighter_cost(group.kind) * group.strength // GROUP_SIZE


def ship_points(ship: Ship, designs: Designs) -> int:
    """Its design's points and those of the fighters that it has left."""
    return npv(designs[ship.design]) + sum(map(group_points, ship.condition.fighters))


def priced(ships: Iterable[Ship], designs: Designs) -> list[tuple[Design, int]]:
    return [(designs[ship.design], ship_points(ship, designs)) for ship in ships]


def at_full_strength(ships: Iterable[Ship], designs: Designs) -> list[tuple[Design, int]]:
    """As `priced`, with lost fighters counted."""
    return [
        (design, npv(design) + sum(fighter_cost(group.kind) for group in ship.condition.fighters))
        for ship in ships
        for design in [designs[ship.design]]
    ]


def is_free_to_sail(ship: Ship) -> bool:
    return not (ship.retreated or ship.engaged)


def holds_systems(design: Design) -> bool:
    """Warships, motherships and bases do; civilians do not (C10)."""
    return size_group(design) != "civilian"


def is_picket(fleet: Fleet, designs: Designs) -> bool:
    """A lone escort, which is there to hold a system or to scout, and not to fight."""
    return len(fleet.ships) == 1 and size_group(designs[fleet.ships[0].design]) == "escort"


def can_jump(ship: Ship, designs: Designs) -> bool:
    return designs[ship.design].ftl and not ship.condition.damage.ftl_out


def sensor_classes(ships: Iterable[Ship], designs: Designs) -> dict[str, int]:
    return class_counts(designs[ship.design] for ship in ships)


def ships_of(fleets: Iterable[Fleet], hex: Hex | None = None) -> Iterator[Ship]:
    return (ship for fleet in fleets if hex in (None, fleet.hex) for ship in fleet.ships)


def copies(fleets: list[Fleet]) -> list[Fleet]:
    """To be changed without changing the originals."""
    return [replace(fleet, ships=list(map(replace, fleet.ships))) for fleet in fleets]


def fleet_with(ship: Ship, fleets: Iterable[Fleet]) -> Fleet:
    return next(fleet for fleet in fleets if any(other is ship for other in fleet.ships))
