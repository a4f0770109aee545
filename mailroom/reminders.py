"""The reminders and digests that follow from the clock."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Count, Min, Q
from django.utils import timezone

from campaign.models import Faction
from campaign.services.outbox_records import LastAwaited, Reminder
from mailroom.models import Letter
from mailroom.outbox_records import Digest
from players import outbox
from players.models import OutboxEntry, User
from tactical.models import Side
from tactical.services.outbox_records import BattleReminder, TabletopMovedOn
from tactical.services.tabletop import TIME_TO_ANSWER

DIGEST_AFTER = timedelta(days=1)
# A reminder comes when a quarter of the time is left, but no more than a day before the deadline.
_MAX_WARNING = timedelta(days=1)
_MIN_TIME_ALLOWED = timedelta(hours=4)


def post_reminders() -> None:
    wanted = {**_campaign_reminders(), **_battle_reminders()}
    posted = set(OutboxEntry.objects.filter(key__in=wanted).values_list("key", flat=True))
    for key, (user, record) in wanted.items():
        if key not in posted:
            with suppress(IntegrityError):  # The account has just been deleted.
                outbox.post(user, record, key=key)


def post_digests() -> None:
    held = Letter.objects.filter(state=Letter.State.HELD)
    piles = held.values("entry__recipient", "campaign").annotate(oldest=Min("written_at"))
    for pile in piles.filter(oldest__lte=timezone.now() - DIGEST_AFTER):
        letters = held.filter(entry__recipient=pile["entry__recipient"], campaign=pile["campaign"])
        with suppress(IntegrityError), transaction.atomic():  # As for a reminder.
            if ids := sorted(letters.values_list("pk", flat=True)):
                held.filter(pk__in=ids).update(state=Letter.State.KEPT)
                for reader in User.objects.filter(pk=pile["entry__recipient"]):
                    outbox.post(reader, Digest(ids), key=f"digest:{ids[0]}")


_Reminders = dict[str, tuple[User, outbox.Record]]


def _campaign_reminders() -> _Reminders:
    human = Q(campaign__factions__seat__computer="", campaign__factions__out=False)
    awaited = Faction.objects.filter(
        ready=False, out=False, seat__computer="", campaign__phase="orders", campaign__paused=""
    ).annotate(
        players=Count("campaign__factions", filter=human),
        unready=Count("campaign__factions", filter=human & Q(campaign__factions__ready=False)),
    )
    reminders: _Reminders = {}
    for faction in awaited.select_related("campaign", "seat__user"):
        campaign, user = faction.campaign, faction.seat.user
        due: dict[type[Reminder], bool] = {
            Reminder: _running_short(
                campaign.deadline, timedelta(hours=campaign.options.order_time)
            ),
            LastAwaited: faction.players > 1 and faction.unready == 1,
        }
        for reminder, applies in due.items():
            if user and applies and faction.is_awaited:
                key = f"{reminder.kind}:{faction.pk}:{campaign.reopenings}:{campaign.turn}"
                reminders[key] = user, reminder(faction.pk, campaign.turn, reminder is LastAwaited)
    return reminders


def _battle_reminders() -> _Reminders:
    soon = timezone.now() + _MAX_WARNING
    awaited = Side.objects.filter(awaited=True, ready=False, battle__deadline__lte=soon)
    reminders: _Reminders = {}
    for side in awaited.select_related("battle", "seat__user").defer("battle__engagements"):
        battle = side.battle
        if battle.is_by_hand:
            reminders |= _tabletop_reminders(side)
            continue
        minutes = battle.terms.turn_minutes if battle.step else battle.terms.choice_minutes
        if _running_short(battle.deadline, timedelta(minutes=minutes)):
            for person in side.people:
                key = f"battle reminder:{side.pk}:{battle.step}:{person.pk}"
                reminders[key] = person, BattleReminder(side.pk, battle.step)
    return reminders


def _tabletop_reminders(side: Side) -> _Reminders:
    battle = side.battle
    record = TabletopMovedOn(side.pk, battle.version, battle.stage, again=True)
    return {
        f"tabletop reminder:{side.pk}:{battle.version}:{person.pk}": (person, record)
        for person in side.people
        if _running_short(battle.deadline, TIME_TO_ANSWER)
    }


def _running_short(deadline: datetime | None, allowed: timedelta) -> bool:
    if deadline is None or allowed < _MIN_TIME_ALLOWED:
        return False
    return deadline - timezone.now() <= min(_MAX_WARNING, allowed / 4)
