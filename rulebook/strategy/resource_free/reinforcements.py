"""Picking reinforcements, and landing them once the moves are known (C33)."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from rulebook.orders.campaign import Reinforce, RequestAuxiliary
from rulebook.orders.names import Refusal
from rulebook.ships.condition import FighterGroup
from rulebook.ships.design import Design
from rulebook.ships.limits import Limits, task_force_breaches
from rulebook.ships.pricing import npv
from rulebook.ships.selection import with_air_wing
from rulebook.strategy.caps import SIZES, Load, as_new, usual_mix, warship_points
from rulebook.strategy.events import Joined
from rulebook.strategy.fleets import Fleet, Reinforcement, at_full_strength, ships_of
from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.resource_free import picks
from rulebook.strategy.resource_free.meetings import gatherings, is_passing
from rulebook.strategy.roster import numbered
from rulebook.strategy.waiting_designs import sparing_waiting
from rulebook.strategy.wording import counted


class _Resident(NamedTuple):
    """The one fleet that a system will hold."""

    name: str
    size: int
    load: Load
    passing: bool = False


def request_auxiliary(draft: Draft, order: RequestAuxiliary) -> None:
    view = draft.view
    if not draft.reinforcements:
        raise Refusal("an AOE comes with a reinforcement, and you have none this turn")
    if not picks.free_auxiliary(view):
        raise Refusal("your navy has no AOE")
    if draft.requested:
        raise Refusal("you may ask for one AOE a turn, and this is a second")
    draft.requested = picks.free_auxiliary(view)


def reinforce(draft: Draft, order: Reinforce) -> None:
    """The first such order places this turn's fleet, and later ones those that have waited."""
    view, index = draft.view, len(draft.landfalls)
    if view.turn == 0:
        raise Refusal("reinforcements begin on turn 1. Make up your first fleet with BUILD")
    if index >= len(draft.reinforcements):
        raise Refusal("you have no more reinforcements to place, and each lands in one system")
    hex = draft.place(order.place)
    if not view.holds(hex):
        raise Refusal(f"you do not hold {view.place_name(hex)}")
    draft.check_unlocked(hex)
    if order.ships:
        draft.reinforcements[index] = _picked(draft, index, order.ships)
    picked = (picks.warship(view, name).name for count, name in order.ships for _ in range(count))
    draft.landfalls.append((hex, Counter(picked)))


def allowance(draft: Draft, index: int = 0) -> Limits:
    """With no moderator to ask, an AOE comes out of this turn's points."""
    limits = draft.view.options.caps.limits(draft.reinforcements[index].size)
    charged = draft.requested if index == 0 and not draft.view.moderated else []
    return replace(limits, points=max(0, limits.points - sum(map(npv, charged))))


def _picked(draft: Draft, index: int, lots: tuple[tuple[int, str], ...]) -> Reinforcement:
    view, due = draft.view, draft.reinforcements[index]
    if due.ships is not None:
        raise Refusal("the ships of that reinforcement are settled, so leave out WITH")
    for count in (*(count for count, _ in lots), sum(count for count, _ in lots)):
        picks.check_count(view, count, due.size)
    designs = [picks.warship(view, name) for count, name in lots for _ in range(count)]
    limits = allowance(draft, index)
    if breaches := task_force_breaches(as_new(designs), limits):
        less = " that pays for an AOE" if limits.points < due.size else ""
        raise Refusal(f"that is {' and '.join(breaches)} for a {due.size} fleet{less}")
    return Reinforcement(due.size, _names(picks.with_auxiliary(view, designs)))


def land(draft: Draft) -> None:
    """Those without orders go where there is most room, and then nearest home."""
    view = draft.view
    residents = {hex: _resident(draft, fleets) for hex, fleets in gatherings(draft).items()}
    held = [s.hex for s in view.systems if view.holds(s.hex) and s.hex not in view.locked]
    held.sort(key=lambda hex: distance(hex, view.faction.home))
    waiting = []
    for index, due in enumerate(draft.reinforcements):
        ships = _ships(draft, index)
        ordered = index < len(draft.landfalls)
        hex = draft.landfalls[index][0] if ordered else _roomiest(held, residents, due.size)
        left = _land(draft, residents, hex, due.size, ships) if hex else ships
        if left:
            size = due.size if left == ships else view.options.caps.least_size(as_new(left))
            waiting.append(Reinforcement(min(size, due.size), _names(left)))
        if left and (ordered or index == 0):
            why = f"no room at {view.place_name(hex)}" if hex else "no room in any system"
            draft.warnings.append(f"There is {why} for {counted(_names(left))}, which must wait.")
    draft.unlanded = waiting


def _roomiest(held: list[Hex], residents: dict[Hex, _Resident | None], size: int) -> Hex | None:
    def room(hex: Hex) -> int:
        if hex not in residents:
            return SIZES[-1] + 1
        there = residents[hex]
        return max(size, there.size) - warship_points(there.load) if there else 0

    return max(filter(room, held), key=room, default=None)


def _ships(draft: Draft, index: int) -> list[Design]:
    view, due = draft.view, draft.reinforcements[index]
    if due.ships is None:
        offered = picks.on_offer(sparing_waiting(view))
        ships = picks.with_auxiliary(view, usual_mix(offered, allowance(draft, index)))
    else:
        ships = [with_air_wing(view.designs[name]) for name in due.ships]
    return ships + draft.requested * (index == 0)


def _resident(draft: Draft, fleets: list[Fleet]) -> _Resident | None:
    """None where retreats have left several fleets, so that nothing more may enter."""
    guests = {guest for guest, _ in draft.mergers}
    host, *others = (fleet for fleet in fleets if fleet.name not in guests)
    load = at_full_strength(ships_of(fleets), draft.view.designs)
    return None if others else _Resident(host.name, host.size or 0, load, is_passing(draft, host))


def _land(
    draft: Draft, residents: dict[Hex, _Resident | None], hex: Hex, size: int, ships: list[Design]
) -> list[Design]:
    """The smaller fleet joins the larger. Returns the ships for which there is no room."""
    landed = [fleet.name for fleet in draft.landed]
    names = numbered(f"Turn {draft.view.turn} Fleet")
    name = next(each for each in names if each not in landed and not draft.roster.called(each))
    resident = residents.get(hex, _Resident(name, size, []))
    if resident is None:
        return ships
    takes_over = size > resident.size and not resident.passing
    host = _Resident(name, size, resident.load) if takes_over else resident
    landing: list[Design] = []
    left: list[Design] = []
    for design in ships:
        load = host.load + as_new([*landing, design])
        (left if draft.view.options.caps.breaches(load, host.size) else landing).append(design)
    if not landing:
        return left
    fleet = Fleet(name, hex, [], size=size)
    draft.landed.append(fleet)
    for design in landing:
        wing = tuple(map(FighterGroup, design.fighters))
        draft.roster.enrol(draft.roster.commission(design, wing, draft.dice), fleet)
    if resident.name != name:
        draft.mergers.append((resident.name, name) if takes_over else (name, resident.name))
    residents[hex] = host._replace(load=host.load + as_new(landing))
    draft.events.append(Joined(draft.tag, hex, host.name, {s.id: s.design for s in fleet.ships}))
    return left


def _names(designs: list[Design]) -> tuple[str, ...]:
    return tuple(design.name for design in designs)
