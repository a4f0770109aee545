"""Running a turn exactly once: close its orders, work it out with no lock, and then save it."""

import logging
import time
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from backbone import intake
from backbone.children import in_child
from backbone.documents import newer_rules
from backbone.errors import Conflict, Forbidden
from backbone.leases import leased, unleased
from backbone.live import announce
from backbone.store import PASSING_FAILURES
from campaign.models import Campaign, Faction, OrderSet, Proposal
from campaign.resolution import Intent, resolve
from campaign.services import battles, clock, clock_notices, newcomers
from campaign.services.access import campaign_for, computer_level, factions_of
from campaign.services.log import note
from campaign.services.notices import everyone, tell
from campaign.services.outbox_records import TurnFailed
from campaign.services.records import latest_step, record_step, save_change
from players.models import User
from rulebook.strategy.state import State
from rulebook.terms import Tag

logger = logging.getLogger(__name__)


def due_campaigns() -> QuerySet[Campaign]:
    """Those whose orders have closed or whose battles are in, unless a vote is to be counted."""
    fighting = battles.awaited_battles().filter(campaign=OuterRef("pk"))
    fought = Q(phase=Campaign.Phase.BATTLES) & ~Exists(fighting)
    counting = Exists(Proposal.objects.due().filter(campaign=OuterRef("pk")))
    # Once a step has been begun, even by a worker that then died, the count waits for the step.
    is_free = ~counting | Q(leased_until__isnull=False)
    return Campaign.objects.filter(Q(due_at__lte=timezone.now()) | fought, is_free, paused="")


def advance(campaign_id: int) -> bool:
    """Take the campaign's next step if it is due. Safe to call at any time, any number of times."""
    campaign = due_campaigns().filter(unleased(), pk=campaign_id).first()
    if campaign is None or _awaits_mail(campaign):
        return False
    moment = {"turn": campaign.turn, "phase": campaign.phase, "due_at": campaign.due_at}
    with leased(campaign, due_campaigns().filter(**moment)) as closed:
        return closed is not None and _play_or_pause(closed)


def _play_or_pause(campaign: Campaign) -> bool:
    about, began = {"campaign": campaign.slug, "turn": campaign.turn}, time.monotonic()
    event = "Battles collected" if campaign.phase == Campaign.Phase.BATTLES else "Orders played"
    revision = campaign.revision
    try:
        played = _play_step(campaign)
    except PASSING_FAILURES:
        raise  # Not this campaign's fault: the sweeper will try again.
    except Exception:
        logger.exception("The turn failed", extra=about)
        _pause_for_fault(campaign.pk, revision)
        return False
    if played:
        logger.info(event, extra=about | {"ms": round(1000 * (time.monotonic() - began))})
    return played


@transaction.atomic
def resume(user: User, slug: str) -> None:
    """For the moderator; or where there is none, any player."""
    campaign = campaign_for(user, slug, lock=True)
    if campaign.moderator_id not in (None, user.pk):
        raise Forbidden("Only the campaign's moderator can do that.")
    if not campaign.paused:
        raise Conflict("The campaign is not paused.")
    wake(campaign)
    note(campaign, user, "resumed the campaign")
    save_change(campaign, factions_of(campaign))
    clock_notices.tell_resumed(campaign, user)


def make_up_lost_time(lost: timedelta) -> None:
    for campaign in Campaign.objects.filter(deadline__isnull=False).select_for_update():
        campaign.interrupt()
        campaign.deadline = campaign.deadline and campaign.deadline + lost
        campaign.first_deadline = campaign.first_deadline and campaign.first_deadline + lost
        save_change(campaign, factions_of(campaign))
        announce(campaign.group, {"changed": "status"})


def wake(campaign: Campaign) -> None:
    campaign.paused, campaign.idle_turns = "", 0
    clock.give_full_time(campaign)


def _awaits_mail(campaign: Campaign) -> bool:
    if campaign.phase != Campaign.Phase.ORDERS or campaign.due_at is None:
        return False
    if campaign.is_being_played:
        return False  # Its worker has died. The orders stay closed, so any mail waits for the turn.
    on_deadline = clock.closes_by_deadline(campaign)
    return not intake.is_caught_up(campaign.slug, campaign.due_at, on_deadline=on_deadline)


def _play_step(campaign: Campaign) -> bool:
    previous = latest_step(campaign)
    if (previous.state.turn, previous.state.phase) != (campaign.turn, campaign.phase):
        return False  # Another worker has just played it.
    if newcomers.successors(campaign, previous.state):
        return _reinstate_first(campaign)
    state = previous.state
    given = (
        battles.results(campaign, state) if state.phase == "battles" else intents(campaign, state)
    )
    resolution = in_child(resolve, state, given, campaign.key)
    with transaction.atomic():
        if not _lock_if_unchanged(campaign):
            return False
        record_step(campaign, previous, *resolution)
    return True


@transaction.atomic
def _reinstate_first(campaign: Campaign) -> bool:
    """For a newcomer seated under rules 1, or while a draw stood. Saving queues the turn again."""
    if _lock_if_unchanged(campaign):
        campaign.interrupt()
        newcomers.reinstate(campaign)
        save_change(campaign, factions_of(campaign))
    return False


def intents(campaign: Campaign, state: State) -> dict[Tag, Intent]:
    saved = OrderSet.objects.filter(faction=OuterRef("pk"), turn=campaign.turn).reverse()
    playing = campaign.factions.filter(out=False).select_related("seat")
    return {
        faction.tag: Intent(
            text=(faction.text or "") if faction.is_human else "",
            cover=computer_level(faction, state.factions[faction.tag].resigned)
            if _needs_cover(faction)
            else None,
        )
        for faction in playing.annotate(text=Subquery(saved.values("text")[:1]))
    }


def _needs_cover(faction: Faction) -> bool:
    return not faction.is_human or (faction.is_covered and not faction.ready)


def _lock_if_unchanged(campaign: Campaign) -> bool:
    same = Campaign.objects.select_for_update().filter(pk=campaign.pk, revision=campaign.revision)
    return bool(list(same.exclude(newer_rules()).values_list("pk")))


@transaction.atomic
def _pause_for_fault(campaign_id: int, revision: int) -> None:
    campaign = (
        Campaign.objects.select_for_update().filter(pk=campaign_id, revision=revision).first()
    )
    if campaign is None:
        return  # It has changed meanwhile, or another worker has paused it and told everyone.
    campaign.interrupt()
    campaign.paused, factions = Campaign.Pause.FAULT, factions_of(campaign)
    save_change(campaign, factions)
    notice, people = clock_notices.paused(campaign), everyone(campaign)
    may_resume = [campaign.moderator] if campaign.moderator else people
    tell(campaign, notice, may_resume, letter=TurnFailed(campaign.pk, campaign.turn))
    tell(campaign, notice, [person for person in people if person not in may_resume])
    announce(campaign.group, {"changed": "status"})
