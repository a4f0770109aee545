"""What a campaign waits for, and until when: the same words in every letter and notice."""

from datetime import datetime, timedelta

from django.db.models import Max, Min, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaign.models import Campaign
from campaign.services import clock
from campaign.services.access import factions_of
from players.models import User
from rulebook.strategy.wording import listed
from tactical.services.clock import PROXY_DAYS


def battles_opened_at(campaign: Campaign) -> datetime | None:
    if campaign.phase != Campaign.Phase.BATTLES:
        return None
    # After the last turn it may wait only for battles of earlier ones (C42).
    first = Min("battle__opened_at", filter=Q(turn=campaign.turn))
    fought = campaign.battles.aggregate(at=Coalesce(first, Max("battle__opened_at")))
    opened: datetime | None = fought["at"]
    return opened


def battles_end_by(campaign: Campaign) -> datetime | None:
    """With a proxy's days, whether or not there is one, which outsiders may not know (C4, C26)."""
    opened = battles_opened_at(campaign)
    return opened and opened + timedelta(days=campaign.options.battle_limit + PROXY_DAYS)


def waiting_line(campaign: Campaign, reader: User) -> str:
    if campaign.phase == Campaign.Phase.ENDED:
        return "The campaign is over."
    if campaign.paused:
        return f"The campaign is paused: {campaign.get_paused_display()}. {way_on(campaign)}"
    if end := battles_end_by(campaign):
        return (
            f"Turn {campaign.turn} opens when its battles are over: by {reader.local_time(end)} at"
            " the latest, unless a tabletop result is then still to be settled."
        )
    return _orders_line(campaign, reader)


def way_on(campaign: Campaign) -> str:
    """From a pause."""
    if campaign.paused == Campaign.Pause.IDLE:
        return "It goes on, with a full turn's time, as soon as a player sends orders."
    who = "the moderator" if campaign.moderator_id else "a player"
    return f"No turn runs until {who} resumes it, but orders can still be given."


def _orders_line(campaign: Campaign, reader: User) -> str:
    turn, deadline, due_at = campaign.turn, campaign.deadline, campaign.due_at
    factions = factions_of(campaign)
    awaited = [
        "you" if faction.seat.user_id == reader.pk else faction.tag
        for faction in factions
        if faction.is_awaited
    ]
    is_ahead = due_at is not None and due_at > timezone.now()
    if not awaited and due_at and is_ahead:
        why = "Only computers play" if clock.is_paced(factions) else "Every player is away"
        return f"{why}, so turn {turn} runs on {reader.local_time(due_at)}."
    if not awaited or deadline is None:
        return "Everyone is ready."
    when, who = reader.local_time(deadline), listed(awaited)
    if due_at and not is_ahead:
        return f"Orders for turn {turn} have closed."
    if not clock.is_overdue(campaign):
        return f"Orders for turn {turn} are due by {when}. We wait for {who}."
    until = f"{reader.local_time(due_at)} at the latest" if due_at else "the moderator runs it"
    return f"Turn {turn} is overdue since {when}. We wait for {who}, until {until}."
