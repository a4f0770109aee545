"""What one step adds to the history of systems and of factions."""

from collections.abc import Iterator

from rulebook.history.facts import (
    ChangedHands,
    Entered,
    Entry,
    MadeAlliance,
    Sighted,
    Withdrew,
    YardOpened,
)
from rulebook.strategy.state import Sighting, State


def system_entries(before: State | None, after: State, *, ceded: bool) -> Iterator[Entry]:
    homes = {faction.home: tag for tag, faction in after.factions.items()}
    for hex, system in after.systems.items():
        former = before.systems.get(hex) if before else None
        former_owner = former.owner if former else None
        if system.owner != former_owner:
            change = ChangedHands(system.owner, former_owner, homes.get(hex), ceded)
            # A latecomer has news of its own, and has not taken its systems from anyone.
            yield Entry(change, hex, system.owner, (), is_news=not before or former is not None)
        if former and system.yard and not former.yard:
            # Its builder may have left, and lost the system, in the same turn.
            witnesses = (former_owner,) if former_owner else ()
            yield Entry(YardOpened(), hex, former_owner, witnesses)


def sighting_entries(before: State | None, after: State) -> Iterator[Entry]:
    """Each change in who a faction believes to hold a system."""
    if after.result and after.result.winner:
        return  # Everyone is shown the whole map, which is no sighting.
    for tag, faction in after.factions.items():
        earlier = before.factions[tag].sightings if before and tag in before.factions else {}
        for hex, seen in faction.sightings.items():
            if hex not in earlier or _belief(earlier[hex]) != _belief(seen):
                yield Entry(_belief(seen), hex, tag, (tag,))


def faction_entries(before: State | None, after: State) -> Iterator[Entry]:
    for tag, faction in after.factions.items():
        former = before.factions.get(tag) if before else faction
        if former is None or (former.out and not faction.out):
            yield Entry(Entered(former is not None), None, tag, tuple(after.factions), is_news=True)
            continue
        if faction.team != former.team and tag < (ally := after.allies_of(tag)[0]):
            yield Entry(MadeAlliance(ally), None, tag, tuple(after.factions), is_news=True)
        if faction.out and not former.out:
            yield Entry(Withdrew("fell"), None, tag, (tag,), is_news=True)
        if faction.resigned and not former.resigned:
            yield Entry(Withdrew("resigned"), None, tag, tuple(after.factions), is_news=True)


def _belief(seen: Sighting) -> Sighted:
    return Sighted(seen.owner, seen.lost)
