"""The ships that a faction may pick for a fleet, and the auxiliaries that come with them."""

from collections.abc import Iterable

from rulebook.orders.names import Refusal, find_name
from rulebook.ships.classes import is_auxiliary, is_fleet_auxiliary
from rulebook.ships.design import Design
from rulebook.ships.limits import in_task_force
from rulebook.ships.selection import with_air_wing
from rulebook.strategy.view import View

_SELF_SUFFICIENT = "savasku"


def needs_auxiliaries(race: str) -> bool:
    return race != _SELF_SUFFICIENT


def on_offer(view: View) -> list[Design]:
    """The warships on its list that can jump. Fighters cannot be bought, so carriers have them."""
    designs = (view.designs[name] for name in view.faction.catalogue)
    return [with_air_wing(design) for design in designs if in_task_force(design) and design.ftl]


def warship(view: View, typed: str) -> Design:
    design = with_air_wing(view.designs[find_name(typed, view.designs, "design")])
    if design not in on_offer(view):
        hint = ". REQUEST AOE asks for one, from turn 1" if is_auxiliary(design) else ""
        raise Refusal(
            f"only warships on your list that can jump are picked, not a {design.name}{hint}"
        )
    return design


def check_count(view: View, count: int, size: int) -> None:
    most = view.options.caps.limits(size).ships
    if count < 1:
        raise Refusal("the number of ships must be 1 or more")
    if count > most:
        excess = f"{count - most} over the limit of {most}"
        raise Refusal(f"that is {count} ships, {excess} for a {size} fleet")


def free_auxiliary(view: View) -> list[Design]:
    """The first AOE on its list, or none if it has none or needs none."""
    designs = (view.designs[name] for name in view.faction.catalogue)
    found = [design for design in designs if is_fleet_auxiliary(design)]
    return found[:1] if needs_auxiliaries(view.race) else []


def with_auxiliary(view: View, warships: Iterable[Design]) -> list[Design]:
    """A reinforcement with fighters brings a free AOE (C33)."""
    ships = list(warships)
    return ships + free_auxiliary(view) * any(design.fighters for design in ships)
