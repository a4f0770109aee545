"""Who holds each system (C10), and what each faction has seen of it (C4)."""

from rulebook.strategy.chart import worth
from rulebook.strategy.events import Event, SystemGained, SystemLost
from rulebook.strategy.fleets import Fleet, holds_systems, sensor_classes, ships_of
from rulebook.strategy.state import Sighting, State, System

Present = dict[str, list[Fleet]]


def rightful_owner(state: State, system: System, present: Present) -> str | None:
    garrisons = [
        tag
        for tag, fleets in present.items()
        if any(
            holds_systems(state.designs[ship.design])
            and (tag == system.owner or not ship.retreated)
            for ship in ships_of(fleets)
        )
    ]
    if len(garrisons) == 1:
        return garrisons[0]
    return system.owner if system.owner in garrisons or not state.options.garrisons else None


def settle_control(state: State) -> list[Event]:
    events: list[Event] = []
    presence = state.presence()
    for hex, system in state.systems.items():
        before, after = system.owner, rightful_owner(state, system, presence.get(hex, {}))
        system.owner = after
        if after and after != before:
            events.append(SystemGained(after, hex, worth(system.bodies), system.yard))
        if before and after != before:
            events.append(SystemLost(before, hex, worth(system.bodies)))
            sightings = state.factions[before].sightings
            # With no ship there it learns that the system is gone, but not to whom.
            if sightings[hex].owner == before:
                sightings[hex] = Sighting(state.turn, None, system.yard, sightings[hex].forces)
    return events


def look_around(state: State) -> None:
    """Each faction sees the systems that it has ships in, and hears from those that it holds."""
    presence = state.presence()
    for hex, system in state.systems.items():
        present = presence.get(hex, {})
        if system.owner and system.owner not in present:
            sight(state, system.owner, system, system.owner, {})
        for tag in present:
            sight(state, tag, system, system.owner, present)


def sight(state: State, tag: str, system: System, owner: str | None, present: Present) -> None:
    forces = {
        other: sensor_classes(ships_of(fleets), state.designs)
        for other, fleets in present.items()
        if other != tag
    }
    state.factions[tag].sightings[system.hex] = Sighting(state.turn, owner, system.yard, forces)
