"""Telling people why a campaign stands still: for battles that are not theirs, or for them."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign
from campaign.services.clock_notices import CLOCK
from campaign.services.notices import everyone, of_campaign
from campaign.services.waiting import battles_opened_at, waiting_line
from mailroom import preferences
from mailroom.models import MailPreference
from players import notices, outbox
from players.models import OutboxEntry, User
from players.notices import Notice
from tactical.models import Side

# Battles that the computer fights are over well within this.
_WORTH_TELLING = timedelta(minutes=5)
_TOLD_AGAIN = timedelta(days=7)


def post_delays() -> None:
    running = Campaign.objects.filter(paused="").select_related("moderator").defer("chart")
    for campaign in running.filter(phase=Campaign.Phase.BATTLES):
        _post(campaign, _to_bystanders(campaign))
    for campaign in running.filter(deadline__lte=timezone.now(), due_at=None):
        _post(campaign, _to_moderator(campaign))


def _post(campaign: Campaign, entries: Iterator[OutboxEntry]) -> None:
    if not (wanted := list(entries)):
        return
    with suppress(IntegrityError), transaction.atomic():  # An account has just been deleted.
        unchanged = Campaign.objects.filter(pk=campaign.pk, revision=campaign.revision)
        if list(unchanged.select_for_update().values_list("pk")):
            notices.post(wanted)


def _to_bystanders(campaign: Campaign) -> Iterator[OutboxEntry]:
    held_for = timezone.now() - (battles_opened_at(campaign) or timezone.now())
    if held_for < _WORTH_TELLING:
        return
    week = held_for // _TOLD_AGAIN
    unfinished = campaign.battles.filter(battle__outcome__isnull=True).values("battle")
    fighting = set(Side.objects.filter(battle__in=unfinished).values_list("seat__user", flat=True))
    prefix = f"battles:{campaign.pk}:{campaign.reopenings}:{campaign.turn}:{week}"
    keys = {f"{prefix}:{each.pk}": each for each in everyone(campaign) if each.pk not in fighting}
    for key in outbox.unposted(keys) if fighting else ():
        reader = keys[key]
        notice = Notice(
            topic="waiting",
            headline=f"Turn {campaign.turn} waits for other factions' battles.",
            lines=(waiting_line(campaign, reader), "Players can draft their orders meanwhile."),
            about=CLOCK,
            weight="site" if not week and _has_provisional_report(reader, campaign) else "report",
        )
        yield notices.entry(reader, of_campaign(campaign, notice), key=key)


def _has_provisional_report(reader: User, campaign: Campaign) -> bool:
    """It says the same, so a second letter would only be noise."""
    plays = campaign.factions.filter(seat__user=reader).exists()
    return plays and preferences.level_for(reader, campaign) != MailPreference.Level.REPORTS


def _to_moderator(campaign: Campaign) -> Iterator[OutboxEntry]:
    """With `late = "wait"`, nothing else moves an overdue turn on (C7)."""
    key = f"overdue:{campaign.pk}:{campaign.reopenings}:{campaign.turn}:{campaign.deadline_set_at}"
    if (moderator := campaign.moderator) and outbox.unposted([key]):
        notice = Notice(
            topic="waiting",
            headline=f"Turn {campaign.turn} is overdue, and waits for your decision.",
            lines=(waiting_line(campaign, moderator), "You can run it, or extend the deadline."),
            path=reverse("campaign:desk", args=[campaign.slug]),
            about=CLOCK,
            weight="report",
        )
        yield notices.entry(moderator, of_campaign(campaign, notice), key=key)
