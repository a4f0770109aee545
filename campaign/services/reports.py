"""What a player can read: the campaign's public status, and their own faction's reports."""

from datetime import datetime
from hashlib import sha256
from typing import Literal

from django.core.cache.backends.locmem import LocMemCache
from django.db.models import F
from msgspec import Struct

from backbone.links import absolute_url
from campaign.history.gate import Reader
from campaign.history.gazette import Gazette, gazette_of
from campaign.models import Campaign, Faction, Report
from campaign.services import clock
from campaign.services.access import campaign_for, faction_for, factions_of, report_for
from campaign.services.saved import saved_for
from campaign.services.waiting import battles_end_by
from computer.advice.needs import Agenda, Need, agenda
from players.models import User
from rulebook.strategy.events import Event, Fought
from rulebook.strategy.hexes import Hex
from rulebook.strategy.report import Section, sections
from rulebook.strategy.report.headline import headline
from rulebook.strategy.report.navy import FleetRow, Picket, fighting_fleets, pickets
from rulebook.strategy.standing import OrderInForce, in_force
from rulebook.strategy.state import Result
from rulebook.strategy.view import View
from rulebook.terms import Tag

# In this process alone. A report's digest changes whenever its view does.
_AGENDAS = LocMemCache("agendas", {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 300}})


class SeatStatus(Struct):
    tag: Tag
    name: str
    navy: str  # its id, among the stock navies or the campaign's
    navy_name: str
    navy_source: Literal["stock", "offered", "brought"]
    race: str
    team: str
    player: str | None
    computer: bool
    cadet: bool  # the computer, at its easier level
    ready: bool
    pressing_on: bool
    voting_to_end: bool
    covered: bool  # the computer is standing in


class CampaignStatus(Struct):
    """What everyone in a campaign may know of it."""

    slug: str
    name: str
    moderator: str | None
    you: Tag | None  # the tag of the caller's faction
    your_leave_ends: datetime | None
    your_least_battle: int  # in points, under which you are not asked about one
    turn: int
    max_turns: int
    phase: str
    paused: str | None  # why
    deadline: datetime | None
    overdue: bool
    runs_at: datetime | None  # if nothing else changes
    battles_hold: Literal["campaign", "system"]
    paced: bool  # only computers play, so turns run by the clock
    battles_end_by: datetime | None  # but for a tabletop result that is still to be settled
    waiting_for: list[Tag]
    seats: list[SeatStatus]
    commitment: str
    closed: bool  # so anyone in it may have the review and the export
    closes_at: datetime | None  # once it has ended; a draw may be extended until then
    result: Result | None


class BattleLink(Struct):
    key: str
    hex: Hex
    place: str
    slug: str
    url: str
    finished: bool


class TurnReport(Struct):
    """The page, the mail and the API all show this."""

    turn: int
    provisional: bool  # battles are still being fought
    headline: str  # what was won and lost
    needs: list[Need]  # while the turn takes orders: what the saved ones have not seen to
    suggested: list[str]  # and the orders that the admiral would add to them
    outlook: str  # and where standing orders will send its fighting fleets
    fleets: list[FleetRow]  # those that fight, the strongest first
    pickets: list[Picket]
    standing: list[OrderInForce]
    treasury: int
    income: int
    sections: list[Section]
    events: list[Event]
    battles: list[BattleLink]
    result: Result | None
    digest: str
    gazette: Gazette | None  # once the turn has opened


def campaign_status(user: User, slug: str) -> CampaignStatus:
    return status_of(campaign_for(user, slug), user)


def status_of(campaign: Campaign, user: User) -> CampaignStatus:
    factions = factions_of(campaign)
    taking_orders = campaign.phase == Campaign.Phase.ORDERS
    ended = campaign.phase == Campaign.Phase.ENDED
    return CampaignStatus(
        slug=campaign.slug,
        name=campaign.name,
        moderator=campaign.moderator.username if campaign.moderator else None,
        you=next((faction.tag for faction in factions if faction.seat.user_id == user.pk), None),
        your_leave_ends=next((f.away_until for f in factions if f.absentee_id == user.pk), None),
        your_least_battle=next((f.least_battle for f in factions if f.seat.user_id == user.pk), 0),
        turn=campaign.turn,
        max_turns=campaign.options.max_turns,
        phase=campaign.phase,
        paused=campaign.get_paused_display() or None,
        deadline=campaign.deadline,
        overdue=clock.is_overdue(campaign),
        runs_at=campaign.due_at,
        battles_hold=campaign.options.battles_hold,
        paced=taking_orders and clock.is_paced(factions),
        battles_end_by=battles_end_by(campaign),
        waiting_for=[faction.tag for faction in factions if taking_orders and faction.is_awaited],
        seats=[_seat(faction) for faction in factions],
        commitment=campaign.commitment,
        closed=campaign.is_closed,
        closes_at=campaign.closes_at,
        result=factions[0].reports.get(turn=campaign.turn).view.result if ended else None,
    )


def faction_view(user: User, slug: str, turn: int | None = None) -> View:
    if turn is None:
        # Programs poll for this, so it takes one narrow query. The long way explains a refusal.
        own = Report.objects.filter(
            faction__seat__user=user,
            faction__campaign__slug=slug,
            faction__campaign__turn=F("turn"),
        )
        for view in own.values_list("view", flat=True):
            return view
    return report_for(faction_for(user, slug), turn).view


def turn_report(user: User, slug: str, turn: int | None = None) -> TurnReport:
    return report_of(faction_for(user, slug), turn)


def report_of(faction: Faction, turn: int | None) -> TurnReport:
    return as_told(faction, report_for(faction, turn))


def as_told(faction: Faction, report: Report) -> TurnReport:
    view = report.view
    hexes = {e.battle: e.hex for e in report.events if isinstance(e, Fought) and e.hex}
    hexes |= {battle.key: battle.hex for battle in view.battles}
    is_open = report.turn == faction.campaign.turn and faction.is_human
    to_do = _agenda(faction, report) if is_open else Agenda()
    has_gazette = report.turn <= faction.campaign.latest_edition
    return TurnReport(
        turn=report.turn,
        provisional=view.phase == "battles",
        headline=headline(view, report.events),
        needs=to_do.needs,
        suggested=to_do.suggested,
        outlook=to_do.outlook,
        fleets=fighting_fleets(view),
        pickets=pickets(view),
        standing=in_force(view),
        treasury=view.faction.treasury,
        income=view.faction.income,
        sections=sections(view, report.events),
        events=report.events,
        battles=_battle_links(faction.campaign, view, hexes),
        result=view.result,
        digest=report.digest,
        gazette=gazette_of(Reader(faction.campaign), report.turn) if has_gazette else None,
    )


def _agenda(faction: Faction, report: Report) -> Agenda:
    """It is kept a while, since a great empire's takes far longer than all the rest of its page."""
    saved = saved_for(faction, report.turn).text
    key = sha256(f"{faction.tag} {report.digest} {saved}".encode()).hexdigest()
    kept: Agenda | None = _AGENDAS.get(key)
    if kept is None:
        kept = agenda(report.view, saved)
        _AGENDAS.set(key, kept)
    return kept


def _seat(faction: Faction) -> SeatStatus:
    seat = faction.seat
    # A faction that is out just looks ready, since its fall is no business of those who missed it.
    return SeatStatus(
        tag=faction.tag,
        name=faction.name,
        navy=faction.navy,
        navy_name=faction.navy_title,
        navy_source=faction.navy_source,
        race=faction.race,
        team=faction.team,
        player=seat.user.username if seat.user else None,
        computer=seat.is_computer,
        cadet=seat.computer == "cadet",
        ready=not faction.is_awaited,
        pressing_on=faction.pressing_on,
        voting_to_end=faction.voting_to_end,
        covered=faction.is_covered,
    )


def _battle_links(campaign: Campaign, view: View, hexes: dict[str, Hex]) -> list[BattleLink]:
    links = campaign.battles.filter(key__in=hexes).select_related("battle").order_by("pk")
    return [
        BattleLink(
            key=link.key,
            hex=hexes[link.key],
            place=view.place_name(hexes[link.key]),
            slug=link.battle.slug,
            url=absolute_url(link.battle.get_absolute_url()),
            finished=link.battle.outcome is not None,
        )
        for link in links
    ]
