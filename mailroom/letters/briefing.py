"""All that a player needs to write a turn's orders with no map to hand, and a template to fill."""

from collections import Counter

from mailroom.letters import layout
from mailroom.letters.layout import Block
from rulebook.orders.campaign import Build, Hold, Move, Reinforce, RequestAuxiliary, StartAt
from rulebook.ships.classes import class_of
from rulebook.ships.condition import GROUP_SIZE
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.races import thrust_rating
from rulebook.ships.summary import armament
from rulebook.strategy.caps import SIZES, warship_points
from rulebook.strategy.events import class_list, counted, listed
from rulebook.strategy.execution import stock_orders
from rulebook.strategy.fleets import Fleet, Ship, at_full_strength, can_jump, ship_points
from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.modes import mode_of
from rulebook.strategy.planning.forecast import Forecast
from rulebook.strategy.resource_free.first_fleet import starts
from rulebook.strategy.resource_free.picks import on_offer
from rulebook.strategy.standing import by_name
from rulebook.strategy.view import SystemView, View

_DESIGNING = [
    "Attach design files (.toml or .json, ours or the Ship Builder's) to a reply. They take the"
    " place of stock designs, and the receipt shows the sheet or lists what to mend.",
    "You have your stock navy's doctrine until you declare another: reply HELP DOCTRINE."
    " An alien race always keeps its own.",
    "Design before you build. A design that you have built is frozen, and keeps its class.",
]


def briefing(view: View) -> list[Block]:
    known = [s for s in view.systems if s.seen is not None]
    unvisited = [f"{s.name} ({s.hex}, {_worth(view, s)})" for s in view.systems if s.seen is None]
    designing = view.turn == 0 and view.options.designs == "player"
    mode = mode_of(view.options)
    designs, title, unit = mode.designs_on_offer(view), mode.words.catalogue, mode.words.unit
    prices = [f"{d.name} ({class_of(d)}) {points_with_fighters(d)}" for d in designs]
    if view.turn == 0:
        prices = [
            f"{price} {unit}, thrust {thrust_rating(design)}: {armament(design)}."
            for price, design in zip(prices, designs, strict=True)
        ]
    if view.faction.out:
        return layout.section("Systems that you know", [_system(view, system) for system in known])
    return [
        *layout.section("Systems that you know", [_system(view, system) for system in known]),
        *layout.section("Systems not yet visited", [", ".join(unvisited)] if unvisited else []),
        *layout.section("Rivals", _rivals(view)),
        *layout.section(title, prices if view.turn == 0 else [", ".join(prices)]),
        *layout.section("Fleet caps", _caps(view) if view.options.fleet_caps else []),
        *layout.section("Your own designs", _DESIGNING if designing else []),
    ]


def order_template(view: View) -> list[Block]:
    """As it stands it is a legal set of orders, which changes nothing but buys the first fleet."""
    lines = ["ORDERS"]
    for hex in sorted({fleet.hex for fleet in view.fleets}) if view.turn else ():
        lines += _station_lines(view, hex)
    if view.turn == 0:
        lines += _start_lines(view) if starts(view) else []
        lines += layout.comment("Your navy's stock fleet. A scout is enough to hold a system.")
        lines += [str(by_name(view, order)) for order in stock_orders(view, view.race)]
    lines += _move_lines(view) if view.turn else []
    lines += _reinforcement_lines(view)
    for hex in view.workshops if view.turn else ():
        lines.append(f"# {Build(design=view.faction.catalogue[0], place=_place(view, hex))}")
    advice = (
        "Write your orders at the top of your reply in plain words, as in “build two frigates”,"
        " and end with “ready”. Or copy these lines there and change them; a line with # is"
        " ignored. Reply HELP for the list of orders, or SUGGEST for what the computer would do."
    )
    orders = layout.verbatim([*lines, "READY", "END"])
    return [layout.heading(f"Your orders for turn {view.turn}"), layout.paragraph(advice), orders]


def means(view: View) -> str:
    """For the opening of a report."""
    own = view.faction
    return mode_of(view.options).words.means.format(treasury=own.treasury, income=own.income)


def outlay(view: View, forecast: Forecast) -> list[str]:
    """For a receipt: what the orders spend, or else which ships they bring."""
    if mode_of(view.options).has_economy:
        return [f"You spend {forecast.spent} RP, and keep {forecast.treasury}."]
    return [
        f"{counted(Counter(landing.ships).elements())} will join {landing.fleet}"
        f" at {view.place_name(landing.hex)}."
        for landing in forecast.landings
    ]


def _start_lines(view: View) -> list[str]:
    choices = listed(map(view.place_name, starts(view)))
    advice = f"You may start at {choices}. The BUILD lines need not change."
    return [*layout.comment(advice), str(StartAt(_place(view, view.faction.home)))]


def _move_lines(view: View) -> list[str]:
    """Examples, since the fleets' own lines show only how to stay."""
    mobile = {
        fleet.name: [ship for ship in fleet.ships if can_jump(ship, view.designs)]
        for fleet in view.fleets
    }
    fleet = max(view.fleets, key=lambda fleet: len(mobile[fleet.name]), default=None)
    if fleet is None or not (ships := mobile[fleet.name]):
        return []
    goal = min(
        (system for system in view.systems if system.hex != fleet.hex),
        key=lambda system: (view.holds(system.hex), distance(system.hex, fleet.hex)),
    )
    cheapest = min(ships, key=lambda ship: ship_points(ship, view.designs))
    return [
        *layout.comment("To send a fleet, put a line like this in place of its HOLD:"),
        f"# {Move(fleet.name, goal.name)}",
        *layout.comment("To send only some ships, name them:"),
        f"# {Move((cheapest.id,), goal.name)}",
    ]


def _reinforcement_lines(view: View) -> list[str]:
    if not view.faction.reinforcements:
        return []
    held = [system.hex for system in view.systems if view.holds(system.hex)]
    example = _place(view, held[0] if held else view.faction.home)
    lines = layout.comment(
        "Reinforcements, which REINFORCE lines place in this order. Without one, each lands at"
        " the system nearest home that has no fleet, or else where there is most room."
    )
    for due in view.faction.reinforcements:
        ships = "WITH picks its ships" if due.ships is None else counted(due.ships)
        lots = tuple((2, design.name) for design in on_offer(view)[:1] if due.ships is None)
        lines += [*layout.comment(f"A {due.size} fleet: {ships}"), f"# {Reinforce(example, lots)}"]
    return [*lines, f"# {RequestAuxiliary()}"]


def _caps(view: View) -> list[str]:
    return [
        f"Size {row.points}: {row.capital_points} points of capital ships, {row.heavy_points} with"
        f" cruisers; ships {row.ships}, fighter groups {row.fighter_groups}, wombs {row.wombs}."
        for row in map(view.options.caps.limits, SIZES)
    ]


def _worth(view: View, system: SystemView) -> str:
    return f"{system.rp or '?'} {mode_of(view.options).words.unit}"


def _place(view: View, hex: Hex) -> str:
    return view.system_at[hex].name if hex in view.system_at else hex


def _system(view: View, system: SystemView) -> str:
    owner = "yours" if view.holds(system.hex) else f"held by {system.owner or 'nobody'}"
    owner = "lost, and its owner is not known" if system.lost else owner
    facts = [_worth(view, system), owner]
    if system.yard:
        facts.append("yard")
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
    reach = [f"{s.name} ({_worth(view, s)}{f', {s.owner}' if s.owner else ''})" for s in near]
    lines = layout.comment(
        f"At {view.place_name(hex)}, a jump from {listed(reach) or 'no system'}:"
    )
    for fleet in (fleet for fleet in view.fleets if fleet.hex == hex):
        points = sum(ship_points(ship, view.designs) for ship in fleet.ships)
        capped = warship_points(at_full_strength(fleet.ships, view.designs))
        size = f" ({capped} toward its size of {fleet.size})" if fleet.size else ""
        lines += layout.comment(f"{', '.join(map(_ship, fleet.ships))}; {points} points{size}")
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
