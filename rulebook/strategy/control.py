"""Who holds each system (C10), and what each faction has seen of it (C4)."""

from msgspec.structs import replace

from rulebook.strategy.events import Event, SystemGained, SystemLost
from rulebook.strategy.fleets import Fleet, holds_systems, sensor_classes, ships_of
from rulebook.strategy.state import Sighting, State, System
from rulebook.terms import Tag

Present = dict[Tag, list[Fleet]]


def rightful_owner(state: State, system: System, present: Present) -> Tag | None:
    garrisons = [
        tag
        for tag, fleets in present.items()
        if any(
            holds_systems(state.designs_of(tag)[ship.design])
            and (tag == system.owner or not ship.retreated)
            for ship in ships_of(fleets)
        )
    ]
    owner = system.owner
    if owner in garrisons:
        return owner
    # Where no garrison is needed, only an enemy can take a system.
    if owner and not state.options.garrisons and not state.enemies_among(owner, garrisons):
        return owner
    if len(garrisons) == 1:
        return garrisons[0]
    return None if state.options.garrisons or not state.belligerents(garrisons) else owner


def settle_control(state: State, unit: str) -> list[Event]:
    """`unit` is that in which the news gives a system's worth."""
    events: list[Event] = []
    presence = state.presence()
    for system in state.working(state.systems.values()):
        hex = system.hex
        before, after = system.owner, rightful_owner(state, system, presence.get(hex, {}))
        system.owner = after
        if after and after != before:
            events.append(SystemGained(after, hex, state.income_from([system]), system.yard, unit))
        if before and after != before:
            events.append(SystemLost(before, hex, state.income_from([system]), unit))
            _forget_owner(state, before, system)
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


def sight(state: State, tag: Tag, system: System, owner: Tag | None, present: Present) -> None:
    forces = {
        other: sensor_classes(ships_of(fleets), state.designs_of(other))
        for other, fleets in present.items()
    }
    is_locked = system.hex in state.locked
    for viewer in state.sharing_sight_of(tag):
        foreign = {other: counts for other, counts in forces.items() if other != viewer}
        sighting = Sighting(state.turn, owner, system.yard, foreign, battle=is_locked)
        state.factions[viewer].sightings[system.hex] = sighting


def share_sightings(state: State, giver: Tag, taker: Tag) -> None:
    """The taker keeps any of its own that are as new."""
    known = state.factions[taker].sightings
    for hex, seen in state.factions[giver].sightings.items():
        if hex not in known or known[hex].turn < seen.turn:
            foreign = {other: counts for other, counts in seen.forces.items() if other != taker}
            # Only a faction's own sightings may say that a system is its own.
            known[hex] = replace(
                seen, forces=foreign, owner=None if seen.owner == taker else seen.owner
            )


def _forget_owner(state: State, loser: Tag, system: System) -> None:
    """With no ship there it learns that the system is gone, but not to whom."""
    for viewer in state.sharing_sight_of(loser):
        sightings = state.factions[viewer].sightings
        if sightings[system.hex].owner == loser:
            seen = sightings[system.hex]
            sightings[system.hex] = replace(
                seen, turn=state.turn, owner=None, lost=True, battle=False
            )
