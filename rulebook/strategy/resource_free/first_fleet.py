"""Turn 0: where a faction starts, and the fleet that it makes up (C32)."""

from collections.abc import Iterable, Sequence

from rulebook.orders.campaign import Build, StartAt
from rulebook.orders.names import Refusal
from rulebook.ships.condition import FighterGroup
from rulebook.ships.design import Design
from rulebook.ships.pricing import npv
from rulebook.strategy.caps import SIZES
from rulebook.strategy.events import Joined
from rulebook.strategy.fleets import Fleet, at_full_strength, group_points
from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.planning.yards import air_wing
from rulebook.strategy.resource_free.picks import check_count, free_auxiliary, warship
from rulebook.strategy.view import View
from rulebook.strategy.wording import listed

START_RANGE = 3
FIRST_SIZE = SIZES[-1]


def start_area(home: Hex, homes: Sequence[Hex], systems: Iterable[Hex]) -> tuple[Hex, ...]:
    """No two areas overlap, however close together a hand-made map puts its homes."""
    return tuple(
        hex
        for hex in systems
        if distance(hex, home) <= START_RANGE
        and all(distance(hex, home) < distance(hex, other) for other in homes if other != home)
    )


def starts(view: View) -> list[Hex]:
    return list(view.faction.area)


def start_at(draft: Draft, order: StartAt) -> None:
    view = draft.view
    if view.turn:
        raise Refusal("the start is chosen on turn 0")
    hex = draft.place(order.place)
    if hex not in starts(view):
        away = distance(hex, view.faction.home)
        why = f"is {away} hexes from your home, {away - START_RANGE} over the limit of 3"
        why = why if away > START_RANGE else "is outside your area"
        why = why if hex in view.system_at else "is empty"
        choices = listed(map(view.place_name, starts(view)))
        raise Refusal(f"{view.place_name(hex)} {why}. You may start at {choices}")
    draft.home = hex


def build(draft: Draft, order: Build) -> None:
    """The whole fleet appears at the start, whether the order names that or the allotted home."""
    view = draft.view
    if view.turn:
        raise Refusal("a resource-free campaign has no yards. New ships come by REINFORCE")
    design = warship(view, order.design)
    if draft.place(order.place) not in (draft.home, view.faction.home):
        here = view.place_name(draft.home)
        raise Refusal(f"your fleet is made up at {here}. START AT chooses another system")
    if order.body:
        raise Refusal(f"only a base is built ORBITING a body, and a {design.name} is not one")
    fleet = draft.fleets[0] if draft.fleets else None
    if order.fleet and fleet is None:
        draft.check_fleet_name(order.fleet)
    elif order.fleet and draft.fleet_if_any(order.fleet) is not fleet:
        raise Refusal("you start with one fleet, and cannot make up a second")
    fleet = fleet or Fleet(order.fleet or "First Fleet", draft.home, [], size=FIRST_SIZE)
    check_count(view, order.count, FIRST_SIZE)
    wing = air_wing(design, order.fighters)
    load = at_full_strength(fleet.ships, view.designs)
    load += [(design, npv(design) + sum(map(group_points, wing)))] * order.count
    if breaches := view.options.caps.breaches(load, FIRST_SIZE):
        raise Refusal(f"{fleet.name} would have {' and '.join(breaches)}")

    _enlist(draft, fleet, design, wing, order.count)
    if not draft.fleets:
        draft.roster.add(fleet)
        for auxiliary in free_auxiliary(view):
            _enlist(draft, fleet, auxiliary, (), 1)


def _enlist(
    draft: Draft, fleet: Fleet, design: Design, wing: tuple[FighterGroup, ...], count: int
) -> None:
    for _ in range(count):
        ship = draft.roster.commission(design, wing, draft.dice)
        if draft.fleets:
            draft.roster.enrol(ship, fleet)
        else:
            fleet.ships.append(ship)  # The roster takes these in with their fleet.
    ships = {ship.id: design.name for ship in fleet.ships[-count:]}
    draft.starts.update(dict.fromkeys(ships, fleet.hex))
    draft.events.append(Joined(draft.tag, fleet.hex, fleet.name, ships))
