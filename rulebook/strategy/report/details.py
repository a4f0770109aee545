"""Ships, fleets, systems and designs in full, for a player who asks."""

from collections.abc import Iterator

from msgspec.structs import astuple

from rulebook.ships.classes import class_of
from rulebook.ships.condition import GROUP_SIZE
from rulebook.ships.design import Design
from rulebook.ships.limits import UNITS
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.races import thrust_rating
from rulebook.ships.summary import armament
from rulebook.strategy.caps import SIZES
from rulebook.strategy.fleets import Fleet, Ship, ship_points, ships_of
from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.modes import mode_of
from rulebook.strategy.report.navy import fleet_row
from rulebook.strategy.room import room_left
from rulebook.strategy.view import SystemView, View
from rulebook.strategy.wording import class_list, listed


def ship_line(view: View, ship: Ship) -> str:
    design = view.designs[ship.design]
    facts = [f"{design.name} ({class_of(design)})", f"{ship_points(ship, view.designs)} points"]
    return f"{ship.id} {ship.name}: {', '.join([*facts, *_troubles(design, ship)])}."


def _troubles(design: Design, ship: Ship) -> Iterator[str]:
    damage, wing = ship.condition.damage, ship.condition.fighters
    if damage.hull:
        yield f"hull {design.hull - damage.hull} of {design.hull}"
    if damage.armour:
        yield f"{damage.armour} armour lost"
    if damage.drive_hits:
        yield "drive damaged" if damage.drive_hits == 1 else "drive out"
    if damage.ftl_out:
        yield "no FTL"
    if damage.knocked_out:
        yield f"{listed(damage.knocked_out)} out"
    if ship.condition.spent:
        yield "needs reloads"
    if bays := len(design.fitted("hangar")):
        yield f"fighters {sum(group.strength for group in wing)} of {bays * GROUP_SIZE}"
    if ship.engaged:
        yield "in battle, and takes no orders"
    if ship.retreated:
        yield "retreated, and cannot move this turn"


def fleet_line(view: View, fleet: Fleet) -> str:
    row = fleet_row(view, fleet)
    size = f", size {fleet.size}" if fleet.size else ""
    return f"{row.name} at {row.station}: {row.ships}; {row.points} points{size}."


def design_line(view: View, design: Design) -> str:
    price = f"{points_with_fighters(design)} {mode_of(view.options).words.unit}"
    thrust = thrust_rating(design)
    return f"{design.name} ({class_of(design)}) {price}, thrust {thrust}: {armament(design)}."


def system_line(view: View, system: SystemView) -> str:
    facts = [worth(view, system), _ownership(view, system)]
    if system.yard:
        facts.append("yard")
    if system.battle:
        facts.append("locked by a battle")
    facts += [f"{tag} has {class_list(force)}" for tag, force in system.forces.items()]
    age = f" (as of turn {system.seen})" if system.seen not in (None, view.turn) else ""
    return f"{system.name} ({system.hex}): {', '.join(facts)}{age}."


def _ownership(view: View, system: SystemView) -> str:
    if system.seen is None:
        return "not yet visited"
    if system.lost:
        return "lost, and its owner is not known"
    return "yours" if view.holds(system.hex) else f"held by {system.owner or 'nobody'}"


def worth(view: View, system: SystemView) -> str:
    return f"{system.rp or '?'} {mode_of(view.options).words.unit}"


def within_a_jump(view: View, hex: Hex) -> list[SystemView]:
    return [s for s in view.systems if 0 < distance(s.hex, hex) <= view.options.jump_range]


def room_line(view: View, hex: Hex) -> str:
    size = next((fleet.size for fleet in view.fleets if fleet.hex == hex), None)
    room = room_left(ships_of(view.fleets, hex), view.designs, view.options, size)
    left = zip(astuple(room), UNITS, strict=True)
    has_wombs = any(design.fitted("drone_womb") for design in view.designs.values())
    parts = [f"{max(0, n)} {unit}" for n, unit in left if has_wombs or unit != UNITS[-1]]
    return f"Room left at {view.place_name(hex)}: {', '.join(parts)}."


def cap_lines(view: View) -> list[str]:
    rows = map(view.options.caps.limits, SIZES) if view.options.fleet_caps else ()
    return [
        f"Size {row.points}: {row.capital_points} points of capital ships, {row.heavy_points} with"
        f" cruisers; ships {row.ships}, fighter groups {row.fighter_groups}, wombs {row.wombs}."
        for row in rows
    ]


def rivals_line(view: View) -> str:
    own = view.faction
    standing = {
        **dict.fromkeys(own.offers_made, ": you have offered a truce"),
        **dict.fromkeys(own.offers_received, ": offers you a truce"),
        **dict.fromkeys(own.partners, ": in truce with you"),
        **{tag: f": in truce with you until turn {n}" for tag, n in own.truces_until.items()},
        **dict.fromkeys(own.truces_ending, ": your truce is ending"),
        **dict.fromkeys(view.allies, ": your ally"),
    }
    rivals = [banner for banner in view.factions if banner.tag != own.tag]
    return "; ".join(f"{r.name} ({r.tag}){standing.get(r.tag, '')}" for r in rivals) + "."
