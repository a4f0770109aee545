"""Standing orders (C37), turned into the plain orders that they come to this turn."""

from collections.abc import Iterable

from msgspec.structs import replace

from computer.campaign.standing import delegation, joining, picketing, yards
from computer.campaign.standing.chores import Chores
from rulebook.orders.campaign import Hold, Move, Transfer
from rulebook.orders.parser import Line, Parsed, Problem
from rulebook.orders.standing import Delegate, DelegateScouting, StandingOrder, Unite, UniteAt
from rulebook.orders.syntax import Order
from rulebook.orders.terms import ALL
from rulebook.strategy.planning import forecast
from rulebook.strategy.standing import OrderInForce, described
from rulebook.strategy.view import View


class Checked(forecast.Checked, frozen=True):
    standing: list[str] = []  # the lines that standing orders add to the written ones
    in_force: list[OrderInForce] = []  # once these orders are given


def are_involved(view: View, lines: Iterable[Line]) -> bool:
    return bool(view.faction.standing) or any(isinstance(ln.order, StandingOrder) for ln in lines)


def carried_out(view: View, parsed: Parsed) -> Chores:
    """Each chore sees what those before it have settled."""
    chores = Chores(view, parsed)
    # A build on turn 0 would cost the player the stock fleet (C6).
    if view.turn > 0:
        joining.merge(chores)
        yards.rearm(chores)
        delegation.command_fleets(chores)
        joining.travel(chores)
        picketing.leave_pickets(chores)
        yards.rally_written_builds(chores)
        delegation.scout(chores)
        yards.build(chores)
        joining.release(chores)
    return chores


def completed(view: View, parsed: Parsed) -> Parsed:
    """The written lines, and after them those that standing orders add."""
    if not are_involved(view, parsed.lines):
        return parsed
    return Parsed(carried_out(view, parsed).lines, parsed.problems)


def problems_in(view: View, parsed: Parsed) -> list[Problem]:
    """A written order may rest on a standing one, as when it moves the ships that that builds."""
    problems = forecast.problems_in(view, parsed)
    if len(problems) > len(parsed.problems) and are_involved(view, parsed.lines):
        return forecast.problems_in(view, completed(view, parsed))
    return problems


def checked(view: View, parsed: Parsed) -> Checked:
    """The order check, with standing orders carried out too. `accepted` has only written lines."""
    if not are_involved(view, parsed.lines):
        plain = forecast.check(view, parsed)
        return Checked(plain.accepted, plain.problems, plain.warnings, plain.forecast)
    chores = carried_out(view, parsed)
    whole = forecast.check(view, Parsed(chores.lines, parsed.problems), chores.last_written)
    # A fleet's `line` is one that the player can withdraw.
    fleets = tuple(
        replace(fleet, line=None) if (fleet.line or 0) > chores.last_written else fleet
        for fleet in whole.forecast.fleets
    )
    added = [str(order) for order in chores.added]
    # The order that a rally gives to this turn's ships cannot be stopped until it has been given.
    kept = described(view, chores.draft.standing, chores.draft.fleets)
    return Checked(
        accepted=[line for line in whole.accepted if line.number <= chores.last_written],
        problems=whole.problems,
        warnings=[*chores.notes, *whole.warnings],
        forecast=replace(whole.forecast, fleets=fleets),
        standing=added,
        in_force=[each for each in kept if each.order not in added],
    )


def covered(view: View, caretakers: list[Order]) -> list[Order]:
    """An absent player's standing orders, and then the caretaker's for whatever they leave."""
    chores = carried_out(view, Parsed([], []))
    taken = claimed(chores)
    wanted = [order for order in caretakers if taken.isdisjoint(_addressees(order))]
    # The caretaker may have counted, for a garrison, on ships that standing orders have taken.
    held = [h for h in view.system_at if chores.needs_garrison(h) and chores.is_garrisoned(h)]
    # Some are legal only together, as when two fleets change places.
    if not chores.attempt(*wanted, holding=held):
        for order in wanted:
            chores.attempt(order, holding=held)
    return chores.added


def _addressees(order: Order) -> tuple[str, ...]:
    if not isinstance(order, Hold | Move | Transfer):
        return ()
    ships = order.fleet if isinstance(order, Hold) else order.ships
    return ships if isinstance(ships, tuple) else (ships,)


def claimed(chores: Chores) -> set[str]:
    """The ids and names of the ships and fleets that standing orders move, post or look after."""
    view, draft = chores.view, chores.draft
    names = minded(view, draft.standing)
    ships: set[str] = {
        ship.id for fleet in view.fleets if fleet.name in names for ship in fleet.ships
    }
    ships.update(id for id in draft.ships if draft.transferred_on.get(id, 0) > chores.last_written)
    for fleet in draft.fleets:
        if draft.routed_on.get(fleet.name, 0) > chores.last_written:
            ships.update(ship.id for ship in fleet.ships)
    return names | ships


def minded(view: View, standing: Iterable[StandingOrder] | None = None) -> set[str]:
    """The fleets that need no order, since a standing order has them."""
    names: set[str] = set()
    for order in view.faction.standing if standing is None else standing:
        if isinstance(order, DelegateScouting):
            names.update(fleet.name for fleet in delegation.scouts(view, view.fleets))
        elif isinstance(order, Unite | UniteAt | Delegate):
            names.update(fleet.name for fleet in view.fleets if order.ships in (ALL, fleet.name))
    return names
