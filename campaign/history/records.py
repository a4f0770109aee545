"""A ship's service record, and a system's history, as one reader may know them."""

from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import asdict

from backbone.errors import NotFound
from campaign.history.gate import Reader
from campaign.history.rows import entry_of
from campaign.history.ships import KnownShip, from_entry, from_row
from campaign.models import HistoryEntry, Ship
from rulebook.history.facts import Action, Entry, InAction
from rulebook.history.wording import ship_line, system_line
from rulebook.strategy.hexes import Hex
from rulebook.strategy.view import SystemView
from rulebook.terms import ShipId


class RecordLine(Struct):
    turn: int
    kind: str
    text: str
    hex: Hex | None
    ship: ShipId | None  # the number that it then had
    battle: str | None  # its slug, if the caller may open it


class ServiceRecord(KnownShip, kw_only=True):
    numbers: list[ShipId]  # each that the caller knows it to have had, the first first
    record: list[RecordLine]


class SystemHistory(SystemView, frozen=True, kw_only=True):
    history: list[RecordLine]


def service_record(reader: Reader, number: str) -> ServiceRecord:
    # Only to find its entries: the gate says which of them the reader knows.
    every = Ship.objects.filter(campaign=reader.campaign, number=number.upper()).current()
    rows = list(
        reader.entries().filter(first_number__in=every.values("first_number")).order_by("pk")
    )
    under_that_number = [row for row in rows if row.number == number.upper()]
    if not under_that_number:
        raise NotFound("You know of no such ship.")
    inside = reader.ships().filter(number=number.upper()).first()
    known = from_row(inside) if inside else from_entry(under_that_number[-1])

    def words(entry: Entry) -> str:
        place = reader.place_name(entry.hex or "")
        return ship_line(entry, place, in_full=reader.knows_inside(entry.tag or ""))

    numbers = list(dict.fromkeys(ShipId(row.number) for row in rows))
    return ServiceRecord(**asdict(known), numbers=numbers, record=_lines(reader, rows, words))


def system_history(reader: Reader, hex: str) -> SystemHistory:
    system = next((each for each in reader.systems() if each.hex == hex), None)
    if system is None:
        raise NotFound("There is no system in that hex.")
    rows = list(reader.entries().filter(first_number="", hex=hex).order_by("pk"))
    in_full = reader.knows_all or reader.has_full_news
    lines = _lines(reader, rows, lambda entry: system_line(entry, in_full=in_full))
    return SystemHistory(**asdict(system), history=lines)


def _lines(
    reader: Reader, rows: Iterable[HistoryEntry], words: Callable[[Entry], str]
) -> list[RecordLine]:
    entries = [(row, entry_of(row)) for row in rows]
    keys = {
        entry.fact.battle
        for _, entry in entries
        if isinstance(entry.fact, Action | InAction)
        and (reader.knows_all or reader.tag in entry.witnesses)
    }
    slugs = dict(reader.campaign.battles.filter(key__in=keys).values_list("key", "battle__slug"))
    return [
        RecordLine(
            turn=row.turn,
            kind="battle" if isinstance(entry.fact, Action) else row.kind,
            text=words(entry),
            hex=entry.hex,
            ship=entry.ship.number if entry.ship else None,
            battle=slugs.get(entry.fact.battle)
            if isinstance(entry.fact, Action | InAction)
            else None,
        )
        for row, entry in entries
    ]
