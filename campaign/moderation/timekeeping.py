"""What any moderator may do, even one who plays: none of it shows or changes anything hidden."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from backbone.errors import Conflict, Refused
from campaign import schedule
from campaign.models import Campaign
from campaign.moderation.access import require_moderator
from campaign.services import clock, clock_notices, messages
from campaign.services.access import factions_of, moderated_by
from campaign.services.log import note
from campaign.services.notices import everyone, tell
from campaign.services.outbox_records import Reminder
from campaign.services.records import save_change
from players import outbox
from players.models import User
from players.notices import Notice
from rulebook.orders.names import Refusal
from rulebook.strategy.wording import listed

MAX_HOURS = 90 * 24


@transaction.atomic
def remind(moderator: User, slug: str) -> None:
    """At most one reminder an hour reaches a player, however often it is asked for."""
    campaign = _taking_orders(require_moderator(moderator, slug))
    awaited = [faction for faction in factions_of(campaign) if faction.is_awaited]
    for faction in awaited:
        if faction.seat.user:
            record = Reminder(faction.pk, campaign.turn, last=len(awaited) == 1)
            key = f"nudge:{faction.pk}:{timezone.now():%Y-%m-%dT%H}"
            outbox.post(faction.seat.user, record, key=key)
    note(campaign, moderator, f"reminded {listed(f.tag for f in awaited) or 'nobody'}")


@transaction.atomic
def extend(moderator: User, slug: str, hours: int) -> None:
    """Hours below 0 take back some of an extension."""
    campaign = _taking_orders(require_moderator(moderator, slug))
    if not 1 <= abs(hours) <= MAX_HOURS:
        raise Refused(f"A deadline can be moved by 1 to {MAX_HOURS} hours.")
    now = timezone.now()
    deadline = max(campaign.deadline or now, now) + timedelta(hours=hours)
    if hours < 0 and deadline < (earliest := clock.earliest_deadline(campaign)):
        raise Refused(
            "A deadline can be brought back only to where it first stood, or where a resumption or"
            " a newcomer put it, and with fair warning: no sooner than"
            f" {moderator.local_time(earliest)}."
        )
    clock.move(campaign, deadline)
    campaign.factions.update(pressing_on=False)
    moved = "extended the deadline" if hours > 0 else "brought the deadline back"
    _changed(campaign, moderator, f"{moved} by {abs(hours)} hours")
    clock_notices.tell_deadline(campaign, f"The moderator has {moved}.", moderator)


@transaction.atomic
def pause(moderator: User, slug: str) -> None:
    """No turn runs until it is resumed. Orders can still be given, and battles go on."""
    campaign = require_moderator(moderator, slug)
    if campaign.paused or campaign.phase == Campaign.Phase.ENDED:
        raise Conflict("The campaign is not running.")
    campaign.paused = Campaign.Pause.MODERATOR
    _changed(campaign, moderator, "paused the campaign")
    clock_notices.tell_paused(campaign, moderator)


@transaction.atomic
def run_now(moderator: User, slug: str, turn: int) -> None:
    """One who plays may not hurry their rivals: they can run only a turn that is overdue."""
    campaign = _taking_orders(require_moderator(moderator, slug))
    if turn != campaign.turn:
        raise Conflict(f"Turn {turn} has already run.")
    if campaign.blind and campaign.paused:
        raise Conflict("You play in this campaign, so resume it first, with a fresh deadline.")
    if campaign.blind and not clock.is_overdue(campaign):
        raise Conflict("You play in this campaign, so you can run a turn only after its deadline.")
    campaign.paused, campaign.forced = "", True
    _changed(campaign, moderator, "ran the turn without waiting")


@transaction.atomic
def announce_to_all(moderator: User, slug: str, text: str) -> None:
    campaign = require_moderator(moderator, slug)
    try:
        messages.deliver(campaign, messages.MODERATOR, messages.EVERYONE, text)
    except Refusal as refusal:
        raise Refused(f"Not sent: {refusal}") from None
    note(campaign, moderator, "made an announcement")


@transaction.atomic
def set_schedule(moderator: User, slug: str, hours: str, zone: str) -> None:
    """From the next turn on, or from the start. With no hours, `order_time` applies."""
    campaign = moderated_by(moderator, slug)
    hours, zone = schedule.checked(hours, zone)
    if hours == campaign.schedule and (zone == campaign.time_zone or not hours):
        return
    campaign.schedule, campaign.time_zone = hours, zone
    rule = f"{campaign.schedule} ({zone})" if campaign.schedule else "a fixed span again"
    _changed(campaign, moderator, f"set later deadlines to {rule}")
    headline = f"The moderator has set later deadlines to {rule}."
    notice = Notice(topic="deadline", headline=headline, about="schedule", public=True)
    tell(campaign, notice, everyone(campaign, but=moderator))


def _taking_orders(campaign: Campaign) -> Campaign:
    if campaign.phase != Campaign.Phase.ORDERS:
        raise Conflict("The campaign is not taking orders.")
    return campaign


def _changed(campaign: Campaign, moderator: User, text: str) -> None:
    note(campaign, moderator, text)
    save_change(campaign, factions_of(campaign))
