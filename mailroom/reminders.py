"""The reminders and digests that follow from the clock."""

from contextlib import suppress
from datetime import datetime, timedelta
from itertools import groupby

from django.db import IntegrityError, transaction
from django.db.models import Min
from django.utils import timezone

from campaign.models import Faction
from campaign.services import clock
from campaign.services.outbox_records import LastAwaited, Reminder
from mailroom.models import Letter
from mailroom.outbox_records import Digest
from players import outbox
from players.models import User
from tactical.models import Side
from tactical.services.outbox_records import BattleReminder, TabletopMovedOn
from tactical.services.tabletop import TIME_TO_ANSWER

DIGEST_AFTER = timedelta(days=1)
# A reminder comes when a quarter of the time is left, but no more than a day before the deadline.
_MAX_WARNING = timedelta(days=1)
_MIN_TIME_ALLOWED = timedelta(hours=4)


def post_reminders() -> None:
    wanted = {**_campaign_reminders(), **_battle_reminders()}
    for key in outbox.unposted(wanted):
        with suppress(IntegrityError):  # The account has just been deleted.
            outbox.post(*wanted[key], key=key)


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
    running = Faction.objects.filter(campaign__phase="orders", campaign__paused="")
    humans = running.filter(out=False, seat__computer="").select_related("campaign", "seat__user")
    in_order = humans.defer("campaign__chart").order_by("campaign")
    reminders: _Reminders = {}
    for _, group in groupby(in_order, lambda faction: faction.campaign_id):
        factions = list(group)
        campaign = factions[0].campaign
        awaited = [faction for faction in factions if faction.is_awaited]
        turn = f"{campaign.reopenings}:{campaign.turn}"
        # A deadline that has been moved has a reminder of its own.
        is_short = _running_short(campaign.deadline, clock.time_allowed(campaign))
        is_last = len(awaited) == 1 and any(faction.ready for faction in factions)
        for faction in awaited:
            if (user := faction.seat.user) is None:
                continue
            if is_short:
                key = f"reminder:{faction.pk}:{turn}:{campaign.deadline_set_at}"
                reminders[key] = user, Reminder(faction.pk, campaign.turn, last=False)
            if is_last:
                key = f"last:{faction.pk}:{turn}"
                reminders[key] = user, LastAwaited(faction.pk, campaign.turn, last=True)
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
