"""All that one step of a campaign adds to its history."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rulebook.battle.model.events import Event as BattleEvent
from rulebook.history import territory
from rulebook.history.battles import Aftermath
from rulebook.history.careers import Career
from rulebook.history.facts import Entry
from rulebook.history.ships import Muster
from rulebook.strategy.bargains import OfferAnswer
from rulebook.strategy.events import Event
from rulebook.strategy.founding import Founding
from rulebook.strategy.state import State
from rulebook.strategy.turn import BattlesFought, Input, OrdersClosed


class Played(NamedTuple):
    before: State | None  # None at the founding
    input: Founding | Input
    after: State
    events: Sequence[Event]  # the step's, or its whole turn's


def follow(
    serving: Iterable[Career], step: Played, battle_events: Mapping[str, Sequence[BattleEvent]]
) -> tuple[list[Career], list[Entry]]:
    """The careers afterwards, with any that have just ended, and the new entries in their order."""
    before, input, after, events = step
    muster, battles = Muster(serving, after, events), []
    if isinstance(input, OrdersClosed):
        muster.launch_the_lost()
    elif isinstance(input, BattlesFought) and before:
        battles = [
            Aftermath(b, input.outcomes[b.key], battle_events.get(b.key, ()), muster.careers)
            for b in before.battles
            if b.key in input.outcomes
        ]
    fighting = [entry for battle in battles for entry in battle.entries()]
    muster.call_the_roll(battles)
    return list(muster.careers.values()), [
        *fighting,
        *muster.entries,
        *territory.system_entries(before, after, ceded=isinstance(input, OfferAnswer)),
        *territory.sighting_entries(before, after),
        *territory.faction_entries(before, after),
    ]
