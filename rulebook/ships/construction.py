"""Whether a design can be built at all: the rules that span its entries (D3, D5, D13, D16)."""

from collections.abc import Iterator

from rulebook.ships.design import Design
from rulebook.ships.parts import pct
from rulebook.ships.pricing import spare_mass
from rulebook.ships.races import RACES, fitted_parts


def construction_problems(design: Design, *, whole: bool = True) -> Iterator[str]:
    """Unless the design is `whole`, some entries were unreadable and are missing from it."""
    if design.hull < (least := pct(design.mass, 10)):
        yield f"hull {design.hull} is too few boxes: mass {design.mass} needs {least} (D5)"
    if (excess := -spare_mass(design)) > 0:
        yield (
            f"the parts weigh {'' if whole else 'at least '}{design.mass + excess}, "
            f"which is {excess} more than the ship's mass of {design.mass} (D3)"
        )
    if design.role == "base" and design.thrust:
        yield "a base has no main drive: leave out thrust (D16)"
    if design.role == "base" and design.ftl:
        yield "a base has no FTL drive: leave out ftl (D16)"
    groups, bays = len(design.fighters), _bays(design)
    if whole and groups > bays:
        yield f"each fighter group needs a hangar: it lists {groups} and has {bays} (D13)"
    for rule in RACES[design.race].rules:
        yield from rule(design)


def design_warnings(design: Design) -> list[str]:
    """What is legal but probably not meant."""
    warnings = []
    if spare := spare_mass(design):
        warnings.append(f"{spare} of its {design.mass} mass is unused but still paid for (D3)")
    if not design.ftl and design.role != "base":
        warnings.append("it has no FTL drive, so it leaves a system only if carried or towed (D16)")
    directed = any(part.fire_control for _, part in fitted_parts(design))
    if any(system.arcs for system in design.systems) and not directed:
        warnings.append("it has weapons but no fire control, so it cannot fire them (B24)")
    if empty := empty_bays(design):
        bays = "its fighter bay is" if empty == 1 else f"its {empty} fighter bays are"
        if design.fighters:
            bays = f"{empty} of its {_bays(design)} fighter bays {'is' if empty == 1 else 'are'}"
        warnings.append(f"{bays} empty, since the design lists no fighters to go there (D13)")
    return warnings


def empty_bays(design: Design) -> int:
    return max(0, _bays(design) - len(design.fighters))


def _bays(design: Design) -> int:
    return sum(system.count for system in design.systems if system.type == "hangar")
