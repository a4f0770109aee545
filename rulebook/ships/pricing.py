"""What a design weighs and costs (D1-D4, D13)."""

from msgspec.structs import replace

from rulebook.ships.design import MASSES, Design, System, once_per_design
from rulebook.ships.parts import BillLine, Cost, Part
from rulebook.ships.races import RACES, fitted_parts
from rulebook.ships.races.common import FIGHTER_COSTS


def bill(design: Design) -> list[BillLine]:
    """Every part with its mass and points, the bare hull first. The points add up to the NPV."""
    lines = [BillLine(f"bare hull, mass {design.mass}", 0, design.mass)]
    lines += [line for line in RACES[design.race].structure(design) if line.mass]
    for system, part in fitted_parts(design):
        lines.append(BillLine(_entry_label(system, part), *_entry_cost(design, system, part)))
    return lines


@once_per_design
def npv(design: Design) -> int:
    """The design's points, without fighters."""
    return sum(line.points for line in bill(design))


def fighter_cost(kind: str) -> int:
    """The points of one group of six."""
    return FIGHTER_COSTS[kind]


def fighter_types(design: Design) -> tuple[str, ...]:
    """The kinds of fighter group that the design's race may buy."""
    return RACES[design.race].fighters


def points_with_fighters(design: Design) -> int:
    """The NPV and the design's usual load of fighters."""
    return npv(design) + sum(map(fighter_cost, design.fighters))


def spare_mass(design: Design) -> int:
    """The mass that no part uses; below zero if the parts do not fit."""
    return design.mass - sum(line.mass for line in bill(design))


def snug_mass(design: Design) -> int | None:
    """The least total mass that holds these parts, if any does."""
    mass = MASSES[0]
    while mass in MASSES and (spare := spare_mass(replace(design, mass=mass))) < 0:
        mass -= spare
    return mass if mass in MASSES else None


def weapon_mass(design: Design) -> dict[str, int]:
    """The mass of the offensive weapons, by family."""
    masses: dict[str, int] = {}
    for system, part in fitted_parts(design):
        if part.family:
            mass = _entry_cost(design, system, part).mass
            masses[part.family] = masses.get(part.family, 0) + mass
    return masses


def _entry_cost(design: Design, system: System, part: Part) -> Cost:
    each = part.cost(system, design.mass)
    return Cost(each.mass * system.count, each.points * system.count)


def _entry_label(system: System, part: Part) -> str:
    count = f"{system.count}× " if system.count > 1 else ""
    arcs = "all round" if len(system.arcs) == 6 else " ".join(system.arcs)
    return f"{count}{part.label(system)}" + (f" ({arcs})" if arcs else "")
