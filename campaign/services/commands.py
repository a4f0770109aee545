"""The immediate commands of a campaign: each is checked, and if `act` is set, carried out."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from backbone.errors import BeingPlayed, ServiceError
from campaign.models import Campaign, Faction
from campaign.services import bargains, chronicle, clock, designs, messages, proposals, seats, votes
from campaign.services.access import computer_level, factions_of, report_for
from campaign.services.records import play_aside
from computer.campaign.diplomacy import answer
from rulebook.orders import immediate
from rulebook.orders.bargains import BargainCommand
from rulebook.orders.campaign import CampaignOrder
from rulebook.orders.chronicle import ChronicleCommand
from rulebook.orders.grammar import help_on
from rulebook.orders.names import Refusal, matches
from rulebook.orders.proposals import ProposalCommand
from rulebook.orders.syntax import Order
from rulebook.strategy.diplomacy import check_truce_change
from rulebook.strategy.turn import TruceChange
from rulebook.strategy.wording import listed
from rulebook.terms import Tag
from tactical.services.odds_command import ask_odds

_HELPED = CampaignOrder | immediate.CommonCommand | immediate.CampaignCommand


def obey(faction: Faction, command: Order, *, act: bool) -> list[str]:
    """What to tell the player. Raises `Refusal`. To act, the caller holds the campaign's lock."""
    match command:
        case immediate.Help(topic=topic):
            return help_on(topic, _HELPED)
        case immediate.Status():
            return [_status(faction)]
        case immediate.OddsFor() if faction.seat.user:
            return ask_odds(faction.seat.user, faction.campaign.slug, command, act=act)
        case immediate.Tell(whom=whom, message=text):
            send = messages.deliver if act else messages.check_message
            send(faction.campaign, faction.tag, whom, text)
            reader = messages.named(faction.campaign, whom)
            return [f"Your message to {reader} is sent."] if act else []
        case immediate.Truce(faction=other) | immediate.BreakTruce(faction=other):
            return _change_truce(faction, other, isinstance(command, immediate.Truce), act)
        case _ if isinstance(command, immediate.DeclareDoctrine | immediate.DesignCommand):
            return designs.obey_command(faction, command, act=act)
        case _ if isinstance(command, ChronicleCommand):
            return chronicle.obey(faction, command, act=act)
        case _ if isinstance(command, BargainCommand):
            return bargains.obey(faction, command, act=act)
        case _ if isinstance(command, ProposalCommand) and faction.seat.user:
            with _as_refusals():
                return proposals.obey(faction.campaign, faction.seat.user, command, act=act)
    return _obey_for_seat(faction, command, act)


def _obey_for_seat(faction: Faction, command: Order, act: bool) -> list[str]:
    """Those about the player's own part in the campaign."""
    match command:
        case immediate.SkipBattles(points=points):
            return _skip_battles(faction, points, act)
        case immediate.PressOn():
            return _press_on(faction)
        case immediate.VoteEnd():
            return _vote_end(faction, act)
        case immediate.Resign(campaign=name):
            return _resign(faction, name, act)
        case immediate.Away() | immediate.Back():
            return _leave(faction, command, act)
    is_joining = isinstance(command, immediate.Join)
    return ["You have already joined this campaign."] if is_joining else []


@contextmanager
def _as_refusals() -> Iterator[None]:
    try:
        yield
    except BeingPlayed:
        raise
    except ServiceError as error:
        raise Refusal(error.message.rstrip(".")) from None


def _skip_battles(faction: Faction, points: int, act: bool) -> list[str]:
    if act:
        faction.least_battle = points
        faction.save(update_fields=["least_battle"])
    if not points:
        return ["You are asked about every battle that the campaign does not skip."]
    return [f"From now on you are asked only about battles whose weaker side has {points} points."]


def _leave(faction: Faction, command: immediate.Away | immediate.Back, act: bool) -> list[str]:
    player, slug = faction.seat.user, faction.campaign.slug
    if player is None or not act:
        return []
    with _as_refusals():
        if isinstance(command, immediate.Back):
            seats.end_leave(player, slug)
        else:
            until = timezone.now() + timedelta(days=command.days)
            seats.take_leave(player, slug, until, command.stand_in or "")
    # The caller is about to save both of these rows.
    faction.campaign.refresh_from_db()
    if isinstance(command, immediate.Back):
        return ["Welcome back."]
    if command.stand_in:
        faction.refresh_from_db(fields=["ready", "pressing_on", "voting_to_end", "absentee"])
        faction.seat.refresh_from_db()
    return [f"You are on leave for {command.days} days. Send BACK to return sooner."]


def _status(faction: Faction) -> str:
    campaign = faction.campaign
    if campaign.phase == Campaign.Phase.BATTLES:
        return f"Turn {campaign.turn} opens when its battles are over."
    others = [f for f in factions_of(campaign) if f.pk != faction.pk]
    awaited = [f.tag for f in (faction, *others) if f.is_awaited]
    if campaign.paused:
        return f"It is turn {campaign.turn}, and the campaign is paused."
    return f"It is turn {campaign.turn}, and we wait for {listed(awaited) or 'nobody'}."


def _change_truce(faction: Faction, other: Tag, peace: bool, act: bool) -> list[str]:
    campaign = faction.campaign
    check_truce_change(report_for(faction).view, other, peace)
    if not act:
        return []
    events = play_aside(campaign, TruceChange(faction.tag, other, peace))
    rival = next(each for each in factions_of(campaign) if each.tag == other)
    known = report_for(rival).view
    if rival.seat.is_computer and faction.tag in known.faction.offers_received:
        level = computer_level(rival, known.has_resigned)
        events += play_aside(campaign, answer(known, faction.tag, level))
    return [event.text("", str) for event in events if event.audience == faction.tag]


def _press_on(faction: Faction) -> list[str]:
    faction.pressing_on = faction.ready and clock.is_overdue(faction.campaign)
    if not faction.pressing_on:
        return ["PRESS ON counts only after the deadline, and only if you are ready."]
    return ["You vote to press on."]


def _vote_end(faction: Faction, act: bool) -> list[str]:
    if faction.campaign.phase != Campaign.Phase.ORDERS:
        raise Refusal("a vote to end the campaign must wait until the battles are over")
    faction.voting_to_end = True
    awaited = votes.is_awaited(faction.campaign, besides=faction)
    if act:
        votes.cast(faction)
    if not awaited:
        return ["Every player has voted to end the campaign."]
    return ["You vote to end the campaign. It ends if the other players agree this turn."]


def _resign(faction: Faction, name: str, act: bool) -> list[str]:
    campaign = faction.campaign
    if faction.has_stand_in:
        raise Refusal("a stand-in cannot resign")
    if not matches(name, [campaign.name]):
        raise Refusal(f'to resign, name the campaign exactly: it is "{campaign.name}"')
    if not act:
        return ["Sending RESIGN takes you out of this campaign for good."]
    seats.resign(faction)
    return ["You have resigned. You can still read your faction's reports."]
