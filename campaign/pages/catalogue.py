"""A faction's designs, as the build panel and the fleet list show them."""

from msgspec import Struct

from rulebook.ships.classes import class_name, class_of, size_group
from rulebook.ships.design import Design
from rulebook.ships.pricing import fighter_cost, fighter_types, npv, points_with_fighters
from rulebook.ships.races import thrust_rating
from rulebook.ships.summary import armament, defences
from rulebook.strategy.view import View
from rulebook.strategy.waiting_designs import ruled_out_by


class Load(Struct, frozen=True):
    fighters: str
    price: int  # of the ship, with these in every bay


class Listing(Struct, frozen=True):
    name: str
    code: str
    class_name: str
    group: str
    price: int  # with its usual fighters
    hull: int
    thrust: int
    bays: int
    armament: str
    defences: str
    notes: str
    loads: list[Load]
    for_sale: bool
    rules_out: list[str]  # the designs awaiting approval that building it would set aside


def catalogue(view: View) -> list[Listing]:
    """Every design that the faction builds or sails: warships first, the cheapest first."""
    designs = sorted(view.designs.values(), key=lambda d: (d.role != "warship", npv(d)))
    return [_listing(view, design) for design in designs]


def _listing(view: View, design: Design) -> Listing:
    bays = len(design.fitted("hangar"))
    loads = [Load(kind, npv(design) + bays * fighter_cost(kind)) for kind in fighter_types(design)]
    return Listing(
        name=design.name,
        code=class_of(design),
        class_name=class_name(design),
        group=size_group(design),
        price=points_with_fighters(design),
        hull=design.hull,
        thrust=thrust_rating(design),
        bays=bays,
        armament=armament(design),
        defences=defences(design),
        notes=design.notes,
        loads=[*loads, Load("none", npv(design))] if bays else [],
        for_sale=design.name in view.faction.catalogue,
        rules_out=ruled_out_by(view, [design.name]),
    )
