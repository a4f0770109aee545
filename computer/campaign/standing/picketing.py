"""ALWAYS PICKET: an escort stays in each system of the faction's that would be left empty."""

from computer.campaign.standing.chores import Chores
from rulebook.orders.campaign import Transfer
from rulebook.orders.standing import AlwaysPicket, Delegate, DelegateScouting
from rulebook.ships.classes import size_group
from rulebook.strategy.fleets import Fleet, ship_points


def leave_pickets(chores: Chores) -> None:
    fleets = chores.fleets_under(AlwaysPicket)
    if chores.view.options.garrisons:
        everyone = chores.standing(DelegateScouting)
        fleets += chores.draft.fleets if everyone else chores.fleets_under(Delegate)
    for name in dict.fromkeys(fleet.name for fleet in fleets):
        if (fleet := chores.fleet(name)) and _deserts(chores, fleet):
            _leave_picket(chores, fleet)


def _deserts(chores: Chores, fleet: Fleet) -> bool:
    leaves = chores.draft.end_of(fleet) != fleet.hex
    return leaves and chores.view.holds(fleet.hex) and not chores.is_garrisoned(fleet.hex)


def _leave_picket(chores: Chores, fleet: Fleet) -> None:
    view = chores.view
    warships = chores.holders(fleet)
    # Ships that the player has sent one by one all go.
    escorts = [
        ship
        for ship in warships
        if size_group(view.designs[ship.design]) == "escort" and ship.id not in chores.draft.placed
    ]
    # The computer gives up no system for a move of its own, whatever it must leave there.
    is_computers = chores.draft.routed_on.get(fleet.name, 0) > chores.last_written
    if is_computers and fleet in chores.fleets_under(Delegate):
        escorts = escorts or warships
    place = view.place_name(fleet.hex)
    name = chores.draft.roster.free_name(f"{place} Picket")
    if len(warships) < 2:
        return
    if not escorts:
        chores.notes.append(f"{fleet.name} has no escort to leave at {place}.")
        return
    picket = min(escorts, key=lambda ship: ship_points(ship, view.designs))
    if not chores.attempt(Transfer(chores.draft.naming([picket]), name)):
        chores.notes.append(f"{fleet.name} cannot leave a picket at {place}: {chores.obstacle}.")
