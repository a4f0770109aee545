"""Carrying out a change: at once for a moderator who does not play, or else once it is agreed."""

import logging

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from backbone.errors import Conflict, ServiceError
from backbone.store import PASSING_FAILURES
from campaign.models import Campaign, Proposal
from campaign.moderation import latecomers, rollback
from campaign.moderation.access import require_moderator
from campaign.services import proposals
from campaign.services.access import faction_tagged, factions_of
from campaign.services.changes import checked_words
from campaign.services.log import note
from campaign.services.records import play_aside, save_change
from campaign.services.shares import queue_turn
from players.models import User
from rulebook.orders.names import Refusal
from rulebook.orders.proposals import (
    Change,
    ProposeHandicap,
    ProposeLength,
    ProposeNewcomer,
    ProposeRollback,
    Rejoin,
)
from rulebook.strategy.amendments import Handicap, NewLength

logger = logging.getLogger(__name__)


@transaction.atomic
def decree(moderator: User, slug: str, change: Change) -> None:
    campaign = require_moderator(moderator, slug, sighted=True)
    words = checked_words(campaign, moderator, change)
    if campaign.phase != Campaign.Phase.ORDERS:
        raise Conflict("The game can be changed only while orders are open.")
    note(campaign, moderator, f"decided to {words}")
    _enact(campaign, moderator, change)


def uncounted() -> QuerySet[Proposal]:
    is_current = Q(counted_on=F("campaign__turn"), counted_in=F("campaign__phase"))
    return Proposal.objects.open().filter(Q(due_at__lte=timezone.now()) | ~is_current)


@transaction.atomic
def count(campaign_id: int) -> None:
    """Safe to call at any time, any number of times."""
    locked = Campaign.objects.select_for_update().filter(pk=campaign_id)
    campaign = locked.first()
    if campaign is None or campaign.is_being_played:
        return
    for proposal in uncounted().filter(campaign=campaign).select_related("by"):
        proposal.campaign = locked.get()  # The one before may have changed it, or failed to.
        _count(proposal)
    campaign = locked.get()
    save_change(campaign, factions_of(campaign))  # which queues a turn that has waited for this
    if campaign.phase == Campaign.Phase.BATTLES:
        queue_turn(campaign)


def _count(proposal: Proposal) -> None:
    campaign, by = proposal.campaign, proposal.by
    is_rollback = isinstance(proposal.change, ProposeRollback)
    # Those who agreed to a rollback did not agree to undo any more turns.
    is_stale = campaign.phase == Campaign.Phase.ENDED or (
        is_rollback and campaign.turn != proposal.turn
    )
    is_agreed = proposals.is_agreed(proposal)
    if by is None or is_stale or (proposal.closes_at <= timezone.now() and not is_agreed):
        proposals.close(proposal, Proposal.Outcome.LAPSED)
    elif is_agreed and (is_rollback or campaign.phase == Campaign.Phase.ORDERS):
        _carry_out(proposal, by)
    else:
        proposals.ask(proposal, proposals.voters(proposal))  # A seat may have changed hands.
        proposal.counted_on, proposal.counted_in = campaign.turn, campaign.phase
        proposal.due_at = (
            timezone.now() + proposals.TIME_TO_AGREE if is_agreed else proposal.closes_at
        )
        proposal.save()


def _carry_out(proposal: Proposal, by: User) -> None:
    campaign = proposal.campaign
    try:
        with transaction.atomic():
            checked_words(campaign, by, proposal.change)
            proposals.close(proposal, Proposal.Outcome.CARRIED)
            _enact(campaign, by, proposal.change)
    except PASSING_FAILURES:
        raise
    except ServiceError as error:
        proposals.close(proposal, Proposal.Outcome.FAILED, error.message)
    except Exception:  # It must be closed all the same, since the turn waits for it.
        logger.exception("A proposal could not be carried out", extra={"campaign": campaign.slug})
        proposals.close(proposal, Proposal.Outcome.FAILED, "The server's log has the cause.")


def _enact(campaign: Campaign, by: User, change: Change) -> None:
    try:
        match change:
            case ProposeNewcomer():
                latecomers.seat_newcomer(campaign, by, change)
            case Rejoin(faction=tag):
                latecomers.bring_back(campaign, by, tag)
            case ProposeRollback(turn=turn):
                rollback.go_back(campaign, by, turn)
            case ProposeLength(turn=turn):
                play_aside(campaign, NewLength(turn))
            case ProposeHandicap(points=points, faction=tag):
                play_aside(campaign, Handicap(faction_tagged(campaign, tag).tag, points))
    except Refusal as refusal:
        raise Conflict(f"Nothing was changed: {refusal}.") from None
    save_change(campaign, factions_of(campaign))
