"""One faction's orders, made real (C5, steps 6 to 9)."""

from collections import Counter

from msgspec.structs import replace

from rulebook.dice import Dice
from rulebook.orders.campaign import Build
from rulebook.orders.grammar import IN_CAMPAIGNS
from rulebook.orders.parser import Line, parse_canonical
from rulebook.ships.limits import tighter
from rulebook.strategy.caps import SIZES, as_new, stock_force, usual_mix
from rulebook.strategy.events import Built, Event, Joined, Moved, Refused, ShipsLost
from rulebook.strategy.fleets import Fleet, Ship, ships_of
from rulebook.strategy.hexes import Hex
from rulebook.strategy.modes import mode_of
from rulebook.strategy.planning.crowding import force_breaches
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.planning.plan import plan
from rulebook.strategy.planning.yards import order_for
from rulebook.strategy.resource_free import picks
from rulebook.strategy.roster import Roster
from rulebook.strategy.state import Faction, State
from rulebook.strategy.supply import depots, refit
from rulebook.strategy.view import View, Viewer
from rulebook.strategy.waiting_designs import sparing_waiting

_CHANCE_STEPS = 360_000  # so that sixths and percentages are both exact


def execute(state: State, viewer: Viewer, faction: Faction, text: str, dice: Dice) -> list[Event]:
    known = viewer.view(faction.tag)
    parsed = parse_canonical(text, IN_CAMPAIGNS)
    draft = plan(known, parsed.lines, dice, faction.numbers_used)
    written = text.split("\n")
    events: list[Event] = [
        Refused(faction.tag, None, written[problem.line - 1].strip(), problem.message)
        for problem in parsed.problems + draft.problems
    ]
    if state.turn == 0 and not any(isinstance(event, Built | Joined) for event in draft.events):
        stock = enumerate(stock_orders(known), len(written) + 1)
        lines = draft.accepted + [Line(number, order) for number, order in stock]
        draft = plan(known, lines, dice, faction.numbers_used)
    events += draft.events
    built = {event.design for event in draft.events if isinstance(event, Built)}
    faction.office.built = sorted({*faction.office.built, *built})

    faction.fleets = draft.fleets
    faction.treasury = draft.treasury
    faction.standing = draft.standing
    faction.salvage += draft.salvage
    faction.numbers_used = sorted(draft.roster.numbers_used)
    yards = [system.hex for system in state.working(viewer.holdings[faction.tag]) if system.yard]
    events += _jump_and_refit(state, faction, draft, yards, dice)
    for hex in draft.new_yards:
        state.systems[hex].yard = True
    return events


def stock_orders(known: View) -> list[Build]:
    """The stock fleet, for a seat that buys nothing on turn 0 (C6)."""
    known, options = sparing_waiting(known), known.options
    budget = mode_of(options).first_fleet_points(known)
    offered = picks.on_offer(known)
    most = options.task_force
    force = stock_force(offered, replace(most, points=budget))
    sizes = [size for size in reversed(SIZES) if size <= budget] or [SIZES[0]]
    # Where points decide its size (C31), a fleet with gaps may fall under a smaller size's caps.
    for size in sizes[:1] if options.resource_free else sizes:
        if not force_breaches(as_new(force), options):
            break
        limits = replace(options.caps.limits(size), points=min(size, budget))
        if not options.resource_free:
            limits = tighter(limits, most)
        force = usual_mix(offered, limits)
    counts = Counter(design.name for design in force)
    home = known.faction.home
    return [order_for(known.designs[name], home, count) for name, count in counts.items()]


def lose(roster: Roster, ships: list[Ship], hex: Hex, cause: str) -> list[Event]:
    if not ships:
        return []
    roster.remove(ships)
    roster.disband_empty()
    names = {ship.id: f"{ship.name} ({ship.design})" for ship in ships}
    return [ShipsLost(roster.tag, hex, names, cause)]


def _jump_and_refit(
    state: State, faction: Faction, draft: Draft, yards: list[Hex], dice: Dice
) -> list[Event]:
    mode = mode_of(state.options)
    designs = state.designs_of(faction.tag)
    before = depots(yards, ((fleet.hex, fleet) for fleet in faction.fleets), designs)
    events = mode.replenish(state, faction, before.reloads)
    for ship in ships_of(faction.fleets):
        ship.retreated = False
    for fleet in [fleet for fleet in faction.fleets if not fleet.engaged]:
        fleet.came_from = None
        if draft.end_of(fleet) != fleet.hex:
            events += _jump(state, draft.roster, fleet, dice)
    events += mode.after_jumps(state, faction, draft)
    after = depots(yards, ((fleet.hex, fleet) for fleet in faction.fleets), designs)
    events += mode.replenish(state, faction, after.reloads)
    for fleet in (fleet for fleet in faction.fleets if not fleet.engaged):
        origin = fleet.came_from or fleet.hex
        if refitted := refit(faction.tag, fleet, origin, before, after, state.options):
            events.append(refitted)
    return events


def _jump(state: State, roster: Roster, fleet: Fleet, dice: Dice) -> list[Event]:
    stop = fleet.route[0]
    moved = Moved(roster.tag, stop, fleet.name, fleet.hex, fleet.route[-1])
    fleet.came_from, fleet.route = fleet.hex, fleet.route[1:]
    roster.move(fleet, stop)
    for ship in fleet.ships:
        ship.arrived = 2 * state.turn + 1
    risk = round((state.options.lost_chance or 0) * _CHANCE_STEPS)
    if fleet.hex not in state.systems and risk and dice.roll(_CHANCE_STEPS) <= risk:
        return [moved, *lose(roster, fleet.ships, fleet.hex, "never to be heard from again")]
    return [moved]
