"""DELEGATE: the admiral's judgment, for just the ships that it has been handed."""

from collections import Counter

from msgspec.structs import replace

from computer.campaign import pickets
from computer.campaign.catalogue import Catalogue
from computer.campaign.deployment import needs_yard
from computer.campaign.forces import Forces
from computer.campaign.grand_fleet import GrandFleet
from computer.campaign.home_guard import HomeGuard
from computer.campaign.offensive import Offensive
from computer.campaign.situation import Situation
from computer.campaign.standing.chores import Chores
from rulebook.dice import KeyedDice
from rulebook.orders.campaign import Move
from rulebook.orders.standing import Delegate, DelegateScouting, Unite, UniteAt
from rulebook.strategy.caps import as_new
from rulebook.strategy.fleets import Fleet, Ship, ship_points
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.movement import grounded
from rulebook.strategy.planning.yards import order_for
from rulebook.strategy.view import View
from rulebook.strategy.waiting_designs import sparing_waiting

_SCOUTS_A_TURN = 2


class _Together(Offensive):
    """A player's fleet is handed back as it was handed over, and not in pieces."""

    def detachment(self, ships: list[Ship], wanted: float) -> list[Ship]:
        return ships


def command_fleets(chores: Chores) -> None:
    fleets = _at_liberty(chores, chores.fleets_under(Delegate))
    if not fleets or not (situation := _situation(chores)):
        return
    if chores.standing(DelegateScouting):
        # Scouts that were sent to fight would be built again each turn for the posts they left.
        scouting = scouts(chores.view, fleets)
        fleets = [
            f for f in fleets if f not in scouting or Delegate(f.name) in chores.draft.standing
        ]
    choose = _fleet_goals if chores.view.options.resource_free else _force_goals
    for name, goal in choose(situation, _without_garrisons(chores, fleets)).items():
        if not chores.attempt(Move(name, goal)):
            chores.notes.append(f"The computer keeps {name} where it is: {chores.obstacle}.")


def scouts(view: View, fleets: list[Fleet]) -> list[Fleet]:
    """The fleets that have nothing but the cheapest warships."""
    catalogue = Catalogue(sparing_waiting(view))
    if not catalogue.warships:
        return []
    return [f for f in fleets if all(catalogue.is_picket(view.designs[s.design]) for s in f.ships)]


def scout(chores: Chores) -> None:
    if not chores.standing(DelegateScouting) or not (situation := _situation(chores)):
        return
    forces = Forces(situation)
    # With no ship to command, the admiral still needs to know where a force is waiting for news.
    forces.at = {fleet.hex: situation.ships_at(fleet.hex) for fleet in situation.view.fleets}
    spare = _spare_scouts(chores, situation)
    # They are named before any moves, since each trial numbers the new ships afresh.
    for ship, fleet, named in [(s, f, chores.draft.naming([s])) for s, f in spare]:
        before = len(forces.orders)
        if not pickets.send_out(forces, ship, fleet.hex):
            _spread(forces, ship, fleet.hex)
        for move in forces.orders[before:]:
            chores.attempt(Move(named, move.place))
    for _ in range(_SCOUTS_A_TURN):
        _build_scout(chores, forces)


def _situation(chores: Chores) -> Situation | None:
    """With every fleet where the orders so far will leave it."""
    draft, view = chores.draft, sparing_waiting(chores.view)
    fleets = [replace(fleet, hex=draft.end_of(fleet)) for fleet in draft.fleets]
    faction = replace(view.faction, treasury=draft.treasury)
    situation = Situation(replace(view, fleets=fleets, faction=faction))
    return situation if situation.catalogue.warships else None


def _joining(chores: Chores) -> set[str]:
    return {str(each.ships) for each in chores.draft.standing if isinstance(each, Unite | UniteAt)}


def _at_liberty(chores: Chores, fleets: list[Fleet]) -> list[Fleet]:
    joining = _joining(chores)
    return [
        fleet
        for fleet in fleets
        if chores.is_free(fleet)
        and fleet.name not in joining
        and not grounded(fleet.ships, chores.view.designs)
    ]


def _without_garrisons(chores: Chores, fleets: list[Fleet]) -> list[Fleet]:
    """The cheapest lone warship stays in a system that nothing else is sure to hold."""
    view, draft = chores.view, chores.draft
    leaving = _joining(chores) | {fleet.name for fleet in fleets}
    held = {draft.end_of(f) for f in draft.fleets if f.name not in leaving and chores.holders(f)}
    garrisons: dict[Hex, Fleet] = {}
    for fleet in sorted(fleets, key=lambda f: sum(ship_points(s, view.designs) for s in f.ships)):
        is_wanted = chores.needs_garrison(fleet.hex) and fleet.hex not in held
        if is_wanted and len(chores.holders(fleet)) == 1:
            garrisons.setdefault(fleet.hex, fleet)
    return [fleet for fleet in fleets if garrisons.get(fleet.hex) is not fleet]


def _force_goals(situation: Situation, fleets: list[Fleet]) -> dict[str, Hex]:
    """Each fleet goes where the admiral would send most of it."""
    forces = Forces(situation)
    for fleet in fleets:
        if situation.strength(fleet.ships):
            forces.at.setdefault(fleet.hex, []).extend(fleet.ships)
    for hex, ships in list(forces.at.items()):
        ships.sort(key=lambda ship: -situation.strength([ship]))
        if needs_yard(forces, hex):
            forces.withdraw(forces.at.pop(hex), hex)
    guard = HomeGuard(forces)
    guard.reinforce()
    _Together(forces, guard).launch()
    sent = {id: Hex(move.place) for move in forces.orders for id in move.ships}
    goals = {}
    for fleet in fleets:
        shares = Counter[Hex]()
        for ship in fleet.ships:
            shares[sent.get(ship.id, fleet.hex)] += situation.strength([ship])
        if (goal := shares.most_common(1)[0][0]) != fleet.hex:
            goals[fleet.name] = goal
    return goals


def _fleet_goals(situation: Situation, fleets: list[Fleet]) -> dict[str, Hex]:
    """In a resource-free campaign. Each is led by itself, so that it counts on no other's ships."""
    admiral = GrandFleet(situation, KeyedDice.from_seed("delegated"))
    for fleet in fleets:
        admiral.command([fleet])
    moves = (order for order in admiral.orders if isinstance(order, Move))
    return {move.ships: Hex(move.place) for move in moves if isinstance(move.ships, str)}


def _spare_scouts(chores: Chores, situation: Situation) -> list[tuple[Ship, Fleet]]:
    """One stays in each system that needs a garrison, even beside a fleet, which may move on."""
    view, draft = chores.view, chores.draft
    all_scouts = scouts(view, draft.fleets)
    free = _at_liberty(chores, all_scouts)
    posted = {draft.end_of(fleet) for fleet in all_scouts if fleet not in free}
    spare = []
    for fleet in sorted(free, key=lambda fleet: len(fleet.ships)):
        stays = (
            view.options.garrisons and situation.may_claim(fleet.hex) and fleet.hex not in posted
        )
        posted.add(fleet.hex)
        spare += [(ship, fleet) for ship in fleet.ships[stays:]]
    return spare


def _spread(forces: Forces, ship: Ship, hex: Hex) -> None:
    """Scouts with no work even out over the faction's systems, and leave the yards their room."""
    situation, view = forces.situation, forces.view
    if not view.holds(hex):
        forces.withdraw([ship], hex)
        return

    def crowd(place: Hex) -> int:
        return sum(map(situation.catalogue.is_picket, situation.designs_at(place))) + (
            place in view.workshops
        )

    near = (each for each in situation.neighbours(hex) if view.holds(each))
    roomy = [each for each in near if situation.has_room(each, situation.load([ship]))]
    if roomy and crowd(goal := min(roomy, key=crowd)) + 1 < crowd(hex):
        forces.move([ship], hex, goal)


def _build_scout(chores: Chores, forces: Forces) -> None:
    """For the best post that no ship is bound for, at the yard that is nearest to it."""
    situation, view = forces.situation, chores.view
    design = situation.catalogue.picket
    posts = [(yard, goal) for yard in view.workshops for goal in pickets.posts(forces, yard)[:3]]
    posts.sort(key=lambda post: situation.jumps(*post))
    load = as_new([design])
    for yard, goal in posts if load[0][1] <= chores.draft.treasury else ():
        # One with far to go may be wanted elsewhere first, so it is not named after its post.
        is_near = situation.jumps(yard, goal) == 1
        name = f"{view.place_name(goal)} Picket" if is_near else "Far Picket"
        name = chores.draft.roster.free_name(name)
        lot = order_for(view.designs[design.name], yard, fleet=name)
        if (stop := situation.next_stop(yard, goal, load)) and chores.attempt(
            lot, Move(name, stop)
        ):
            forces.claimed.add(goal)
            situation.berth(load, stop)
            return
