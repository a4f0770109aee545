"""Jumps and routes (C8, C9)."""

from functools import lru_cache

from rulebook.orders.campaign import Hold, Move
from rulebook.orders.names import Refusal
from rulebook.orders.terms import ALL
from rulebook.strategy.events import Halted
from rulebook.strategy.fleets import Designs, Fleet, Ship, can_jump
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.draft import Draft, Lack, Lacking
from rulebook.strategy.routes import route
from rulebook.strategy.wording import listed

# Far more than a navy needs, and few enough that any set of orders is checked quickly.
MAX_JUMPS = 2000


def move(draft: Draft, order: Move) -> None:
    if draft.view.turn == 0:
        raise Refusal("turn 0 is for buying ships, and nothing moves until turn 1")
    goals = [draft.place(place) for place in (*order.via, order.place)]
    if isinstance(order.ships, tuple):
        ships = draft.ships_named(order.ships)
        stops = _course(draft, ships, draft.hex_of(ships), goals)
        courses = [(draft.detach(ships), stops)]
        draft.placed.update(ship.id for ship in ships)
    else:
        fleets = draft.fleets_named(order.ships)
        if order.ships == ALL:
            fleets = [fleet for fleet in fleets if not all(ship.orbiting for ship in fleet.ships)]
        courses = [(fleet, _course(draft, fleet.ships, fleet.hex, goals)) for fleet in fleets]
    for fleet, stops in courses:
        _set_route(draft, fleet, stops)


def hold(draft: Draft, order: Hold) -> None:
    fleets = draft.fleets_named(order.fleet)
    _count_jumps(draft, len(fleets))
    if isinstance(order.fleet, tuple):
        ids = {ship.id for ship in draft.ships_named(order.fleet)}
        shares = [[ship for ship in fleet.ships if ship.id in ids] for fleet in fleets]
        fleets = [draft.detach(ships) for ships in shares]
        draft.placed |= ids
    for fleet in fleets:
        _set_route(draft, fleet, ())


def check_standing_routes(draft: Draft) -> None:
    """A fleet that cannot go on with its route this turn waits, and keeps the route."""
    for fleet in draft.fleets:
        if fleet.route and (reason := grounded(fleet.ships, draft.view.designs)):
            wait(draft, fleet, reason)


def wait(draft: Draft, fleet: Fleet, reason: str) -> None:
    draft.waiting.add(fleet.name)
    draft.events.append(Halted(draft.tag, fleet.hex, fleet.name, reason))
    draft.warnings.append(f"{fleet.name} cannot go on with its route this turn: {reason}.")


def grounded(ships: list[Ship], designs: Designs) -> str | None:
    """Why these ships cannot jump together, if they cannot."""
    if bases := [ship.id for ship in ships if ship.orbiting]:
        return f"a base cannot move ({', '.join(bases)}). TRANSFER it to a fleet of its own"
    if retreated := [ship.id for ship in ships if ship.retreated]:
        return f"{listed(retreated)} retreated this turn, and cannot move again"
    passengers = [ship for ship in ships if not can_jump(ship, designs)]
    carriers = [designs[ship.design] for ship in ships if can_jump(ship, designs)]
    berths = [tug.number("tow") for design in carriers for tug in design.fitted("tug")]
    berths += [bay.number("capacity") for d in carriers for bay in d.fitted("tender_bay")]
    masses = sorted((designs[ship.design].mass for ship in passengers), reverse=True)
    if _fits(tuple(masses), tuple(sorted(berths))):
        return None
    ids = listed(ship.id for ship in passengers)
    return f"{ids} cannot jump without a working FTL drive or a berth in a tug or tender"


@lru_cache(maxsize=4096)
def _fits(masses: tuple[int, ...], berths: tuple[int, ...]) -> bool:
    """Whether each mass can be given room in one berth. No ship is shared between two (X6)."""
    if not masses or sum(masses) > sum(berths):
        return not masses
    return any(
        _fits(masses[1:], tuple(sorted((*berths[:i], room - masses[0], *berths[i + 1 :]))))
        for i, room in enumerate(berths)
        if room >= masses[0]
    )


def _course(draft: Draft, ships: list[Ship], start: Hex, goals: list[Hex]) -> tuple[Hex, ...]:
    if not ships:
        raise Refusal("that fleet has no ships left to move")
    stops = stops_to(draft, start, goals)
    if stops and (reason := grounded(ships, draft.view.designs)):
        raise Lacking(reason, Lack("drive"))
    return stops


def stops_to(draft: Draft, start: Hex, goals: list[Hex]) -> tuple[Hex, ...]:
    view = draft.view
    stops: tuple[Hex, ...] = ()
    for goal in goals:
        if goal not in view.system_at and not view.options.deep_space:
            raise Refusal(f"{goal} is empty, and in this campaign fleets stop only at systems")
        _count_jumps(draft, 1)
        leg = route(view, stops[-1] if stops else start, goal)
        if leg is None:
            raise Refusal(f"no chain of systems leads to {view.place_name(goal)}")
        _count_jumps(draft, len(leg[1:]))
        stops += leg
    if stops and view.options.comms_blackout and stops[-1] not in view.system_at:
        raise Refusal(f"no signal reaches {stops[-1]}, so the route must end at a system")
    return stops


def _count_jumps(draft: Draft, jumps: int) -> None:
    draft.jumps_plotted += jumps
    if draft.jumps_plotted > MAX_JUMPS:
        raise Refusal(f"one turn's orders may plot {MAX_JUMPS:,} jumps in all, and these plot more")


def _set_route(draft: Draft, fleet: Fleet, stops: tuple[Hex, ...]) -> None:
    """Orders by id are carried out first, but it is the one written last that stands."""
    if other := draft.routed_on.get(fleet.name):
        first, last = sorted((other, draft.line))
        draft.warnings.append(f"Line {last} replaces line {first} for {fleet.name}.")
        draft.overruled.add(first)
        if other == last:
            return
    draft.routed_on[fleet.name] = draft.line
    fleet.route = stops
