"""The limits as the orders leave them: the room left, and what would break it (C16 to C18, C34)."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from rulebook.dice import KeyedDice
from rulebook.orders.campaign import Move
from rulebook.orders.names import Refusal
from rulebook.orders.parser import Line
from rulebook.orders.terms import Ships
from rulebook.ships.design import Design
from rulebook.ships.limits import in_task_force, task_force_breaches
from rulebook.ships.pricing import fighter_cost, fighter_types, npv, points_with_fighters
from rulebook.ships.selection import with_air_wing
from rulebook.strategy.caps import Load, as_new
from rulebook.strategy.fleets import Fleet, at_full_strength, priced, ships_of
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.crowding import force_breaches
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.planning.movement import grounded
from rulebook.strategy.planning.plan import plan
from rulebook.strategy.planning.yards import usual_fleet
from rulebook.strategy.resource_free.first_fleet import FIRST_SIZE
from rulebook.strategy.resource_free.meetings import gatherings
from rulebook.strategy.resource_free.picks import on_offer
from rulebook.strategy.resource_free.reinforcements import allowance
from rulebook.strategy.room import Room, room_left
from rulebook.strategy.routes import reach
from rulebook.strategy.view import View


class Misfit(Struct, frozen=True):
    """A design of which one more would break a limit."""

    design: str
    fighters: str  # the type in every bay, "none", or "" for its usual load
    breach: str


class Slipway(Struct, frozen=True):
    """Ships built at a yard count in the hex where their fleet ends the turn."""

    yard: Hex
    fleet: str | None  # the fleet that they join, or None for a new one
    usual: bool  # whether this is where they go if the order names no fleet
    ends: Hex
    room: Room  # in that hex
    misfits: tuple[Misfit, ...]


def rooms(draft: Draft) -> dict[Hex, Room]:
    """For each hex in which the faction will have ships, and each yard."""
    view = draft.view
    gathered = {hex: list[Fleet]() for hex in view.workshops} | gatherings(draft)
    guests = dict(draft.mergers)
    return {
        hex: room_left(ships_of(fleets), view.designs, view.options, size)
        for hex, fleets in gathered.items()
        for size in [next((fleet.size for fleet in fleets if fleet.name not in guests), None)]
    }


def slipways(draft: Draft) -> Iterator[Slipway]:
    """For each yard: the usual fleet, a new one, and each fleet that leaves the yard this turn."""
    view, gathered, room = draft.view, gatherings(draft), rooms(draft)
    for yard in view.workshops:
        usual = draft.roster.free_name(usual_fleet(view, yard, for_bases=False), sharing_at=yard)
        leaving = {f.name: end for f in draft.roster.at(yard) if (end := draft.end_of(f)) != yard}
        misfits = {
            end: tuple(_unbuildable(draft, yard, gathered.get(end, [])))
            for end in {yard, *leaving.values()}
        }
        yield Slipway(yard, None, usual not in leaving, yard, room[yard], misfits[yard])
        for name, end in leaving.items():
            yield Slipway(yard, name, name == usual, end, room[end], misfits[end])


def open_to_written(written: Draft, moved: Draft) -> Iterator[Slipway]:
    """Standing orders give way to a written build, so they may make room for it and take none.

    `moved` has the written orders and all that standing orders add, except their builds.
    """
    alone = {(each.yard, each.fleet): each for each in slipways(written)}
    for slipway in slipways(moved):
        other = alone.get((slipway.yard, slipway.fleet)) or alone[slipway.yard, None]
        barred = {(each.design, each.fighters) for each in other.misfits}
        misfits = tuple(each for each in slipway.misfits if (each.design, each.fighters) in barred)
        roomier = max(slipway, other, key=lambda each: (-len(each.misfits), each.room.points))
        yield replace(slipway, misfits=misfits, room=roomier.room)


def unpickable(draft: Draft) -> Iterator[tuple[Misfit, ...]]:
    """In a resource-free campaign: for the first fleet, or else for each reinforcement in turn."""
    view = draft.view
    if view.options.resource_free and view.turn == 0:
        load = at_full_strength(ships_of(draft.fleets), view.designs)
        yield _beyond(view, load, lambda ships: view.options.caps.breaches(ships, FIRST_SIZE))
    for index, due in enumerate(view.faction.reinforcements):
        yield () if due.ships is not None else _beyond_allowance(draft, index)


def overfills(
    view: View,
    lines: list[Line],
    ships: Ships,
    start: Hex,
    completed: Callable[[list[Line]], list[Line]] = list,
) -> dict[Hex, str]:
    """The hexes a jump from `start` that have no room for these ships, each with its refusal.

    Each is tried as one more order, so the answer is the one that the order itself would get.
    `completed` adds the lines of standing orders, which may make room by moving other ships.
    """
    dice = KeyedDice.from_seed("forecast")
    draft = plan(view, completed(lines), dice)
    movers = draft.ships_named(ships)
    if (there := draft.hex_of(movers)) != start:
        raise Refusal(f"those ships are at {view.place_name(there)}, not {view.place_name(start)}")
    if grounded(movers, view.designs):
        return {}
    number = 1 + max((line.number for line in lines), default=0)
    given = [line for line in draft.accepted if line.number < number]

    def refusal(trial: list[Line]) -> str | None:
        return next((p.message for p in plan(view, trial, dice).problems if p.line == number), None)

    occupied = {hex for fleet in draft.fleets for hex in (fleet.hex, draft.end_of(fleet))}
    found = {}
    for hex in filter(occupied.__contains__, reach(view, start)):
        trial = [*given, Line(number, Move(ships, hex))]
        if why := refusal(trial) and refusal(completed(trial)):
            found[hex] = why
    return found


def _unbuildable(draft: Draft, yard: Hex, company: list[Fleet]) -> Iterator[Misfit]:
    view = draft.view
    load = priced(ships_of(company), view.designs)
    force = [ship for ship in load if in_task_force(ship[0])]
    bases = priced((s for s in ships_of(draft.roster.at(yard)) if s.orbiting), view.designs)
    for design in (view.designs[name] for name in view.faction.catalogue):
        for fighters, points in _prices(design):
            if in_task_force(design):
                breaches = force_breaches([*force, (design, points)], view.options)
            elif design.role == "base":
                breaches = _base_breaches([*bases, (design, points)], view.options.base_cap)
            elif design.role == "mothership" and any(d.role == design.role for d, _ in load):
                breaches = ["2 motherships, where the limit is one"]
            else:
                breaches = []
            if breaches:
                yield Misfit(design.name, fighters, " and ".join(breaches))


def _prices(design: Design) -> Iterable[tuple[str, int]]:
    """With each load of fighters that it can be built with."""
    yield "", points_with_fighters(design)
    if bays := len(design.fitted("hangar")):
        yield "none", npv(design)
        yield from ((k, npv(design) + bays * fighter_cost(k)) for k in fighter_types(design))


def _base_breaches(bases: Load, cap: int) -> list[str]:
    total = sum(points for _, points in bases)
    return (
        [f"{total} points of bases, {total - cap} over the limit of {cap}"] if total > cap else []
    )


def _beyond_allowance(draft: Draft, index: int) -> tuple[Misfit, ...]:
    view, limits = draft.view, allowance(draft, index)
    picked = draft.landfalls[index][1].elements() if index < len(draft.landfalls) else ()
    load = as_new(with_air_wing(view.designs[name]) for name in picked)
    return _beyond(view, load, lambda ships: task_force_breaches(ships, limits))


def _beyond(view: View, load: Load, judge: Callable[[Load], list[str]]) -> tuple[Misfit, ...]:
    return tuple(
        Misfit(design.name, "", " and ".join(breaches))
        for design in on_offer(view)
        if (breaches := judge(load + as_new([design])))
    )
