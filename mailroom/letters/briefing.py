"""All that a player needs to write a turn's orders with no map to hand, and a template to fill."""

from mailroom.letters import layout
from mailroom.letters.layout import Block
from rulebook.orders.campaign import Build, Hold, Move
from rulebook.ships.classes import class_of
from rulebook.ships.condition import GROUP_SIZE
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.summary import armament
from rulebook.strategy.events import class_list, listed
from rulebook.strategy.execution import stock_orders
from rulebook.strategy.fleets import Fleet, Ship, ship_points
from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.view import SystemView, View

_DESIGNING = [
    "Attach design files (.toml or .json, ours or the Ship Builder's) to a reply. They take the"
    " place of stock designs, and the receipt shows the sheet or lists what to mend.",
    "You have your stock navy's doctrine until you declare another: reply HELP DOCTRINE.",
    "Design before you build. A design that you have built is frozen, and keeps its class.",
]


def briefing(view: View) -> list[Block]:
    known = [s for s in view.systems if s.seen is not None]
    unvisited = [f"{s.name} ({s.hex}, {s.rp or '?'} RP)" for s in view.systems if s.seen is None]
    designing = view.turn == 0 and view.options.designs == "player"
    designs = [view.designs[name] for name in view.faction.catalogue]
    prices = [f"{d.name} ({class_of(d)}) {points_with_fighters(d)}" for d in designs]
    if view.turn == 0:
        prices = [
            f"{price} RP, thrust {design.thrust}: {armament(design)}."
            for price, design in zip(prices, designs, strict=True)
        ]
    return [
        *layout.section("Systems that you know", [_system(view, system) for system in known]),
        *layout.section("Systems not yet visited", [", ".join(unvisited)] if unvisited else []),
        *layout.section("Rivals", _rivals(view)),
        *layout.section("What you can build", prices if view.turn == 0 else [", ".join(prices)]),
        *layout.section("Your own designs", _DESIGNING if designing else []),
    ]


def order_template(view: View) -> list[Block]:
    """As it stands it is a legal set of orders, which changes nothing but buys the first fleet."""
    lines = ["ORDERS"]
    for hex in sorted({fleet.hex for fleet in view.fleets}) if view.turn else ():
        lines += _station_lines(view, hex)
    if view.turn == 0:
        race = next(banner.race for banner in view.factions if banner.tag == view.faction.tag)
        lines += layout.comment("Your navy's stock fleet. A scout is enough to hold a system.")
        lines += map(str, stock_orders(view, race))
    for hex in view.workshops if view.turn else ():
        lines.append(f"# {Build(design=view.faction.catalogue[0], place=_place(view, hex))}")
    advice = (
        "Copy these lines to the top of your reply and change them; a line with # is ignored."
        " Reply HELP for the list of orders."
    )
    orders = layout.verbatim([*lines, "READY", "END"])
    return [layout.heading(f"Your orders for turn {view.turn}"), layout.paragraph(advice), orders]


def _place(view: View, hex: Hex) -> str:
    return view.system_at[hex].name if hex in view.system_at else hex


def _system(view: View, system: SystemView) -> str:
    owner = "yours" if view.holds(system.hex) else f"held by {system.owner or 'nobody'}"
    facts = [f"{system.rp} RP", owner, *["yard"] * system.yard]
    facts += [f"{tag} has {class_list(force)}" for tag, force in system.forces.items()]
    age = f" (as of turn {system.seen})" if system.seen != view.turn else ""
    return f"{system.name} ({system.hex}): {', '.join(facts)}{age}."


def _rivals(view: View) -> list[str]:
    own = view.faction
    standing = {
        **dict.fromkeys(own.offers_made, ": you have offered a truce"),
        **dict.fromkeys(own.offers_received, ": offers you a truce"),
        **dict.fromkeys(own.partners, ": in truce with you"),
        **dict.fromkeys(own.truces_ending, ": your truce is ending"),
        **dict.fromkeys(view.allies, ": your ally"),
    }
    rivals = [banner for banner in view.factions if banner.tag != own.tag]
    names = [f"{rival.name} ({rival.tag}){standing.get(rival.tag, '')}" for rival in rivals]
    return ["; ".join(names) + "."]


def _station_lines(view: View, hex: Hex) -> list[str]:
    near = [s for s in view.systems if 0 < distance(s.hex, hex) <= view.options.jump_range]
    reach = [f"{s.name} ({s.rp or '?'} RP{f', {s.owner}' if s.owner else ''})" for s in near]
    lines = layout.comment(
        f"At {view.place_name(hex)}, a jump from {listed(reach) or 'no system'}:"
    )
    for fleet in (fleet for fleet in view.fleets if fleet.hex == hex):
        points = sum(ship_points(ship, view.designs) for ship in fleet.ships)
        lines += layout.comment(f"{', '.join(map(_ship, fleet.ships))}; {points} points")
        lines.append(_course(view, fleet))
    return [*lines, ""]


def _course(view: View, fleet: Fleet) -> str:
    if not fleet.route:
        return str(Hold(fleet.name))
    # A route goes on by itself, and to order it again would forget its VIA places.
    return f"# {Move(fleet.name, _place(view, fleet.route[-1]))}   # under way"


def _ship(ship: Ship) -> str:
    condition = ship.condition
    troubles = {
        "damaged": condition.damage.hull or condition.damage.knocked_out,
        "no FTL": condition.damage.ftl_out,
        "retreated": ship.retreated,
        "needs reloads": condition.spent,
        "short of fighters": any(group.strength < GROUP_SIZE for group in condition.fighters),
    }
    notes = ", ".join(trouble for trouble, applies in troubles.items() if applies)
    return f"{ship.id} {ship.design}" + (f" ({notes})" if notes else "")
