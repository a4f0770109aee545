"""Design files (D20) and navy files (D27) as the API's schema shows them."""

from typing import NotRequired, TypedDict, cast

from rulebook.ships.design import Design
from rulebook.ships.doctrine import Doctrine
from rulebook.ships.navy import Navy
from rulebook.ships.writing import as_table, navy_table

# `type`, `arcs` and `count`, and whichever keys that type of system has.
SystemTable = dict[str, bool | int | str | list[str]]

DesignTable = TypedDict(
    "DesignTable",
    {
        "name": str,
        "race": NotRequired[str],
        "class": NotRequired[str],
        "role": NotRequired[str],
        "splaarg_rules": NotRequired[str],
        "notes": NotRequired[str],
        "mass": int,
        "hull": int,
        "armour": NotRequired[int | list[int]],
        "thrust": NotRequired[int],
        "power": NotRequired[int],
        "streamlining": NotRequired[str],
        "fighters": NotRequired[list[str]],
        "ftl": NotRequired[bool],
        "systems": NotRequired[list[SystemTable]],
    },
)


class DesignList(TypedDict):
    ships: list[DesignTable]


class NavyShipTable(DesignTable):
    quantity: NotRequired[int]


class NavyTable(TypedDict):
    name: str
    race: NotRequired[str]
    motto: NotRequired[str]
    description: NotRequired[str]
    doctrine: NotRequired[Doctrine]
    ship_names: NotRequired[list[str]]
    ships: list[NavyShipTable]


DESIGN_FILE = (DesignTable, DesignList)
NAVY_FILE = (NavyTable, *DESIGN_FILE)


def table_of(design: Design) -> DesignTable:
    return cast(DesignTable, as_table(design))


def navy_table_of(navy: Navy) -> NavyTable:
    return cast(NavyTable, navy_table(navy))
