"""Telling everyone that the clock has changed. Call these once the change is saved."""

from datetime import timedelta

from campaign.models import Campaign
from campaign.services.notices import everyone, tell
from campaign.services.waiting import waiting_line, way_on
from players.models import User
from players.notices import Notice, settle

# One flag stands for the clock, so the latest word on it replaces the rest.
CLOCK = "clock"
# A deadline that slips by a few minutes is not worth a letter to everyone.
WORTH_TELLING = timedelta(hours=1)


def paused(campaign: Campaign) -> Notice:
    return Notice(
        topic="paused",
        headline="The campaign is paused.",
        lines=(f"{campaign.get_paused_display().capitalize()}.", way_on(campaign)),
        about=CLOCK,
        weight="report",
        public=True,
    )


def tell_paused(campaign: Campaign, by: User | None = None) -> None:
    tell(campaign, paused(campaign), everyone(campaign, but=by))


def tell_resumed(campaign: Campaign, by: User | None) -> None:
    def words(reader: User) -> Notice:
        return Notice(
            topic="resumed",
            headline="The campaign is running again.",
            lines=(waiting_line(campaign, reader),),
            about=CLOCK,
            weight="report",
            public=True,
        )

    settle(campaign.slug, CLOCK)
    tell(campaign, words, everyone(campaign, but=by))


def tell_deadline(campaign: Campaign, why: str, by: User | None = None) -> None:
    """`why` is a sentence. While it is paused no date holds, and resuming gives the new one."""
    deadline = campaign.deadline
    if deadline is None or campaign.paused:
        return

    def words(reader: User) -> Notice:
        return Notice(
            topic="deadline",
            headline=f"Turn {campaign.turn} is now due by {reader.local_time(deadline)}.",
            lines=(why,),
            about=CLOCK,
            weight="report",
            public=True,
        )

    settle(campaign.slug, CLOCK)
    tell(campaign, words, everyone(campaign, but=by))


def tell_of_outage(lasted: timedelta) -> None:
    """Once it is over."""
    if lasted >= WORTH_TELLING:
        for campaign in Campaign.objects.filter(deadline__isnull=False):
            tell_deadline(campaign, "The server could not take orders, and has made up the time.")
