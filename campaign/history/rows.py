"""Between the rules' structures and their rows."""

from collections.abc import Iterator

from campaign.models import Campaign, HistoryEntry
from rulebook.history.careers import Career
from rulebook.history.facts import Entry
from rulebook.strategy.fleets import group_points
from rulebook.strategy.hexes import Hex
from rulebook.strategy.state import State
from rulebook.terms import ShipId, Tag

Values = tuple[object, ...]

SYSTEM_COLUMNS = ("hex", "name", "bodies", "owner", "yard")
FLEET_COLUMNS = ("tag", "name", "hex", "came_from", "route", "points")
SHIP_COLUMNS = Career.__struct_fields__


def system_values(state: State) -> Iterator[Values]:
    for system in state.systems.values():
        yield system.hex, system.name, system.bodies, system.owner or "", system.yard


def fleet_values(state: State, careers: list[Career]) -> Iterator[Values]:
    prices = {career.number: career.points for career in careers}
    for tag, faction in state.factions.items():
        for fleet in faction.fleets:
            groups = (group for ship in fleet.ships for group in ship.condition.fighters)
            points = sum(prices[ship.id] for ship in fleet.ships) + sum(map(group_points, groups))
            yield tag, fleet.name, fleet.hex, fleet.came_from or "", fleet.route, points


def witness_mark(tag: str) -> str:
    return f" {tag} "


def row_of(entry: Entry, campaign: Campaign, step: int, turn: int) -> HistoryEntry:
    return HistoryEntry(
        campaign_id=campaign.pk,
        step=step,
        turn=turn,
        kind=entry.fact.kind(),
        fact=entry.fact,
        hex=entry.hex or "",
        tag=entry.tag or "",
        witnesses=witness_mark(" ".join(entry.witnesses)),
        is_news=entry.is_news,
        ship=entry.ship,
        number=entry.ship.number if entry.ship else "",
        first_number=entry.first_number or "",
    )


def entry_of(row: HistoryEntry) -> Entry:
    return Entry(
        fact=row.fact,
        hex=Hex(row.hex) or None,
        tag=Tag(row.tag) or None,
        witnesses=tuple(map(Tag, row.witnesses.split())),
        is_news=row.is_news,
        ship=row.ship,
        first_number=ShipId(row.first_number) or None,
    )
