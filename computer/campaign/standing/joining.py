"""UNITE: one jump a turn toward the meeting, and a transfer once the fleets lie together."""

from collections.abc import Iterator

from computer.campaign.standing.agenda import Agenda
from rulebook.orders.campaign import Move, Transfer
from rulebook.orders.names import matches
from rulebook.orders.standing import StopDuty, Unite, UniteAt
from rulebook.strategy.fleets import Fleet
from rulebook.strategy.hexes import Hex
from rulebook.strategy.modes import mode_of
from rulebook.strategy.standing import target

Joining = Unite | UniteAt

_ANYWAY = "MOVE would take it"


def merge(agenda: Agenda) -> None:
    """It comes first, so that the ships go along with whatever their new fleet is told."""
    for name in [str(order.ships) for order in _joinings(agenda)]:
        order = next((each for each in _joinings(agenda) if each.ships == name), None)
        if not order or not (fleet := agenda.fleet(name)):
            continue
        host = _host_here(agenda, order, fleet)
        if host and agenda.is_free(fleet):
            _join(agenda, fleet, host)


def release(agenda: Agenda) -> None:
    """A player who sends a fleet elsewhere does not want it pulled back afterwards."""
    renewed = [str(order.ships) for order in agenda.written if isinstance(order, Joining)]
    for name in [str(order.ships) for order in _joinings(agenda)]:
        fleet, line = agenda.fleet(name), agenda.draft.routed_on.get(name, 0)
        if fleet and fleet.route and 0 < line <= agenda.last_written and not matches(name, renewed):
            agenda.attempt(StopDuty("uniting", name))


def travel(agenda: Agenda) -> None:
    """A fleet that others are bound for goes first, so that they know where to meet it."""
    pending = {str(order.ships): order for order in _joinings(agenda)}
    while pending:
        name = next(
            (n for n, o in pending.items() if target(o) not in pending), next(iter(pending))
        )
        set_out(agenda, pending.pop(name))


def set_out(agenda: Agenda, order: Joining) -> None:
    fleet = agenda.fleet(str(order.ships))
    if not fleet or not agenda.is_free(fleet):
        return
    agenda.obstacle = ""
    stops = next_stops(agenda, order, fleet.hex)
    if not any(agenda.attempt(Move(fleet.name, stop)) for stop in stops) and agenda.obstacle:
        place = agenda.view.place_name(fleet.hex)
        agenda.notes.append(f"{fleet.name} waits at {place}: {agenda.obstacle}.")
    # Where fleets merge on meeting, only a transfer says which of them is kept (C34).
    if isinstance(order, Unite) and (fleet.name == dict(agenda.draft.mergers).get(order.fleet)):
        agenda.attempt(Transfer(fleet.name, order.fleet))


def next_stops(agenda: Agenda, order: Joining, start: Hex) -> Iterator[Hex]:
    """The safe places that would bring it a jump nearer, best first."""
    view, goal = agenda.view, _meeting_place(agenda, order, start)
    if not (way := agenda.route(start, goal)):
        return
    # Under a blackout a fleet must be given its route as far as the next system (C9).
    first = next((h for h in way if h in view.system_at or not view.options.comms_blackout), goal)
    if hazard := first != goal and _hazard(agenda, first):
        agenda.obstacle = f"the way lies through {hazard}"
    else:
        yield first
    for hex in view.neighbours[start] if start in view.system_at and way[1:] else ():
        is_open = hex != first and not _hazard(agenda, hex)
        if is_open and 0 < len(agenda.route(hex, goal)) < len(way):
            yield hex


def _joinings(agenda: Agenda) -> list[Joining]:
    return [order for order in agenda.draft.standing if isinstance(order, Joining)]


def _host_here(agenda: Agenda, order: Joining, fleet: Fleet) -> str | None:
    if isinstance(order, Unite):
        host = agenda.fleet(order.fleet)
        return host.name if host and host.hex == fleet.hex else None
    if order.place != fleet.hex:
        return None
    reserve = f"{agenda.view.place_name(fleet.hex)} Reserve"
    return agenda.draft.roster.free_name(reserve, sharing_at=fleet.hex)


def _join(agenda: Agenda, fleet: Fleet, host: str) -> None:
    # A fleet that this turn's UNITE splits off has no name yet when transfers are made.
    is_known = any(fleet.name == each.name for each in agenda.view.fleets)
    is_old = all(ship.id in agenda.draft.ships for ship in fleet.ships)
    ships = tuple(ship.id for ship in fleet.ships) if is_old and not is_known else fleet.name
    if fleet.name != host and not agenda.attempt(Transfer(ships, host)):
        agenda.notes.append(f"{fleet.name} cannot join {host} this turn: {agenda.obstacle}.")
    elif UniteAt(host, fleet.hex) in agenda.draft.standing:
        agenda.attempt(StopDuty("uniting", host))


def _meeting_place(agenda: Agenda, order: Joining, start: Hex) -> Hex:
    """The first stop of the other fleet's that can be reached in time, or else its last."""
    if isinstance(order, UniteAt):
        return Hex(order.place)
    if not (host := agenda.fleet(order.fleet)):
        return start
    if agenda.draft.end_of(host) == host.hex:
        return host.hex
    for turns, stop in enumerate(host.route, 1):
        if stop == start or 0 < len(agenda.route(start, stop)) <= turns:
            return stop
    return host.route[-1]


def _hazard(agenda: Agenda, hex: Hex) -> str:
    """What makes it a place that a standing order should not lead ships into."""
    view, draft = agenda.view, agenda.draft
    for fleet in draft.fleets if mode_of(view.options).fleets_merge else ():
        if draft.end_of(fleet) == hex:
            return f"{view.place_name(hex)}, where it would merge with {fleet.name}"
    system, friends = view.system_at.get(hex), (view.faction.tag, *view.faction.partners)
    if system is None:
        return f"deep space, where fleets are lost. {_ANYWAY}" if view.options.lost_chance else ""
    rivals = [tag for tag in (system.owner, *system.forces) if tag and tag not in friends]
    return f"{system.name}, where {rivals[0]} was last seen. {_ANYWAY}" if rivals else ""
