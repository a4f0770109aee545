"""One fleet a hex, each within the caps of its size, judged where the orders end (C34)."""

from collections.abc import Iterator

from rulebook.orders.campaign import Transfer
from rulebook.orders.names import Refusal
from rulebook.ships.classes import size_group
from rulebook.strategy.caps import SIZES
from rulebook.strategy.fleets import Fleet, at_full_strength, ships_of
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning import regrouping
from rulebook.strategy.planning.crowding import Blame
from rulebook.strategy.planning.draft import Draft, Handover, Lack, Lacking
from rulebook.strategy.wording import listed


def transfer(draft: Draft, order: Transfer) -> None:
    """To a fleet in another hex, the ships pass on arrival."""
    ships, target = draft.ships_named(order.ships), draft.fleet_if_any(order.fleet)
    if target is None or target.hex == draft.hex_of(ships):
        regrouping.transfer(draft, order)
    else:
        draft.handovers.append(Handover(draft.line, {ship.id for ship in ships}, target))


def gatherings(draft: Draft) -> dict[Hex, list[Fleet]]:
    gathered: dict[Hex, list[Fleet]] = {}
    for fleet in draft.fleets:
        # One that is in a battle merges with nobody, though it counts toward a task force (C42).
        if not (fleet.engaged and draft.view.options.resource_free):
            gathered.setdefault(draft.end_of(fleet), []).append(fleet)
    return gathered


def is_passing(draft: Draft, fleet: Fleet) -> bool:
    """Whether it will still have some of its route to go after this turn."""
    return len(fleet.route) > (draft.end_of(fleet) != fleet.hex)


def judge(draft: Draft) -> dict[Blame, Refusal]:
    """What must be refused, and why. If nothing, the draft now says which fleets merge."""
    culprits = {blame: Refusal(why) for blame, why in _missed_meetings(draft)}
    for hex, fleets in gatherings(draft).items():
        # Fleets that retreats have crowded together may stay so, until something joins them.
        if not (suspects := [blame for fleet in fleets for blame in _causes(draft, fleet)]):
            continue
        host = _host(draft, fleets)
        if fault := _fault(draft, hex, host, fleets):
            culprits.setdefault(max(suspects), Lacking(fault, Lack("room", hex)))
        draft.mergers += [(fleet.name, host.name) for fleet in fleets if fleet is not host]
    for fleet in draft.fleets:
        fleet.size = fleet.size or SIZES[0]
    return culprits


def _missed_meetings(draft: Draft) -> Iterator[tuple[Blame, str]]:
    for line, ids, target in draft.handovers:
        end = draft.end_of(target)
        bearers = [fleet for fleet in draft.fleets if any(ship.id in ids for ship in fleet.ships)]
        if not target.ships:
            yield Blame(line), f"{target.name} has no ships left, and so has ended"
        elif any(draft.end_of(fleet) != end for fleet in bearers):
            there = draft.view.place_name(end)
            yield Blame(line), f"{target.name} ends the turn at {there}. MOVE those ships there too"


def _causes(draft: Draft, fleet: Fleet) -> Iterator[Blame]:
    """The orders that bring this fleet, or ships of it, to where it ends."""
    if draft.end_of(fleet) != fleet.hex or fleet.size is None:
        line = draft.routed_on.get(fleet.name, 0)
        yield Blame(line) if line else Blame(0, fleet.name)
    yield from (Blame(on) for s in fleet.ships if (on := draft.transferred_on.get(s.id)))
    yield from (Blame(each.line) for each in draft.handovers if each.target is fleet)


def _host(draft: Draft, fleets: list[Fleet]) -> Fleet:
    """The fleet that the others join: the one ordered, or the largest, or the one that stays."""

    def claim(fleet: Fleet) -> tuple[bool, int, bool]:
        named = any(each.target is fleet for each in draft.handovers)
        return named, fleet.size or 0, draft.end_of(fleet) == fleet.hex

    return max(fleets, key=claim)


def _fault(draft: Draft, hex: Hex, host: Fleet, fleets: list[Fleet]) -> str | None:
    view = draft.view
    ships = list(ships_of(fleets))
    crowd = (
        f"{view.place_name(hex)} would hold {len(fleets)} fleets"
        f" ({listed(fleet.name for fleet in fleets)}), {len(fleets) - 1} over the limit of one"
    )
    if len(fleets) > 1 and hex not in view.system_at:
        return f"{crowd}, and fleets cannot meet in an empty hex"
    for fleet in fleets:
        if fleet is not host and fleet.route and fleet.route[-1] != hex:
            return f"{crowd}, and {fleet.name} is bound elsewhere. Route it VIA another system"
    capitals = [ship.id for ship in ships if size_group(view.designs[ship.design]) == "capital"]
    if host.size is None and capitals:
        return f"only escorts and cruisers may split off as a new fleet, not {listed(capitals)}"
    gains = len(fleets) > 1 or any(ship.id in draft.transferred_on for ship in ships)
    if host.size and not gains:
        return None
    load = at_full_strength(ships, view.designs)
    if breaches := view.options.caps.breaches(load, host.size or SIZES[0]):
        opening = f"{crowd}. Merged, " if len(fleets) > 1 else ""
        return f"{opening}{host.name} would have {' and '.join(breaches)}"
    return None
