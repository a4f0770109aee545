"""The answer to a set of orders: its problems, what it will do, and what looks unwise."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from rulebook.battle.model.engagement import Tactics
from rulebook.dice import KeyedDice
from rulebook.orders.campaign import Build
from rulebook.orders.parser import Line, Parsed, Problem
from rulebook.ships.pricing import npv
from rulebook.strategy.caps import size_by_points, warship_points
from rulebook.strategy.events import Built, Joined
from rulebook.strategy.fleets import (
    Fleet,
    Reinforcement,
    at_full_strength,
    holds_systems,
    is_picket,
    priced,
    ship_points,
)
from rulebook.strategy.hexes import Hex
from rulebook.strategy.modes import mode_of
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.planning.limits_ahead import (
    Misfit,
    Slipway,
    open_to_written,
    rooms,
    slipways,
    unpickable,
)
from rulebook.strategy.planning.mistakes import mistakes
from rulebook.strategy.planning.plan import plan
from rulebook.strategy.planning.remedies import explained
from rulebook.strategy.room import Room
from rulebook.strategy.sightings import enemies_at
from rulebook.strategy.supply import depots
from rulebook.strategy.view import View
from rulebook.strategy.waiting_designs import waiting_warnings
from rulebook.strategy.wording import class_list
from rulebook.terms import ShipId


class FleetForecast(Struct, frozen=True):
    name: str
    hex: Hex
    ends: Hex
    route: tuple[Hex, ...]  # from this turn's jump to the goal
    ships: tuple[ShipId, ...]  # those in service already
    new_ships: dict[str, int]  # counts by design; they get their ids when the turn runs
    points: int
    line: int | None  # of the order that moves or holds it
    tactics: Tactics
    retreat_to: Hex | None
    fight: str | None
    defend_at: str | None
    size: int | None = None  # the row of caps that it keeps to (C31)
    capped_points: int = 0  # those that count toward it
    joins: str | None = None  # the fleet that it becomes part of on arrival (C34)
    picket: bool = False  # a lone escort


class Placing(Struct, frozen=True):
    """A REINFORCE order that stands."""

    hex: Hex
    picked: dict[str, int]  # counts by design, if it picks the ships


class Landing(Struct, frozen=True):
    hex: Hex
    fleet: str
    ships: dict[str, int]  # counts by design


class Forecast(Struct, frozen=True):
    treasury: int
    spent: int
    salvage: int
    new_yards: tuple[Hex, ...]
    fleets: tuple[FleetForecast, ...]
    home: Hex | None = None
    landings: tuple[Landing, ...] = ()  # the first fleet, or reinforcements (C32, C33)
    placings: tuple[Placing, ...] = ()
    unlanded: tuple[Reinforcement, ...] = ()
    unheld: tuple[Hex, ...] = ()  # its systems that would be left with no garrison (C10)
    room: dict[Hex, Room] = {}  # what each hex can still take, once the ships have moved
    slipways: tuple[Slipway, ...] = ()
    spendable: int = 0  # `treasury`, with what standing orders spend, since they give way
    unpickable: tuple[tuple[Misfit, ...], ...] = ()  # for the first fleet, or each reinforcement


class Checked(Struct, frozen=True):
    accepted: list[Line]
    problems: list[Problem]
    warnings: list[str]
    forecast: Forecast


def check(view: View, parsed: Parsed, written: int | None = None) -> Checked:
    """Any lines past `written` are those that standing orders add."""
    draft = plan(view, parsed.lines, KeyedDice.from_seed("forecast"))
    spendable, yards = _left_to_build_with(draft, parsed.lines, written)
    forecast = Forecast(
        treasury=draft.treasury,
        spent=view.faction.treasury - draft.treasury,
        salvage=draft.salvage,
        new_yards=tuple(draft.new_yards),
        fleets=tuple(_fleet(draft, fleet) for fleet in draft.fleets),
        home=draft.home,
        landings=_landings(draft),
        placings=tuple(Placing(hex, dict(picked)) for hex, picked in draft.landfalls),
        unlanded=tuple(draft.unlanded),
        unheld=_unheld(draft),
        room=rooms(draft),
        slipways=yards,
        spendable=spendable,
        unpickable=tuple(unpickable(draft)),
    )
    advice = (_opening_advice if view.turn == 0 else _advice)(draft, forecast.unheld)
    problems, held_up = explained(parsed, draft, written)
    warnings = [*held_up, *waiting_warnings(view, _designs_built(draft)), *draft.warnings, *advice]
    return Checked(draft.accepted, problems, warnings, forecast)


def _left_to_build_with(
    draft: Draft, lines: list[Line], written: int | None
) -> tuple[int, tuple[Slipway, ...]]:
    """The RP and the room that one more written build would find."""
    own = [line for line in lines if written is None or line.number <= written]
    if len(own) == len(lines):
        return draft.treasury, tuple(slipways(draft))
    unbuilt = own + [line for line in lines[len(own) :] if not isinstance(line.order, Build)]
    dice = KeyedDice.from_seed("forecast")
    alone = plan(draft.view, own, dice)
    moved = draft if len(unbuilt) == len(lines) else plan(draft.view, unbuilt, dice)
    return max(alone.treasury, draft.treasury), tuple(open_to_written(alone, moved))


def problems_in(view: View, parsed: Parsed) -> list[Problem]:
    """Just the check's problems, without the cost of a forecast."""
    found = mistakes(parsed, plan(view, parsed.lines, KeyedDice.from_seed("forecast")))
    return [replace(mistake.problem, others=tuple(mistake.alike)) for mistake in found]


def designs_at_risk(view: View, parsed: Parsed) -> list[str]:
    """Just the check's warnings of waiting designs that the orders rule out."""
    draft = plan(view, parsed.lines, KeyedDice.from_seed("forecast"))
    return list(waiting_warnings(view, _designs_built(draft)))


def _designs_built(draft: Draft) -> list[str]:
    """With those of ships that are picked and do not land yet, which are as firmly settled."""
    names = [event.design for event in draft.events if isinstance(event, Built)]
    names += [name for e in draft.events if isinstance(e, Joined) for name in e.ships.values()]
    names += [name for due in draft.unlanded for name in due.ships or ()]
    return list(dict.fromkeys(names))


def _fleet(draft: Draft, fleet: Fleet) -> FleetForecast:
    return FleetForecast(
        name=fleet.name,
        hex=fleet.hex,
        ends=draft.end_of(fleet),
        route=fleet.route,
        ships=tuple(ship.id for ship in fleet.ships if ship.id in draft.ships),
        new_ships=dict(Counter(ship.design for ship in fleet.ships if ship.id not in draft.ships)),
        points=sum(ship_points(ship, draft.view.designs) for ship in fleet.ships),
        line=draft.routed_on.get(fleet.name),
        tactics=fleet.tactics,
        retreat_to=fleet.retreat_to,
        fight=fleet.fight,
        defend_at=fleet.defend_at,
        size=fleet.size or _task_force_size(draft, draft.end_of(fleet)),
        capped_points=warship_points(at_full_strength(fleet.ships, draft.view.designs)),
        joins=dict(draft.mergers).get(fleet.name),
        picket=is_picket(fleet, draft.view.designs),
    )


def _task_force_size(draft: Draft, hex: Hex) -> int | None:
    if not draft.view.options.fleet_caps:
        return None
    ships = [ship for fleet in draft.fleets if draft.end_of(fleet) == hex for ship in fleet.ships]
    return size_by_points(warship_points(priced(ships, draft.view.designs)))


def _landings(draft: Draft) -> tuple[Landing, ...]:
    landed: dict[tuple[Hex, str], Counter[str]] = {}
    for event in draft.events:
        if isinstance(event, Joined) and event.hex:
            landed.setdefault((event.hex, event.fleet), Counter()).update(event.ships.values())
    return tuple(Landing(hex, fleet, dict(ships)) for (hex, fleet), ships in landed.items())


def _opening_advice(draft: Draft, unheld: tuple[Hex, ...]) -> Iterator[str]:
    if not _builds_ships(draft):
        verb = mode_of(draft.view.options).words.acquired
        yield f"You have {verb} no ships. If that stands, you get your navy's stock fleet."
    else:
        yield from _unheld_warnings(draft.view, unheld)


def _advice(draft: Draft, unheld: tuple[Hex, ...]) -> Iterator[str]:
    view, mode = draft.view, mode_of(draft.view.options)
    yield from _unheld_warnings(view, unheld)
    for battle in (each for each in view.battles if each.last_turn == view.turn):
        place = view.place_name(battle.hex)
        yield f"If the battle at {place} is not over when this turn runs, the computer finishes it."
    cheapest = min(npv(view.designs[name]) for name in view.faction.catalogue)
    if view.workshops and draft.treasury >= cheapest and not _builds_ships(draft):
        yield f"Your yards are idle, with {draft.treasury} RP in hand."
    yards = [system.hex for system in view.systems if system.yard and view.holds(system.hex)]
    starts = depots(yards, ((fleet.hex, fleet) for fleet in draft.fleets), view.designs)
    ends = depots(yards, ((draft.end_of(fleet), fleet) for fleet in draft.fleets), view.designs)
    for fleet in (fleet for fleet in draft.fleets if not fleet.engaged):
        end = draft.end_of(fleet)
        if end != fleet.hex and end in view.locked:
            yield f"{fleet.name} must wait at {view.place_name(end)} until its battle is over."
        supplied = (
            fleet.hex in starts.reloads or end in ends.reloads or not view.options.auxiliaries
        )
        if not supplied and any(mode.needs_depot(view, ship) for ship in fleet.ships):
            yield f"{fleet.name} has empty launchers, and no yard or auxiliary to reload them."
        if end != fleet.hex and end not in view.system_at and view.options.lost_chance:
            yield f"{fleet.name} runs a {view.options.lost_chance:.0%} risk of being lost in {end}."
        yield from islice(_enemies_on_the_way(view, fleet), 1)


def _enemies_on_the_way(view: View, fleet: Fleet) -> Iterator[str]:
    """Short of its goal, which the player has chosen with open eyes."""
    for system in filter(None, map(view.system_at.get, fleet.route[:-1])):
        for tag, forces, seen in enemies_at(view, system):
            yield (
                f"{fleet.name} is bound for {view.place_name(fleet.route[-1])} by way of"
                f" {system.name}, where {tag} had {class_list(forces)} on turn {seen}."
            )


def _builds_ships(draft: Draft) -> bool:
    return any(isinstance(event, Built | Joined) for event in draft.events)


def _unheld(draft: Draft) -> tuple[Hex, ...]:
    view = draft.view
    garrisoned = {
        draft.end_of(fleet)
        for fleet in draft.fleets
        if any(holds_systems(view.designs[ship.design]) for ship in fleet.ships)
    }
    systems = view.system_at if view.options.garrisons else ()
    return tuple(hex for hex in systems if hex not in garrisoned and view.holds(hex))


def _unheld_warnings(view: View, unheld: tuple[Hex, ...]) -> Iterator[str]:
    for system in (view.system_at[hex] for hex in unheld):
        yard = " and the use of its yard" if system.yard else ""
        yield f"{system.name} will be left unheld: you lose {system.rp} RP a turn{yard}."
