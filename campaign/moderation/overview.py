"""What the moderator's dashboard shows. One who plays gets only what every player may know."""

import secrets
from datetime import datetime

from django.conf import settings
from msgspec import Struct

from backbone.errors import Conflict
from campaign.history.standings import course_of
from campaign.models import Campaign, Faction
from campaign.moderation.access import require_moderator
from campaign.resolution import closed_orders
from campaign.services import clock
from campaign.services.access import faction_tagged, factions_of
from campaign.services.records import latest_step
from campaign.services.turns import intents
from players.models import User
from players.seats import invitation_link
from rulebook.dice import KeyedDice
from rulebook.strategy.report import Section, sections
from rulebook.strategy.state import State
from rulebook.strategy.turn import step
from rulebook.strategy.view import view
from rulebook.terms import Tag
from tactical.models import TabletopStage


class SeatReport(Struct):
    tag: Tag
    standing: str
    late: bool
    missed_turns: int
    bouncing: bool
    unconfirmed: bool  # its player has confirmed no address, so gets no mail
    invitation: str | None


class OpenBattle(Struct):
    slug: str
    title: str
    sides: list[Tag]
    turn: int
    opened_at: datetime
    on_tabletop: bool
    disputed: bool
    version: int  # how many tabletop results have been entered


class Fortunes(Struct):
    """A faction's figures as each turn opened."""

    tag: Tag
    income: list[int]
    strength: list[int]


class Overview(Struct):
    blind: bool
    resource_free: bool
    schedule: str
    time_zone: str
    seats: list[SeatReport]
    battles: list[OpenBattle]
    fortunes: list[Fortunes]


def overview(moderator: User, slug: str, *, fortunes: bool = True) -> Overview:
    campaign = require_moderator(moderator, slug, lock=False)
    factions = factions_of(campaign)
    return Overview(
        blind=campaign.blind,
        resource_free=campaign.options.resource_free,
        schedule=campaign.schedule,
        time_zone=campaign.time_zone,
        seats=[_seat(campaign, faction) for faction in factions],
        battles=[] if campaign.blind else _battles(campaign),
        fortunes=_fortunes(campaign) if fortunes and not campaign.blind else [],
    )


def whole_state(moderator: User, slug: str) -> State:
    return latest_step(require_moderator(moderator, slug, sighted=True, lock=False)).state


def faction_seen_by(moderator: User, slug: str, tag: Tag) -> Faction:
    return faction_tagged(require_moderator(moderator, slug, sighted=True, lock=False), tag)


def preview(moderator: User, slug: str) -> dict[str, list[Section]]:
    """Each faction's report if orders closed now, up to the battles, with unrelated dice."""
    campaign = require_moderator(moderator, slug, sighted=True, lock=False)
    state = latest_step(campaign).state
    if state.phase != "orders":
        raise Conflict("There is a turn to preview only while orders are open.")
    orders = closed_orders(state, intents(campaign, state))
    after, events = step(state, orders, KeyedDice(secrets.token_bytes()))
    return {tag: sections(view(after, tag), events) for tag in after.factions}


def _seat(campaign: Campaign, faction: Faction) -> SeatReport:
    seat, taking_orders = faction.seat, campaign.phase == Campaign.Phase.ORDERS
    standings = {
        "out": faction.out and not campaign.blind,
        "resigned": seat.is_computer and seat.user_id,
        "computer": seat.is_computer,
        "open seat": seat.is_open,
        "on leave": faction.away_until,
        "caretaker": faction.is_covered,
        "awaited": taking_orders and faction.is_awaited,
        "ready": taking_orders,
    }
    addresses = list(seat.user.addresses.filter(verified=True)) if seat.user else []
    is_mailed = settings.MAIL_IS_SET_UP and faction.is_human and seat.user is not None
    return SeatReport(
        tag=faction.tag,
        standing=next((word for word, applies in standings.items() if applies), "playing"),
        late=faction.is_awaited and clock.is_overdue(campaign),
        missed_turns=faction.missed_turns,
        bouncing=bool(addresses) and all(address.bounced_at for address in addresses),
        unconfirmed=is_mailed and not addresses,
        invitation=invitation_link(seat) if seat.is_open and not campaign.blind else None,
    )


def _battles(campaign: Campaign) -> list[OpenBattle]:
    links = campaign.battles.filter(battle__outcome__isnull=True).select_related("battle")
    return [
        OpenBattle(
            b.slug,
            b.title,
            [f.tag for f in b.engagement.forces],
            b.turn,
            b.opened_at,
            b.is_by_hand,
            b.stage in (TabletopStage.DISPUTE, TabletopStage.VOTE),
            b.version,
        )
        for b in (link.battle for link in links.order_by("pk"))
    ]


def _fortunes(campaign: Campaign) -> list[Fortunes]:
    turns = list(campaign.editions.values_list("figures", flat=True))
    courses = (course_of(turns, each.tag, exact=True) for each in turns[-1]) if turns else ()
    return [Fortunes(course.tag, course.income, course.strength) for course in courses]
