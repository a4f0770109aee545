"""The one gate for secrets: what a side may know of the state and of events."""

from collections.abc import Iterable

from msgspec.structs import replace

from rulebook.assault import view as deck
from rulebook.battle.engine.knowledge import as_seen, knowledge
from rulebook.battle.model.events import Event, OrderRefused
from rulebook.battle.model.pieces import Group, Known, Marker, Ship
from rulebook.battle.model.state import BattleState, DeckFightSeen, Side, View
from rulebook.battle.views.field import field_forecast
from rulebook.terms import NO_TAG, Tag


def view(battle: BattleState, tag: Tag) -> View:
    return _with_forecast(battle, bare_view(battle, tag))


def bare_view(battle: BattleState, tag: Tag) -> View:
    """Without the forecast of who would hold the field, on which no order's legality rests."""
    own = battle.sides[tag]
    ships = [seen for ship in battle.ships if (seen := as_seen(battle, tag, ship))]
    groups = [group for group in battle.groups if _sees_group(battle, own, group)]
    markers = [
        replace(marker, secrets={}) if battle.hostile(tag, marker.side) else marker
        for marker in battle.markers
        if not (own.blind and battle.hostile(tag, marker.side))
    ]
    return _view(battle, own, ships, groups, markers)


def spectator_view(battle: BattleState) -> View:
    """Everything on the table, and no side's orders or tactics.

    It works on any stored state, so that a replay can be scrubbed. Until the battle is over, show
    it only to a moderator who does not play.
    """
    seen = _view(battle, Side(tag=NO_TAG), battle.ships, battle.groups, battle.markers)
    return _with_forecast(battle, seen)


def fights_seen(battle: BattleState, tag: Tag) -> list[DeckFightSeen]:
    """Only its own two sides see an assault."""
    return [
        DeckFightSeen(
            fight.number,
            fight.sides,
            fight.boarding.target if fight.boarding else None,
            deck.view(fight.assault, role),
            deck.events_for(fight.events, role),
        )
        for fight in battle.fights
        for role, side in fight.sides.items()
        if side == tag
    ]


def events_for(events: Iterable[Event], tag: Tag) -> list[Event]:
    """Who else saw an event is itself a secret, so each comes addressed to this side alone."""
    return [replace(event, audience=(tag,)) for event in events if tag in event.audience]


def spectator_events(events: Iterable[Event]) -> list[Event]:
    return [replace(event, audience=()) for event in events if not isinstance(event, OrderRefused)]


def _sees_group(battle: BattleState, own: Side, group: Group) -> bool:
    if knowledge(battle, own.tag, battle.ship_by_id[group.carrier]) == Known.EVERYTHING:
        return True
    return not battle.hostile(own.tag, group.side) or (group.flying and not own.blind)


def _view(
    battle: BattleState, own: Side, ships: list[Ship], groups: list[Group], markers: list[Marker]
) -> View:
    return View(
        own=own,
        fights=fights_seen(battle, own.tag),
        cripples=[each for each in battle.cripples if own.tag in (each.captor, "")],
        options=battle.options,
        place=battle.place,
        defender=battle.defender,
        tags=battle.tags,
        allies=battle.allies,
        turn=battle.turn,
        waiting=battle.waiting,
        result=battle.result,
        table=battle.table,
        zones=battle.zones,
        initiative=battle.initiative,
        offers=battle.offers,
        ships=ships,
        groups=groups,
        markers=markers,
        terrain=battle.terrain,
    )


def _with_forecast(battle: BattleState, seen: View) -> View:
    seen.field = field_forecast(seen, battle.arena.centre)
    return seen
