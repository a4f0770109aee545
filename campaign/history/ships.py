"""The ships and fleets that a reader knows of."""

from typing import Any, Literal, cast

from django.db.models import Max, QuerySet
from msgspec import Struct

from campaign.history.gate import Reader
from campaign.models import HistoryEntry, Ship
from rulebook.ships.classes import CLASS_NAMES
from rulebook.strategy.hexes import Hex
from rulebook.terms import ShipId, Tag

Status = Literal["serving", "lost", "taken", "scrapped", "given", "unknown"]
Roll = Literal["serving", "lost", "scrapped", "met"]


class KnownShip(Struct, kw_only=True):
    """A rival's is as it was last seen, and has no figures."""

    id: ShipId
    name: str
    design: str
    ship_class: str
    faction: Tag
    status: Status
    fleet: str | None = None
    joined: int | None = None  # the turn in which it came to this faction
    last_turn: int | None = None  # in which its service ended, or a rival's was last seen
    last_hex: Hex | None = None
    battles: int | None = None
    damage: int | None = None  # dealt
    kills: int | None = None
    honours: tuple[str, ...] = ()

    @property
    def class_name(self) -> str:
        return CLASS_NAMES[self.ship_class]


class KnownFleet(Struct):
    faction: Tag
    name: str
    hex: Hex
    route: tuple[Hex, ...]
    points: int
    ships: list[KnownShip]


def roll_of(reader: Reader, roll: Roll) -> QuerySet[Any]:
    """`known` reads each row. The most notable come first, or else the latest."""
    if roll == "serving":
        return reader.ships().filter(fate="serving").order_by("-kills", "-points", "number")
    if roll != "met":
        fates = ("lost", "taken") if roll == "lost" else ("scrapped", "given")
        return reader.ships().filter(fate__in=fates).order_by("-left", "-points", "number")
    rivals = reader.entries().exclude(number="").exclude(tag=reader.tag or "")
    latest = rivals.values("number").annotate(last=Max("pk")).values("last")
    met = HistoryEntry.objects.filter(pk__in=latest).order_by("-turn", "number")
    return met.none() if reader.knows_all else met


def known(row: Ship | HistoryEntry) -> KnownShip:
    return from_row(row) if isinstance(row, Ship) else from_entry(row)


def from_row(row: Ship) -> KnownShip:
    return KnownShip(
        id=ShipId(row.number),
        name=row.name,
        design=row.design,
        ship_class=row.ship_class,
        faction=Tag(row.tag),
        status=cast(Status, row.fate),
        fleet=row.fleet or None,
        joined=row.joined,
        last_turn=row.left,
        last_hex=Hex(row.left_at) or None,
        battles=row.battles,
        damage=row.damage,
        kills=row.kills,
        honours=row.honours,
    )


def from_entry(row: HistoryEntry) -> KnownShip:
    return KnownShip(
        id=row.ship.number,
        name=row.ship.name,
        design=row.ship.design,
        ship_class=row.ship.ship_class,
        faction=Tag(row.tag),
        status=cast(Status, row.kind if row.kind in ("lost", "taken", "given") else "unknown"),
        last_turn=row.turn,
        last_hex=Hex(row.hex) or None,
    )


def fleets_of(reader: Reader, turn: int | None = None) -> list[KnownFleet]:
    """Of rivals' fleets a faction knows only the forces that it has seen in systems."""
    ships: dict[tuple[str, str], list[KnownShip]] = {}
    for row in reader.ships(turn).filter(fate="serving").order_by("-points", "number"):
        ships.setdefault((row.tag, row.fleet), []).append(from_row(row))
    return [
        KnownFleet(Tag(f.tag), f.name, Hex(f.hex), f.route, f.points, ships[f.tag, f.name])
        for f in reader.fleets(turn).order_by("tag", "-points", "name")
    ]
