"""Repair and resupply (C19, C20)."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from rulebook.battle.engine.fittings import fittings
from rulebook.ships.classes import is_auxiliary
from rulebook.ships.condition import Damage
from rulebook.strategy.events import Refitted
from rulebook.strategy.fleets import Designs, Fleet, Ship
from rulebook.strategy.hexes import Hex
from rulebook.strategy.options import CampaignOptions
from rulebook.terms import Tag

_SALVO_STORES = ("magazine", "salvo_rack")


class Depots(NamedTuple):
    repairs: set[Hex]  # yards and motherships
    reloads: set[Hex]  # those, and auxiliaries


def depots(yards: Iterable[Hex], fleets: Iterable[tuple[Hex, Fleet]], designs: Designs) -> Depots:
    free = ((hex, fleet) for hex, fleet in fleets if not fleet.engaged)
    ships = [(hex, designs[ship.design]) for hex, fleet in free for ship in fleet.ships]
    repairs = {*yards, *(hex for hex, design in ships if design.role == "mothership")}
    return Depots(repairs, repairs | {hex for hex, design in ships if is_auxiliary(design)})


def without_salvoes(ship: Ship, designs: Designs, options: CampaignOptions) -> dict[str, int]:
    """What it has spent, other than salvo missiles."""
    spent = ship.condition.spent
    fitted = fittings(designs[ship.design], options.battle) if spent else []
    stores = {fitting.name for fitting in fitted if fitting.type in _SALVO_STORES}
    return {name: shots for name, shots in spent.items() if name.split("/")[0] not in stores}


def refit(
    tag: Tag, fleet: Fleet, origin: Hex, before: Depots, after: Depots, options: CampaignOptions
) -> Refitted | None:
    """Mend and reload what the depots allow, at either end of the fleet's move."""
    mends = not options.lasting_damage or origin in before.repairs or fleet.hex in after.repairs
    reloads = not options.auxiliaries or origin in before.reloads or fleet.hex in after.reloads
    damaged = [ship for ship in fleet.ships if mends and ship.condition.damage != Damage()]
    # A34: a living ship needs no yard to grow back what it has consumed.
    hungry = [ship for ship in fleet.ships if not mends and ship.condition.damage.consumed]
    for ship in hungry:
        ship.condition = replace(ship.condition, damage=replace(ship.condition.damage, consumed=0))
    empty = [ship for ship in fleet.ships if reloads and ship.condition.spent]
    for ship in damaged:
        ship.condition = replace(ship.condition, damage=Damage())
    for ship in empty:
        ship.condition = replace(ship.condition, spent={})
    damaged += hungry
    if not damaged and not empty:
        return None
    return Refitted(tag, fleet.hex, tuple(s.id for s in damaged), tuple(s.id for s in empty))
