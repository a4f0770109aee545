"""Truces, and gifts between allies (C25)."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rulebook.orders.names import Refusal, find_name
from rulebook.strategy.events import Event, Gift, Grievance, Parley
from rulebook.strategy.state import Dealings, State
from rulebook.strategy.view import View, view
from rulebook.terms import Tag

News = Literal["offered", "withdrawn", "declined", "agreed", "renounced", "ended"]


class TruceChange(Struct, frozen=True, omit_defaults=True, tag_field="input", tag="overture"):
    """One faction offers or accepts a truce, or else breaks one or takes its offer back."""

    by: Tag
    to: Tag
    peace: bool
    why: Grievance | None = None  # only the computer says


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


def change_truce(state: State, change: TruceChange) -> list[Event]:
    check_truce_change(view(state, change.by), change.to, change.peace)
    return _change(state, change)


def make_overtures(state: State, overtures: Sequence[TruceChange]) -> list[Event]:
    """They were all decided at once, so where two factions disagree, the first "no" stands."""
    refusals: dict[frozenset[Tag], TruceChange] = {}
    for change in overtures:
        if not change.peace:
            refusals.setdefault(frozenset((change.by, change.to)), change)
    standing = (c for c in overtures if refusals.get(frozenset((c.by, c.to)), c) is c)
    return [event for change in standing for event in _change(state, change)]


def _change(state: State, change: TruceChange) -> list[Event]:
    faction, other = state.factions[change.by], state.factions[change.to]
    returned = faction.tag in other.peace_with
    news: News
    if change.peace:
        faction.peace_with.append(other.tag)
        news = "agreed" if returned else "offered"
    elif other.tag not in faction.peace_with:
        other.peace_with.remove(faction.tag)
        news = "declined"
    elif returned:
        faction.breaking[other.tag] = state.turn
        news = "renounced"
    else:
        faction.peace_with.remove(other.tag)
        news = "withdrawn"
    return _record(state, news, faction.tag, other.tag, change.why)


def end_broken_truces(state: State) -> list[Event]:
    """A broken truce still covers that turn's moves and battles, so nobody is struck unwarned."""
    events: list[Event] = []
    for by, faction in state.factions.items():
        for to in [to for to, last_turn in faction.breaking.items() if last_turn < state.turn]:
            del faction.breaking[to]
            faction.peace_with.remove(to)
            state.factions[to].peace_with.remove(by)
            events += _record(state, "ended", by, to)
    return events


def deliver_gifts(state: State, events: list[Event]) -> list[Event]:
    gifts = [event for event in events if isinstance(event, Gift)]
    for gift in gifts:
        state.factions[gift.ally].treasury += gift.rp
    return [replace(gift, audience=gift.ally) for gift in gifts]


def _record(
    state: State, news: News, by: Tag, to: Tag, why: Grievance | None = None
) -> list[Event]:
    """Both factions are told, and both remember."""
    for tag, other in ((by, to), (to, by)) if news != "offered" else ():
        dealings = state.factions[tag].dealings or {}
        past = dealings.get(other, Dealings())
        if news == "agreed":
            past = replace(past, agreed=state.turn)
        elif news != "renounced":
            past = replace(past, parted=state.turn)
        elif tag == to:
            past = replace(past, betrayed=(*past.betrayed, state.turn))
        state.factions[tag].dealings = dealings | {other: past}
    return [Parley(audience, None, news, by, to, why) for audience in (by, to)]
