"""When a turn's orders close (C7)."""

from datetime import datetime, timedelta

from django.utils import timezone

from campaign.models import Campaign, Faction
from campaign.schedule import MIN_NOTICE, next_deadline

GRACE = timedelta(hours=72)
IDLE_LIMIT = 3
# For each faction, between the turns of a campaign that no person plays. A turn's cost grows alike.
PACE = timedelta(seconds=10)


def closing_time(campaign: Campaign, factions: list[Faction]) -> datetime | None:
    """When the turn will run if nothing else changes; None while it is not taking orders."""
    if campaign.deadline is None or campaign.paused:
        return None
    if is_paced(factions) and not campaign.forced:
        return (campaign.deadline_set_at or campaign.created_at) + PACE * len(factions)
    if is_unattended(factions) and not campaign.forced:
        return campaign.deadline
    if campaign.forced or not any(faction.is_awaited for faction in factions):
        # The first such moment, or each change would make the turn wait for mail again.
        return min(campaign.due_at or timezone.now(), timezone.now())
    if campaign.options.late == "wait" and campaign.moderator_id:
        return None
    ready = [faction for faction in factions if faction.is_human and faction.ready]
    voters = [faction for faction in ready if faction.pressing_on or not faction.is_covered]
    carried = 2 * sum(faction.pressing_on for faction in voters) > len(voters)
    if campaign.options.late == "auto" or carried:
        return campaign.deadline
    return campaign.deadline + GRACE


def is_paced(factions: list[Faction]) -> bool:
    """Only computers are left. They are always ready, and would keep the server busy to the end."""
    return not any(faction.is_human for faction in factions)


def is_unattended(factions: list[Faction]) -> bool:
    """Every player is away, and none is ready. Turns keep their schedule, for them to return to."""
    humans = [faction for faction in factions if faction.is_human]
    return bool(humans) and all(faction.is_covered and not faction.ready for faction in humans)


def closes_by_deadline(campaign: Campaign) -> bool:
    """Rather than because everyone is ready, or the moderator has said so."""
    deadline = campaign.deadline
    return (
        not campaign.forced
        and deadline is not None
        and campaign.due_at in (deadline, deadline + GRACE)
    )


def restart(campaign: Campaign) -> None:
    """For a step that opens a turn, or that closes its orders."""
    taking_orders = campaign.phase == Campaign.Phase.ORDERS
    campaign.deadline = campaign.first_deadline = _new_deadline(campaign) if taking_orders else None
    campaign.deadline_set_at, campaign.extended_at = timezone.now(), None


def give_full_time(campaign: Campaign, *, to_newcomer: bool = False) -> bool:
    """True if the deadline has moved. It never comes sooner, or this would hurry the players."""
    if campaign.deadline is None:
        return False
    full = _new_deadline(campaign)
    if to_newcomer and campaign.schedule:
        # The next weekly deadline will do only if half of a turn's usual span is left.
        following = next_deadline(campaign.schedule, campaign.time_zone, full)
        full = following if 2 * (full - timezone.now()) < following - full else full
    campaign.first_deadline = max(campaign.first_deadline or full, full)
    if full <= campaign.deadline:
        return False
    move(campaign, full)
    return True


def move(campaign: Campaign, deadline: datetime) -> None:
    campaign.first_deadline = campaign.first_deadline or campaign.deadline
    campaign.deadline, campaign.deadline_set_at = deadline, timezone.now()
    is_extended = campaign.first_deadline and deadline > campaign.first_deadline
    campaign.extended_at = (campaign.extended_at or timezone.now()) if is_extended else None


def earliest_deadline(campaign: Campaign) -> datetime:
    """Players may have counted on an extension, so the longer it has stood, the more warning."""
    now = timezone.now()
    warning = min(MIN_NOTICE, now - (campaign.extended_at or now))
    return max(campaign.first_deadline or campaign.deadline or now, now + warning)


def time_allowed(campaign: Campaign) -> timedelta:
    if campaign.deadline and campaign.deadline_set_at:
        return campaign.deadline - campaign.deadline_set_at
    return timedelta(hours=campaign.options.order_time)


def _new_deadline(campaign: Campaign) -> datetime:
    if campaign.schedule:
        return next_deadline(campaign.schedule, campaign.time_zone, timezone.now())
    return timezone.now() + timedelta(hours=campaign.options.order_time)


def is_overdue(campaign: Campaign) -> bool:
    return campaign.deadline is not None and campaign.deadline <= timezone.now()
