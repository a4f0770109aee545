"""Writing the rows of a campaign that has only its log: one that is imported, or from 0.1.0."""

import logging

from django.db import transaction

from backbone.store import STORE_FAILURES
from campaign.history.writing import forget_after, record
from campaign.models import Campaign, Report
from rulebook.history.steps import Played
from rulebook.strategy.events import Event

logger = logging.getLogger(__name__)


def fill_in(campaign: Campaign) -> None:
    """The caller holds its lock. No step is played again, so older rules do not matter."""
    forget_after(campaign, -1)
    before, events = None, list[Event]()
    # One at a time, since a year's states do not fit in memory.
    for number in list(campaign.steps.values_list("number", flat=True)):
        step = campaign.steps.only("campaign", "input", "state").get(number=number)
        if before is None or before.turn != step.state.turn:
            reports = Report.objects.filter(faction__campaign=campaign, turn=step.state.turn)
            told = reports.order_by("faction").values_list("events", flat=True)
            events = [event for each in told for event in each]
        record(campaign, number, Played(before, step.input, step.state, events))
        before = step.state


def fill_in_stored() -> None:
    """A campaign whose log cannot be read keeps no other from starting, and is tried again."""
    lacking = Campaign.objects.exclude(phase=Campaign.Phase.LOBBY).exclude(editions__turn=0)
    for key, slug in list(lacking.values_list("pk", "slug")):
        try:
            with transaction.atomic():
                fill_in(Campaign.objects.select_for_update().get(pk=key))
        except STORE_FAILURES:
            raise
        except Exception:
            logger.exception("The history could not be filled in", extra={"campaign": slug})
