"""Who fights whom, and with which ships (C12, C16, C18, C25)."""

from rulebook.battle.engagement import Combatant, Engagement, Force
from rulebook.ships.classes import size_group
from rulebook.ships.limits import in_task_force, task_force_breaches
from rulebook.strategy.chart import BODY_NAMES, Body
from rulebook.strategy.control import Present
from rulebook.strategy.events import Contact, Event, Halted
from rulebook.strategy.fleets import Fleet, Ship, fleet_with, priced, ships_of
from rulebook.strategy.hexes import Hex
from rulebook.strategy.state import PendingBattle, State

MAX_CIVILIANS = 4


def make_contact(state: State) -> list[Event]:
    """Tell the factions that share a system what their sensors show, and end their routes."""
    events: list[Event] = []
    for hex, present in state.presence().items():
        if len(present) < 2:
            continue
        for tag, fleets in present.items():
            events.append(Contact(tag, hex, state.factions[tag].sightings[hex].forces))
            for fleet in fleets:
                if fleet.route:
                    fleet.route = ()
                    events.append(Halted(tag, hex, fleet.name, "it met the enemy on its route"))
    return events


def next_battle(state: State, hex: Hex, present: Present) -> PendingBattle:
    """The ships fight in free space; only when one side has any left are the bases assaulted."""
    mobile = [tag for tag, fleets in present.items() if any(map(_is_mobile, ships_of(fleets)))]
    orbits = [ship.orbiting for fleets in present.values() for ship in ships_of(fleets)]
    body = None if len(mobile) > 1 else next(body for body in BODY_NAMES if body in orbits)
    forces = (_force(state, tag, fleets, body) for tag, fleets in present.items())
    engagement = Engagement(
        forces=tuple(force for force in forces if force.ships),
        defender=state.systems[hex].owner,
        options=state.options.battle,
    )
    return PendingBattle(f"{state.turn}-{hex}-{body or 'space'}", hex, body, engagement)


def _is_mobile(ship: Ship) -> bool:
    return ship.orbiting is None


def _force(state: State, tag: str, fleets: list[Fleet], body: Body | None) -> Force:
    ships = [ship for ship in ships_of(fleets) if ship.orbiting in (None, body)]
    combatants = tuple(
        Combatant(
            id=ship.id,
            name=ship.name,
            design=state.designs[ship.design],
            condition=ship.condition,
            tactics=fleet_with(ship, fleets).tactics,
        )
        for ship in _line_of_battle(state, ships)
    )
    return Force(tag, combatants)


def _line_of_battle(state: State, ships: list[Ship]) -> list[Ship]:
    """The ships that fight. The newest arrivals stay out until the rest are within the limits."""
    ships = sorted(ships, key=lambda ship: ship.arrived)
    warships = [ship for ship in ships if in_task_force(state.designs[ship.design])]
    reserve = [ship for ship in ships if size_group(state.designs[ship.design]) == "civilian"]
    reserve = reserve[MAX_CIVILIANS:]
    while task_force_breaches(priced(warships, state.designs)):
        reserve.append(warships.pop())
    return [ship for ship in ships if not any(ship is idle for idle in reserve)]
