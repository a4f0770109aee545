"""The end of a campaign, and the day on which a draw comes to stand (C11)."""

from datetime import datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign, Faction
from campaign.services.access import factions_of
from campaign.services.clock_notices import CLOCK
from campaign.services.notices import tell
from campaign.services.outbox_records import WarClosed
from players.models import User
from players.notices import Notice
from rulebook.strategy.events import verdict
from rulebook.strategy.state import Result

TIME_TO_EXTEND = timedelta(days=14)  # a draw, before it closes by itself


def closing_time(campaign: Campaign, result: Result | None) -> datetime | None:
    if result is None:
        return None
    may_go_on = campaign.moderator_id and result.may_be_extended
    return timezone.now() + (TIME_TO_EXTEND if may_go_on else timedelta())


def tell_the_seatless(campaign: Campaign, factions: list[Faction], end: Result) -> None:
    """The moderator, and players who have stand-ins. The rest have it in their reports."""
    seated = [faction.seat.user for faction in factions]
    people = [campaign.moderator, *(faction.absentee for faction in factions)]
    names = {faction.tag: faction.name for faction in factions}
    draw = f"The moderator has {TIME_TO_EXTEND.days} days to extend the draw, or else it stands."
    notice = Notice(
        topic="end",
        headline="The campaign has ended.",
        lines=(verdict(end, names.__getitem__), *([] if campaign.is_closed else [draw])),
        path=_review_path(campaign) if campaign.is_closed else "",
        about=CLOCK,
        weight="report",
        public=True,
    )
    letter = WarClosed(campaign.pk, "The campaign has ended") if campaign.is_closed else None
    tell(campaign, notice, [person for person in people if person not in seated], letter=letter)


def tell_that_the_draw_stands(campaign: Campaign, but: User | None = None) -> None:
    """The caller holds the campaign's lock."""
    campaign.draw_is_open = False
    campaign.save(update_fields=["draw_is_open"])
    notice = Notice(
        topic="end",
        headline="The draw stands, and you can now check the dice.",
        lines=("The fog has lifted. The war in review is open, and the export is beside it.",),
        path=_review_path(campaign),
        weight="report",
        public=True,
    )
    people = [campaign.moderator, *(faction.seat.user for faction in factions_of(campaign))]
    letter = WarClosed(campaign.pk, "The draw stands")
    tell(campaign, notice, [person for person in people if person != but], letter=letter)


def close_lapsed_draws() -> None:
    lapsed = Campaign.objects.filter(draw_is_open=True, closes_at__lte=timezone.now())
    for key in lapsed.values_list("pk", flat=True):
        with transaction.atomic():
            if campaign := lapsed.select_for_update().filter(pk=key).first():
                tell_that_the_draw_stands(campaign)


def _review_path(campaign: Campaign) -> str:
    return reverse("campaign:review", args=[campaign.slug])
