"""What this mode does to the state each turn: arrivals, supply and the next reinforcements."""

from msgspec.structs import replace

from rulebook.dice import Dice
from rulebook.ships.condition import FighterGroup
from rulebook.strategy.caps import SIZES, draw_mix
from rulebook.strategy.control import sight
from rulebook.strategy.events import Event, Joined, Merged, Replenished, Summoned
from rulebook.strategy.fleets import Reinforcement, at_full_strength
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.resource_free import picks
from rulebook.strategy.state import Faction, State
from rulebook.strategy.supply import without_salvoes
from rulebook.strategy.view import Viewer
from rulebook.strategy.waiting_designs import sparing_waiting


def summon(state: State, dice: Dice) -> list[Event]:
    """One roll gives every faction's fleet its size (C33)."""
    size = dice.fork(("reinforcements", state.turn)).choice(SIZES)
    events: list[Event] = []
    viewer = Viewer(state)
    for tag, faction in state.factions.items():
        if faction.out:
            continue
        names = None
        if state.moderated:
            known, limits = sparing_waiting(viewer.view(tag)), state.options.caps.limits(size)
            mix = draw_mix(picks.on_offer(known), limits, dice.fork(("mix", state.turn, tag)))
            names = tuple(design.name for design in picks.with_auxiliary(known, mix))
            faction.office.built = sorted({*faction.office.built, *names})
        events.append(Summoned(tag, None, size, names, len(faction.reinforcements)))
        faction.reinforcements.insert(0, Reinforcement(size, names))
    return events


def arrive(state: State, faction: Faction, draft: Draft) -> list[Event]:
    """After the jumps, reinforcements land and fleets that have met become one (C34)."""
    if draft.home != faction.home:
        allotted, faction.home = state.systems[faction.home], draft.home
        allotted.owner = None
        sight(state, faction.tag, allotted, None, {})
    faction.reinforcements = draft.unlanded
    names = [name for e in draft.events if isinstance(e, Joined) for name in e.ships.values()]
    names += [name for due in draft.unlanded for name in due.ships or ()]
    faction.office.built = sorted({*faction.office.built, *names})
    faction.fleets += draft.landed
    roster = state.roster_of(faction.tag)
    fleets = {fleet.name: fleet for fleet in faction.fleets}
    events: list[Event] = []
    for guest, host in draft.mergers:
        roster.regroup(fleets[guest].ships, fleets[host])
        if all(fleet.name != guest for fleet in draft.landed):
            events.append(Merged(faction.tag, fleets[host].hex, guest, host))
    roster.disband_empty()
    return events


def replenish(state: State, faction: Faction, supplied: set[Hex]) -> list[Event]:
    """Salvo missiles refill anywhere, and fighters in the `supplied` hexes (C35)."""
    events: list[Event] = []
    for fleet in (fleet for fleet in faction.fleets if not fleet.engaged):
        fighters, missiles = [], []
        for ship in fleet.ships:
            was = ship.condition
            spent = without_salvoes(ship, state.designs_of(faction.tag), state.options)
            wing = was.fighters
            if fleet.hex in supplied or not picks.needs_auxiliaries(faction.race):
                wing = tuple(FighterGroup(group.kind) for group in wing)
            ship.condition = replace(was, spent=spent, fighters=wing)
            if wing != was.fighters:
                fighters.append(ship.id)
            if spent != was.spent:
                missiles.append(ship.id)
        if fighters or missiles:
            events.append(Replenished(faction.tag, fleet.hex, tuple(fighters), tuple(missiles)))
    return events


def give_sizes(state: State) -> None:
    """A fleet that a battle or the moderator made takes the least size that it is legal in."""
    for tag, faction in state.factions.items():
        for fleet in faction.fleets:
            if fleet.size is None:
                load = at_full_strength(fleet.ships, state.designs_of(tag))
                fleet.size = state.options.caps.least_size(load)
