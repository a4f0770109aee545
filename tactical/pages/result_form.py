"""The form for a tabletop result. It starts from the last result, or from nothing changed."""

from collections.abc import Callable
from typing import Any, get_args

from django.http import HttpRequest, QueryDict

from backbone.errors import Conflict
from rulebook.battle.tabletop.results import TableResult
from rulebook.battle.tabletop.set_up import DRIVE_STATES, Entrant
from rulebook.errors import BadInput
from rulebook.orders.tabletop import NOBODY, ShipFate, ShipResult
from rulebook.ships.races import RACES
from rulebook.terms import ShipId, Tag
from tactical.models import Battle
from tactical.pages.sides import side_liveries
from tactical.services.results import papers_of

FATES = get_args(ShipFate)
_COUNTS = ("hull", "armour", "boarders", "consumed")
_CHOICES = {"fate": FATES, "drive": DRIVE_STATES, "ftl": ("ok", "out")}


def version_sent(request: HttpRequest) -> int:
    """Which result the page showed. No result has the number 0."""
    typed = request.POST.get("version", "")
    return int(typed) if typed.isdecimal() and len(typed) < 7 else 0


class ResultForm:
    def __init__(self, request: HttpRequest, battle: Battle) -> None:
        self.papers, self.liveries = papers_of(battle), side_liveries(battle)
        self.sent = request.method == "POST"
        self.values = request.POST if self.sent else self._initial()
        self.problems: list[str] = []
        self._battle = battle
        self._version = version_sent(request) if "version" in request.POST else None

    @property
    def is_overtaken(self) -> bool:
        """A result was entered after the form was drawn, so the page must show it."""
        return bool(self.papers.result) and self._version not in (None, self.papers.version)

    def submit(self, enter: Callable[[TableResult, int | None], None]) -> bool:
        """Whether it was sent and taken. If it was refused, `problems` says why."""
        if not self.sent:
            return False
        holders = self.values.getlist("holder")
        ships = tuple(self._read(entrant.before) for entrant in self.papers.ships)
        if not holders:
            self.problems.append("Say who holds the field")
        try:
            if not self.problems:
                tags = tuple(Tag(tag) for tag in holders if tag != NOBODY)
                enter(TableResult(tags, ships), self._version)
        except BadInput as impossible:
            self.problems += impossible.problems
        except Conflict as late:
            self.problems.append(late.message.rstrip("."))
            self._battle.refresh_from_db(fields=["version"])
            self.papers = papers_of(self._battle)
        return not self.problems

    def sides(self) -> list[dict[str, Any]]:
        return [
            {
                "tag": tag,
                "livery": livery,
                "holds": tag in self.values.getlist("holder"),
                "ships": [self._row(ship) for ship in self.papers.ships if ship.side == tag],
            }
            for tag, livery in self.liveries.items()
        ]

    def _initial(self) -> QueryDict:
        values, result = QueryDict(mutable=True), self.papers.result
        if result:
            values.setlist("holder", list(result.holders[:1] or [NOBODY]))
        for ship in [
            *(each.before for each in self.papers.ships),
            *(result.ships if result else ()),
        ]:
            for field in (*_COUNTS, *_CHOICES):
                if getattr(ship, field) is not None:
                    values[f"{ship.ship}.{field}"] = str(getattr(ship, field))
            for field in ("fighters", "ammunition"):
                for index, left in enumerate(getattr(ship, field) or ()):
                    values[f"{ship.ship}.{field}{index}"] = str(left)
            values.setlist(f"{ship.ship}.lost", list(ship.systems_lost or ()))
        return values

    def _read(self, before: ShipResult) -> ShipResult:
        ship = before.ship
        if self.values.get(f"{ship}.fate") == "destroyed":
            return ShipResult(ship, "destroyed")
        said: dict[str, Any] = {}
        for field, choices in _CHOICES.items():
            if (chosen := self.values.get(f"{ship}.{field}")) in choices:
                said[field] = chosen
        for field in _COUNTS:
            said[field] = self._number(ship, field, getattr(before, field))
        for field in ("fighters", "ammunition"):
            counts = enumerate(getattr(before, field))
            said[field] = tuple(self._number(ship, f"{field}{n}", then) for n, then in counts)
        return ShipResult(ship, systems_lost=tuple(self.values.getlist(f"{ship}.lost")), **said)

    def _number(self, ship: ShipId, field: str, unchanged: int | None) -> int | None:
        typed = str(self.values.get(f"{ship}.{field}", "")).strip()
        if typed.isdecimal() and len(typed) < 7:
            return int(typed)
        if typed:
            what = field.rstrip("0123456789")
            self.problems.append(f'{ship} needs a whole number for {what}, not "{typed[:20]}"')
        return unchanged

    def _row(self, entrant: Entrant) -> dict[str, Any]:
        before, ship = entrant.before, entrant.before.ship
        words = RACES[entrant.race].words
        counters = [("hull", words.get("hull", "hull").capitalize(), before.hull)]
        if before.consumed is not None:
            counters.append(("consumed", "Consumed", entrant.full_hull - 1))
        counters.append(("armour", words.get("armour", "armour").capitalize(), before.armour))
        groups = zip(entrant.groups, before.fighters or (), strict=True)
        counters += [
            (f"fighters{n}", f"Fighters {group.name[-1]} ({group.label})", most)
            for n, (group, most) in enumerate(groups)
        ]
        stores = zip(entrant.stores, before.ammunition or (), strict=True)
        counters += [
            (f"ammunition{n}", f"Shots in {s.title}", m) for n, (s, m) in enumerate(stores)
        ]
        counters.append(("boarders", "Boarding factors", before.boarders))
        chosen = {field: self.values.get(f"{ship}.{field}") for field in _CHOICES}
        lost = self.values.getlist(f"{ship}.lost")
        return {
            "id": ship,
            "entrant": entrant,
            "fates": FATES,
            "counters": [
                (f"{ship}.{field}", label, most, self.values.get(f"{ship}.{field}", most))
                for field, label, most in counters
                if most
            ],
            "lost": lost,
            "is_hit": bool(lost or {chosen["drive"], chosen["ftl"]} - {"ok", None}),
            "problems": [problem for problem in self.problems if problem.startswith(f"{ship} ")],
            **chosen,
        }
