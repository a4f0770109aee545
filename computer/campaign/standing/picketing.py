"""ALWAYS PICKET: an escort stays in each system of the faction's that would be left empty."""

from computer.campaign.standing.agenda import Agenda
from rulebook.orders.campaign import Transfer
from rulebook.orders.standing import AlwaysPicket, Delegate, DelegateScouting
from rulebook.ships.classes import size_group
from rulebook.strategy.fleets import Fleet, ship_points


def leave_pickets(agenda: Agenda) -> None:
    fleets = agenda.fleets_under(AlwaysPicket)
    if agenda.view.options.garrisons:
        everyone = agenda.standing(DelegateScouting)
        fleets += agenda.draft.fleets if everyone else agenda.fleets_under(Delegate)
    for name in dict.fromkeys(fleet.name for fleet in fleets):
        if (fleet := agenda.fleet(name)) and _deserts(agenda, fleet):
            _leave_picket(agenda, fleet)


def _deserts(agenda: Agenda, fleet: Fleet) -> bool:
    leaves = agenda.draft.end_of(fleet) != fleet.hex
    return leaves and agenda.view.holds(fleet.hex) and not agenda.is_garrisoned(fleet.hex)


def _leave_picket(agenda: Agenda, fleet: Fleet) -> None:
    view = agenda.view
    warships = agenda.holders(fleet)
    # Ships that the player has sent one by one all go.
    escorts = [
        ship
        for ship in warships
        if size_group(view.designs[ship.design]) == "escort" and ship.id not in agenda.draft.placed
    ]
    # The computer gives up no system for a move of its own, whatever it must leave there.
    is_computers = agenda.draft.routed_on.get(fleet.name, 0) > agenda.last_written
    if is_computers and fleet in agenda.fleets_under(Delegate):
        escorts = escorts or warships
    place = view.place_name(fleet.hex)
    name = agenda.draft.roster.free_name(f"{place} Picket")
    if len(warships) < 2:
        return
    if not escorts:
        agenda.notes.append(f"{fleet.name} has no escort to leave at {place}.")
        return
    picket = min(escorts, key=lambda ship: ship_points(ship, view.designs))
    if not agenda.attempt(Transfer(agenda.draft.naming([picket]), name)):
        agenda.notes.append(f"{fleet.name} cannot leave a picket at {place}: {agenda.obstacle}.")
