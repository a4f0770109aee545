"""Sa'Vasku technology (D4, D8) and doctrine (A37). Their ships are alive."""

from collections.abc import Iterator

from rulebook.files.fields import Number
from rulebook.ships.design import Design
from rulebook.ships.looks import Look
from rulebook.ships.parts import (
    BillLine,
    Inborn,
    Part,
    Race,
    by_mass,
    catalogue,
    fixed,
    pct,
)
from rulebook.ships.races import common


def thrust_cost(design: Design, thrust: int, damaged: bool = False) -> int:
    """The power that the drive node needs (A22)."""
    return pct(design.mass, (4 if damaged else 2) * thrust) if thrust else 0


def thrust_bought(design: Design, power: int, damaged: bool = False) -> int:
    """The most whose cost, once rounded, is within that power."""
    return (100 * power + 49) // ((4 if damaged else 2) * design.mass) if power else 0


def generators(design: Design) -> tuple[int, ...]:
    """The power lost with each row of biomass, the larger shares lower down (A20)."""
    rows = min(4, design.hull)
    share, spare = divmod(design.power, rows)
    return tuple(share + (row >= rows - spare) for row in range(rows))


def _thrust_rating(design: Design) -> int:
    """The most that half its power will buy (A22)."""
    return 0 if design.role == "base" else thrust_bought(design, (design.power + 1) // 2)


def _structure(design: Design) -> Iterator[BillLine]:
    yield BillLine("biomass", *by_mass(design.hull, 2))
    yield BillLine("carapace", *by_mass(sum(design.armour), 2))
    yield BillLine("power generators", *by_mass(design.power, 2))
    if design.role != "base":
        yield BillLine("drive node", *by_mass(pct(design.mass, 10), 2))
    yield common.ftl_drive(design)


def _doctrine(design: Design) -> Iterator[str]:
    yield from common.at_least("biomass", design.hull, pct(design.mass, 15))
    yield from common.at_least("power", design.power, pct(design.mass, 15))
    yield from common.at_most("carapace boxes", sum(design.armour), pct(design.mass, 10))
    yield from common.must_carry(design, _STINGER, _CORTEX)


_STINGER = Part(
    "stinger",
    "stinger node",
    fixed(2, 6),
    arc_counts=lambda _: (3,),
    family="stingers",
    is_lightest_gun=lambda _: True,
)
_CORTEX = Part("cortex", "cortex node", fixed(1, 4), fire_control=True)

SAVASKU = Race(
    id="savasku",
    name="Sa'Vasku",
    parts=catalogue(
        _STINGER,
        Part("pod_launcher", "pod launcher", fixed(3, 9), arc_counts=lambda _: (1,), family="pods"),
        Part("spicule", "spicule", fixed(1, 3), point_defence=True),
        Part(
            "screen_node",
            "screen node",
            lambda _, mass: by_mass(max(3, pct(mass, 5)), 3),
            defence=True,
        ),
        _CORTEX,
        Part("drone_womb", "drone womb", fixed(3, 9)),
    ),
    structure=_structure,
    keys={"armour": Number(default=0), "power": Number(1)},
    fighters=(),
    crewed=False,
    doctrine=Inborn(
        "A37",
        "biomass and power each of at least 15 % of the mass; a carapace of at most 10 %; "
        "a stinger node and a cortex node",
        _doctrine,
    ),
    drive="drive_node",
    thrust_rating=_thrust_rating,
    words={"hull": "biomass", "armour": "carapace"},
    navy="shoal",
    look=Look(
        22,
        "q6-5 12 0t12 0",
        armour="M0-8Q9 0 0 8-9 0 0-8Z",
        hull="M-1-8Q9-9 8 1 8 9 0 8-9 8-8-1-8-8-1-8Z",
        accent="#c9a2ff",
        counter="M0-22 3-11 11-14 7-4 15 2 7 5 9 17 2 10 0 15-2 10-9 17-7 5-15 2-7-4-11-14-3-11Z",
    ),
)
