"""A turn's news, written twice: in full, and as rumours that name no place (C40).

Faction names may be singular or plural, so the stories keep to the past tense.
"""

from collections.abc import Iterator, Sequence

from rulebook.history.facts import Entry
from rulebook.history.figures import Figures
from rulebook.history.gazette import battles, fortunes, ships, territory
from rulebook.history.gazette.memory import Memory
from rulebook.history.gazette.newsroom import Newsroom, Story
from rulebook.strategy.state import State

__all__ = ["Memory", "Story", "stories"]


def stories(
    state: State,
    entries: Sequence[Entry],
    figures: Sequence[Figures],
    memory: Memory,
    *,
    as_rumours: bool,
) -> list[Story]:
    """The weightiest first. `entries` are the news since the last edition, which left `memory`."""
    room = Newsroom(state, entries, figures, memory, as_rumours)
    return sorted(_written(room), key=lambda story: -story.weight)


def _written(room: Newsroom) -> Iterator[Story]:
    yield from fortunes.withdrawals(room)
    yield from fortunes.arrivals(room)
    yield from fortunes.alliances(room)
    yield from territory.homes(room)
    yield from territory.cessions(room)
    yield from battles.accounts(room)
    yield from fortunes.lead(room)
    yield from territory.conquests(room)
    yield from ships.obituaries(room)
    yield from ships.honours(room)
