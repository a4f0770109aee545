"""What a navy lacks for a campaign, and the stock designs that it is lent for that (C38)."""

from collections.abc import Callable, Mapping
from itertools import chain, count
from typing import NamedTuple

from msgspec.structs import replace

from rulebook.ships.classes import class_of, is_fleet_auxiliary
from rulebook.ships.design import Design
from rulebook.ships.limits import in_task_force
from rulebook.ships.navy import Navy
from rulebook.ships.pricing import npv
from rulebook.ships.races import RACES
from rulebook.ships.roll import navies


class Loan(NamedTuple):
    lack: str  # such as "a scout"
    purpose: str
    design: Design

    def __str__(self) -> str:
        return f"It lacks {self.lack}, {self.purpose}, so it is lent the {self.design.name}."


def loans(navy: Navy, roll: Mapping[str, Navy] | None = None) -> list[Loan]:
    """The cheapest of each kind in its race's usual navy. A race that has none needs none.

    A campaign that has begun gives its own `roll` of the stock navies.
    """
    stock = sorted((roll or navies())[RACES[navy.race].navy].designs, key=npv)
    cheapest = next(npv(design) for design in stock if _can_picket(design))

    def is_scout(design: Design) -> bool:
        return _can_picket(design) and (class_of(design) == "SC" or npv(design) <= cheapest)

    wanted: list[tuple[str, str, Callable[[Design], bool]]] = [
        ("a scout", "to hold systems cheaply", is_scout),
        ("an auxiliary", "to resupply fleets", is_fleet_auxiliary),
        ("a base", "to guard a world", lambda d: d.role == "base"),
        ("a mothership", "for a start with one", lambda d: d.role == "mothership" and d.ftl),
    ]
    return [
        Loan(lack, purpose, _under_a_free_name(lent, navy))
        for lack, purpose, will_do in wanted
        if not any(map(will_do, navy.designs)) and (lent := next(filter(will_do, stock), None))
    ]


def _can_picket(design: Design) -> bool:
    return in_task_force(design) and design.ftl


def _under_a_free_name(design: Design, navy: Navy) -> Design:
    used = {each.name.casefold() for each in navy.designs}
    names = chain([design.name], (f"{design.name} Mk {mark}" for mark in count(2)))
    name = next(name for name in names if name.casefold() not in used)
    return design if name == design.name else replace(design, name=name)
