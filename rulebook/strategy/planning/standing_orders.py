"""Giving and ending standing orders (C37), and keeping them with fleets that change."""

from collections.abc import Sequence

from msgspec.structs import replace

from rulebook.orders import standing as orders
from rulebook.orders.names import Refusal, matches
from rulebook.orders.standing import StandingOrder, StopDuty, ending
from rulebook.orders.terms import ALL, Ships
from rulebook.strategy.events import Lapsed
from rulebook.strategy.fleets import Fleet
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning import movement, yards
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.standing import by_name, subject, target

MAX_STANDING = 200


def rally(draft: Draft, order: orders.Rally) -> None:
    yard, goal = _yard(draft, order.place), draft.place(order.goal)
    if goal == yard:
        raise Refusal(
            "new ships stay at their yard unless they are sent. STOP RALLYING ends a rally"
        )
    _check_goal(draft, yard, goal)
    _keep(draft, orders.Rally(yard, goal))


def rally_on(draft: Draft, order: orders.RallyOn) -> None:
    _keep(draft, orders.RallyOn(_yard(draft, order.place), draft.fleet(order.fleet).name))


def always_build(draft: Draft, order: orders.AlwaysBuild) -> None:
    design = yards.buildable(draft, order.design, order.count)
    yards.air_wing(design, order.fighters)
    _keep(draft, replace(order, design=design.name, place=_yard(draft, order.place)))


def always(draft: Draft, order: orders.AlwaysRearm | orders.AlwaysPicket) -> None:
    names = [ALL] if order.ships == ALL else [f.name for f in draft.fleets_named(order.ships)]
    _keep(draft, *(type(order)(name) for name in names))


def delegate_scouting(draft: Draft, order: orders.DelegateScouting) -> None:
    _keep(draft, order)


def delegate(draft: Draft, order: orders.Delegate) -> None:
    if order.ships == ALL:
        _keep(draft, order)
    else:
        _send(draft, order)


def unite(draft: Draft, order: orders.Unite) -> None:
    host = draft.fleet(order.fleet)
    if order.ships == ALL:
        raise Refusal("UNITE is for one fleet, or for ships by id, and not for ALL")
    if isinstance(order.ships, tuple):
        if all(ship in host.ships for ship in draft.ships_named(order.ships)):
            return
    elif (name := draft.fleet(order.ships).name) == host.name:
        raise Refusal("a fleet cannot join itself")
    elif orders.Unite(host.name, name) in draft.standing:
        raise Refusal(f"{host.name} is on its way to join {name} already")
    _send(draft, orders.Unite(order.ships, host.name))


def unite_at(draft: Draft, order: orders.UniteAt) -> None:
    if order.ships == ALL:
        raise Refusal("UNITE is for one fleet, or for ships by id, and not for ALL")
    goal = draft.place(order.place)
    _check_goal(draft, draft.fleets_named(order.ships)[0].hex, goal)
    _send(draft, orders.UniteAt(order.ships, goal))


def stop(draft: Draft, order: orders.Stop) -> None:
    if isinstance(order, orders.StopAll):
        draft.standing = []
        return
    in_force = _by_ending(draft)
    duty = getattr(order, "duty", None)
    alike = [e for e in in_force if type(e) is type(order) and getattr(e, "duty", None) == duty]
    if not (ended := set(_meant(draft, order, alike)).intersection(alike)):
        hint = f". Did you mean {by_name(draft.view, alike[0])}?" if alike else ""
        raise Refusal(f"you have no such standing order{hint}")
    draft.standing = [each for stop, each in in_force.items() if stop not in ended]


def rename(draft: Draft, old: str, new: str) -> None:
    draft.standing_read += len(draft.standing)
    for at, order in enumerate(draft.standing):
        if isinstance(order, orders.ForFleet) and order.ships == old:
            draft.standing[at] = replace(order, ships=new)
        elif target(order) == old:
            draft.standing[at] = replace(order, fleet=new)


def absorb(draft: Draft, hosts: dict[str, str]) -> None:
    """Fleets have become part of others. What was bound for one is now bound for its host."""
    kept = []
    for order in draft.standing:
        if (goal := target(order)) in hosts:
            order = replace(order, fleet=hosts[goal])
        if (guest := subject(order)) not in hosts:
            if guest is None or guest != target(order):
                kept.append(order)
        elif not isinstance(order, orders.Unite | orders.UniteAt):
            reason = f"{guest} has become part of {hosts[guest]}"
            draft.events.append(Lapsed(draft.tag, None, str(order), reason))
    draft.standing = kept


def _yard(draft: Draft, typed: str) -> Hex:
    hex = draft.place(typed)
    if hex not in draft.new_yards:
        yards.check_workshop(draft, hex)
    return hex


def _check_goal(draft: Draft, start: Hex, goal: Hex) -> None:
    movement.stops_to(draft, start, [goal])


def _send(draft: Draft, order: orders.Unite | orders.UniteAt | orders.Delegate) -> None:
    """The order takes the place of whatever moved the fleet before."""
    _check_limit(draft, 1)
    fleet = _fleet_of(draft, order.ships)
    if not fleet.ships:
        return  # It has joined the other already, by this turn's transfers.
    fleet.route = ()
    rivals = StopDuty("uniting", fleet.name), StopDuty("delegating", fleet.name)
    draft.standing = [each for stop, each in _by_ending(draft).items() if stop not in rivals]
    _keep(draft, replace(order, ships=fleet.name))


def _fleet_of(draft: Draft, ships: Ships) -> Fleet:
    if not isinstance(ships, tuple):
        return draft.fleet(ships)
    chosen = draft.ships_named(ships)
    draft.hex_of(chosen)
    draft.transferred_on.update(dict.fromkeys((ship.id for ship in chosen), draft.line))
    return draft.detach(chosen)


def _keep(draft: Draft, *given: StandingOrder) -> None:
    by_ending = _by_ending(draft) | {ending(order): order for order in given}
    _check_limit(draft, len(by_ending) - len(draft.standing))
    draft.standing = list(by_ending.values())


def _check_limit(draft: Draft, added: int) -> None:
    if len(draft.standing) + added > MAX_STANDING:
        raise Refusal(f"you may have {MAX_STANDING} standing orders. STOP one of them first")


def _by_ending(draft: Draft) -> dict[orders.Stop, StandingOrder]:
    draft.standing_read += len(draft.standing)
    return {ending(order): order for order in draft.standing}


def _meant(draft: Draft, stop: orders.Stop, alike: Sequence[orders.Stop]) -> Sequence[orders.Stop]:
    """The STOP as `ending` would write it, once for each fleet or design that it names."""
    match stop:
        case orders.StopRallying(typed):
            return [orders.StopRallying(draft.place(typed))]
        case orders.StopBuilding(named, typed):
            hex = draft.place(typed)
            return [orders.StopBuilding(d, hex) for d in matches(named, draft.view.designs)]
        case StopDuty(duty, ships) if ships != ALL:
            return [StopDuty(duty, fleet.name) for fleet in draft.fleets_named(ships)]
    return alike
