"""Truces, and gifts between allies (C25)."""

from typing import Literal

from msgspec.structs import replace

from rulebook.orders.names import Refusal, find_name
from rulebook.strategy.events import Event, Gift, Parley
from rulebook.strategy.state import State
from rulebook.strategy.view import View, view
from rulebook.terms import Tag


def check_truce_change(known: View, to: Tag, peace: bool) -> None:
    own = known.faction
    find_name(to, (banner.tag for banner in known.factions), "faction")
    if to == own.tag:
        raise Refusal(f"{to} is your own faction")
    if to in known.allies:
        raise Refusal(f"{to} is on your team, and allies are always in truce")
    if to in own.truces_ending:
        raise Refusal(f"your truce with {to} is already ending. Offer another when it has")
    if peace and to in (*own.partners, *own.offers_made):
        raise Refusal(f"you have already {'made' if to in own.partners else 'offered'} that truce")
    if not peace and to not in (*own.partners, *own.offers_made, *own.offers_received):
        raise Refusal(f"you have no truce with {to}")


def change_truce(state: State, by: Tag, to: Tag, peace: bool) -> list[Event]:
    check_truce_change(view(state, by), to, peace)
    faction = state.factions[by]
    returned = by in state.factions[to].peace_with
    if peace:
        faction.peace_with.append(to)
        return _tell_both("agreed" if returned else "offered", by, to)
    if to not in faction.peace_with:
        state.factions[to].peace_with.remove(by)
        return _tell_both("declined", by, to)
    if returned:
        faction.breaking[to] = state.turn
        return _tell_both("renounced", by, to)
    faction.peace_with.remove(to)
    return _tell_both("withdrawn", by, to)


def end_broken_truces(state: State) -> list[Event]:
    """A broken truce still covers that turn's moves and battles, so nobody is struck unwarned."""
    events: list[Event] = []
    for by, faction in state.factions.items():
        for to in [to for to, last_turn in faction.breaking.items() if last_turn < state.turn]:
            del faction.breaking[to]
            faction.peace_with.remove(to)
            state.factions[to].peace_with.remove(by)
            events += _tell_both("ended", by, to)
    return events


def deliver_gifts(state: State, events: list[Event]) -> list[Event]:
    gifts = [event for event in events if isinstance(event, Gift)]
    for gift in gifts:
        state.factions[gift.ally].treasury += gift.rp
    return [replace(gift, audience=gift.ally) for gift in gifts]


def _tell_both(
    news: Literal["offered", "withdrawn", "declined", "agreed", "renounced", "ended"],
    by: Tag,
    to: Tag,
) -> list[Event]:
    return [Parley(audience, None, news, by, to) for audience in (by, to)]
