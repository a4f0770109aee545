"""UNITE: one jump a turn toward the meeting, and a transfer once the fleets lie together."""

from collections.abc import Iterator

from computer.campaign.standing.chores import Chores
from rulebook.orders.campaign import Move, Transfer
from rulebook.orders.names import matches
from rulebook.orders.standing import StopDuty, Unite, UniteAt
from rulebook.strategy.fleets import Fleet
from rulebook.strategy.hexes import Hex
from rulebook.strategy.modes import mode_of
from rulebook.strategy.standing import target

Joining = Unite | UniteAt

_ANYWAY = "MOVE would take it"


def merge(chores: Chores) -> None:
    """It comes first, so that the ships go along with whatever their new fleet is told."""
    for name in [str(order.ships) for order in _joinings(chores)]:
        order = next((each for each in _joinings(chores) if each.ships == name), None)
        if not order or not (fleet := chores.fleet(name)):
            continue
        host = _host_here(chores, order, fleet)
        if host and chores.is_free(fleet):
            _join(chores, fleet, host)


def release(chores: Chores) -> None:
    """A player who sends a fleet elsewhere does not want it pulled back afterwards."""
    renewed = [str(order.ships) for order in chores.written if isinstance(order, Joining)]
    for name in [str(order.ships) for order in _joinings(chores)]:
        fleet, line = chores.fleet(name), chores.draft.routed_on.get(name, 0)
        if fleet and fleet.route and 0 < line <= chores.last_written and not matches(name, renewed):
            chores.attempt(StopDuty("uniting", name))


def travel(chores: Chores) -> None:
    """A fleet that others are bound for goes first, so that they know where to meet it."""
    pending = {str(order.ships): order for order in _joinings(chores)}
    while pending:
        name = next(
            (n for n, o in pending.items() if target(o) not in pending), next(iter(pending))
        )
        set_out(chores, pending.pop(name))


def set_out(chores: Chores, order: Joining) -> None:
    fleet = chores.fleet(str(order.ships))
    if not fleet or not chores.is_free(fleet):
        return
    chores.obstacle = ""
    stops = next_stops(chores, order, fleet.hex)
    if not any(chores.attempt(Move(fleet.name, stop)) for stop in stops) and chores.obstacle:
        place = chores.view.place_name(fleet.hex)
        chores.notes.append(f"{fleet.name} waits at {place}: {chores.obstacle}.")
    # Where fleets merge on meeting, only a transfer says which of them is kept (C34).
    if isinstance(order, Unite) and (fleet.name == dict(chores.draft.mergers).get(order.fleet)):
        chores.attempt(Transfer(fleet.name, order.fleet))


def next_stops(chores: Chores, order: Joining, start: Hex) -> Iterator[Hex]:
    """The safe places that would bring it a jump nearer, best first."""
    view, goal = chores.view, _meeting_place(chores, order, start)
    if not (way := chores.route(start, goal)):
        return
    # Under a blackout a fleet must be given its route as far as the next system (C9).
    first = next((h for h in way if h in view.system_at or not view.options.comms_blackout), goal)
    if hazard := first != goal and _hazard(chores, first):
        chores.obstacle = f"the way lies through {hazard}"
    else:
        yield first
    for hex in view.neighbours[start] if start in view.system_at and way[1:] else ():
        is_open = hex != first and not _hazard(chores, hex)
        if is_open and 0 < len(chores.route(hex, goal)) < len(way):
            yield hex


def _joinings(chores: Chores) -> list[Joining]:
    return [order for order in chores.draft.standing if isinstance(order, Joining)]


def _host_here(chores: Chores, order: Joining, fleet: Fleet) -> str | None:
    if isinstance(order, Unite):
        host = chores.fleet(order.fleet)
        return host.name if host and host.hex == fleet.hex else None
    if order.place != fleet.hex:
        return None
    reserve = f"{chores.view.place_name(fleet.hex)} Reserve"
    return chores.draft.roster.free_name(reserve, sharing_at=fleet.hex)


def _join(chores: Chores, fleet: Fleet, host: str) -> None:
    # A fleet that this turn's UNITE splits off has no name yet when transfers are made.
    is_known = any(fleet.name == each.name for each in chores.view.fleets)
    is_old = all(ship.id in chores.draft.ships for ship in fleet.ships)
    ships = tuple(ship.id for ship in fleet.ships) if is_old and not is_known else fleet.name
    if fleet.name != host and not chores.attempt(Transfer(ships, host)):
        chores.notes.append(f"{fleet.name} cannot join {host} this turn: {chores.obstacle}.")
    elif UniteAt(host, fleet.hex) in chores.draft.standing:
        chores.attempt(StopDuty("uniting", host))


def _meeting_place(chores: Chores, order: Joining, start: Hex) -> Hex:
    """The first stop of the other fleet's that can be reached in time, or else its last."""
    if isinstance(order, UniteAt):
        return Hex(order.place)
    if not (host := chores.fleet(order.fleet)):
        return start
    if chores.draft.end_of(host) == host.hex:
        return host.hex
    for turns, stop in enumerate(host.route, 1):
        if stop == start or 0 < len(chores.route(start, stop)) <= turns:
            return stop
    return host.route[-1]


def _hazard(chores: Chores, hex: Hex) -> str:
    """What makes it a place that a standing order should not lead ships into."""
    view, draft = chores.view, chores.draft
    for fleet in draft.fleets if mode_of(view.options).fleets_merge else ():
        if draft.end_of(fleet) == hex:
            return f"{view.place_name(hex)}, where it would merge with {fleet.name}"
    system, friends = view.system_at.get(hex), (view.faction.tag, *view.faction.partners)
    if system is None:
        return f"deep space, where fleets are lost. {_ANYWAY}" if view.options.lost_chance else ""
    rivals = [tag for tag in (system.owner, *system.forces) if tag and tag not in friends]
    return f"{system.name}, where {rivals[0]} was last seen. {_ANYWAY}" if rivals else ""
