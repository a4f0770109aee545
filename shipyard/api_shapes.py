"""The design file (D20) as the API's schema shows it. `rulebook.ships.designfile` reads it."""

from typing import NotRequired, TypedDict, cast

from rulebook.ships.design import Design
from rulebook.ships.writing import as_table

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


DESIGN_FILE = (DesignTable, DesignList)


def table_of(design: Design) -> DesignTable:
    return cast(DesignTable, as_table(design))
