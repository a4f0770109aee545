"""Truces, alliances, and gifts of RP (C25, C46)."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rulebook.orders.names import Refusal, find_name
from rulebook.strategy.control import share_sightings
from rulebook.strategy.events import Allied, Event, Gift, Grievance, Parley
from rulebook.strategy.roster import numbered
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
    if to in own.truces_until:
        raise Refusal(
            f"your truce with {to} binds you both until turn {own.truces_until[to]} is over"
        )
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


def bind(state: State, by: Tag, to: Tag, turns: int) -> None:
    """A truce that neither can break. It takes the place of any other, but never cuts one short."""
    one, other = state.factions[by], state.factions[to]
    last_turn = max(state.turn + turns - 1, one.breaking.get(to, 0), other.breaking.pop(by, 0))
    one.breaking[to] = last_turn
    one.peace_with, other.peace_with = (
        sorted({*one.peace_with, to}),
        sorted({*other.peace_with, by}),
    )
    _record(state, "agreed", by, to)


def ally(state: State, by: Tag, to: Tag) -> list[Event]:
    teams = {faction.team for faction in state.factions.values()}
    team = next(name for name in numbered(f"{by} and {to}") if name not in teams)
    for tag, other in ((by, to), (to, by)):
        _forget_truce(state, tag, other)
        share_sightings(state, tag, other)
        state.factions[tag].team = team
    return [Allied(audience, None, by, to) for audience in state.factions]


def _forget_truce(state: State, tag: Tag, other: Tag) -> None:
    faction = state.factions[tag]
    faction.breaking.pop(other, None)
    faction.peace_with = [each for each in faction.peace_with if each != other]
    faction.shows_maps_to = [each for each in faction.shows_maps_to if each != other]


def end_broken_truces(state: State) -> list[Event]:
    """A broken truce still covers that turn's moves and battles, so nobody is struck unwarned."""
    events: list[Event] = []
    for by, faction in state.factions.items():
        for to in [to for to, last_turn in faction.breaking.items() if last_turn < state.turn]:
            _forget_truce(state, by, to)
            _forget_truce(state, to, by)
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
