"""The gate for history, as `view` is for the map (C40, C41). Every read of its rows starts here."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet
from msgspec.structs import replace

from backbone.errors import NotFound
from campaign.history.rows import witness_mark
from campaign.models import Campaign, Faction, Fleet, HistoryEntry, Ship, System
from campaign.models.history import Versions
from rulebook.history.figures import Figures, figures_by_turn
from rulebook.history.gazette import Story
from rulebook.strategy.hexes import Hex
from rulebook.strategy.state import Result
from rulebook.strategy.view import SystemView
from rulebook.terms import Tag


class FleetMark(NamedTuple):
    tag: Tag
    hex: Hex
    came_from: Hex  # blank unless it has just jumped
    points: int


class TrueMap(NamedTuple):
    owners: dict[Hex, str]
    fleets: list[FleetMark]


@dataclass(frozen=True)
class Reader:
    """With no faction it is a spectator, unless it is a moderator who `sees_all`."""

    campaign: Campaign
    faction: Faction | None = None
    sees_all: bool = False

    @property
    def tag(self) -> Tag | None:
        return self.faction.tag if self.faction else None

    @cached_property
    def fog_has_lifted(self) -> bool:
        return self.campaign.is_closed

    @property
    def knows_all(self) -> bool:
        return self.sees_all or self.fog_has_lifted

    @property
    def has_full_news(self) -> bool:
        return self.fog_has_lifted or self.campaign.options.publicity == "everything"

    def knows_inside(self, tag: str) -> bool:
        return self.knows_all or tag == self.tag

    # What is public, and so the same for every reader.

    @cached_property
    def factions(self) -> dict[Tag, Faction]:
        return {each.tag: each for each in self.campaign.factions.select_related("seat__user")}

    @cached_property
    def result(self) -> Result | None:
        if self.campaign.phase != Campaign.Phase.ENDED:
            return None
        return next(iter(self.factions.values())).reports.get(turn=self.campaign.turn).view.result

    @cached_property
    def places(self) -> dict[str, str]:
        """Each system's name, by its hex."""
        return dict(self._systems().current().values_list("hex", "name"))

    def place_name(self, hex: str) -> str:
        return self.places.get(hex, f"hex {hex}") if hex else ""

    @property
    def _delay(self) -> int:
        return 0 if self.has_full_news else self.campaign.options.rumour_delay

    @property
    def _has_no_news(self) -> bool:
        return self.campaign.options.publicity == "nothing" and not self.fog_has_lifted

    def news_turn(self, edition: int) -> int | None:
        """The turn that an edition tells of, if it tells of any."""
        return None if self._has_no_news or edition < self._delay else edition - self._delay

    def stories(self, edition: int) -> list[Story]:
        if not 0 <= edition <= self.campaign.latest_edition:
            raise NotFound(
                f"There is no such gazette: the latest is of turn {self.campaign.latest_edition}."
            )
        if self._has_no_news:
            return []
        printed = self.campaign.editions.filter(turn=edition - self._delay)
        column = "news" if self.has_full_news else "rumours"
        return next(iter(printed.values_list(column, flat=True)), [])

    def figures(self) -> tuple[list[list[Figures]], list[Figures]]:
        """Turn by turn: every faction's as far as they are public, and the reader's own."""
        turns = list(self.campaign.editions.values_list("figures", flat=True))
        own = figures_by_turn(turns, self.tag) if self.tag else []
        if self.has_full_news:
            return turns, own
        last = self.news_turn(self.campaign.latest_edition)
        told = [] if last is None else turns[: last + 1]
        return [[each.rumoured() for each in turn] for turn in told], own

    # What depends on who is reading.

    @property
    def final_table(self) -> Result | None:
        """Its points count the treasuries, so a spectator waits until the war cannot go on."""
        return self.result if self.faction or self.knows_all else None

    def entries(self) -> QuerySet[HistoryEntry]:
        """A system has either the truth about its owners, or else the reader's sightings."""
        entries = self.campaign.history.all()
        if self.knows_all:
            return entries.exclude(kind="sighted")
        known = Q(witnesses__contains=witness_mark(self.tag)) if self.tag else Q(pk=None)
        if not self.has_full_news:
            return entries.filter(known)
        is_public = Q(is_news=True, turn__lte=self.campaign.latest_edition)
        return entries.filter(known | is_public).exclude(kind="sighted")

    def ships(self, turn: int | None = None) -> QuerySet[Ship]:
        """Those that the reader knows from the inside, now or as a turn opened."""
        return self._own(Ship, turn)

    def fleets(self, turn: int | None = None) -> QuerySet[Fleet]:
        return self._own(Fleet, turn)

    def systems(self, turn: int | None = None) -> list[SystemView]:
        rows = self._at(self._systems(), turn).order_by("hex")
        shown = self.campaign.turn if turn is None else turn
        truth = rows.values_list("hex", "name", "bodies", "owner", "yard")
        worth = self.campaign.options.yields.of
        if self.knows_all:
            return [
                SystemView(Hex(hex), name, bodies, worth(bodies), owner or None, yard, shown, {})
                for hex, name, bodies, owner, yard in truth
            ]
        report = self.faction.reports.filter(turn=shown).first() if self.faction else None
        seen = report.view.system_at if report else {}
        found = []
        for hex, name, bodies, owner, _ in truth:
            charted, rp = (bodies, worth(bodies)) if self.campaign.options.charted else (None, None)
            known = seen.get(hex) or SystemView(hex, name, charted, rp, None, False, None, {})
            is_public = self.has_full_news
            found.append(replace(known, owner=owner or None, lost=False) if is_public else known)
        return found

    def turn_by_turn(self) -> list[TrueMap]:
        """The true map as each turn opened, in three queries however long the war."""
        assert self.knows_all
        steps = list(self.campaign.editions.values_list("step", flat=True))
        turns = [TrueMap({}, []) for _ in steps]

        def during(since: int, until: int | None) -> list[TrueMap]:
            return turns[bisect_left(steps, since) : until and bisect_left(steps, until)]

        for since, until, hex, owner in self._systems().values_list(
            "since", "until", "hex", "owner"
        ):
            for turn in during(since, until):
                turn.owners[hex] = owner
        fleets = Fleet.objects.filter(campaign=self.campaign)
        for since, until, *values in fleets.values_list("since", "until", *FleetMark._fields):
            for turn in during(since, until):
                turn.fleets.append(FleetMark._make(values))
        return turns

    def _systems(self) -> Versions:
        return System.objects.filter(campaign=self.campaign)

    def _own(self, model: type[Ship | Fleet], turn: int | None) -> Versions:
        rows = self._at(model.objects.filter(campaign=self.campaign), turn)
        return rows if self.knows_all else rows.filter(tag=self.tag or "")

    def _at(self, rows: Versions, turn: int | None) -> Versions:
        if turn is None or turn == self.campaign.turn:
            return rows.current()
        opened = self.campaign.editions.filter(turn=turn).values_list("step", flat=True).first()
        if opened is None:
            raise NotFound(
                f"There is no turn {turn}: the campaign is at turn {self.campaign.turn}."
            )
        return rows.after_step(opened)
