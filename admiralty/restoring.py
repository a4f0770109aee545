"""Telling players that a backup has been restored, since their games may have gone back."""

from django.db import transaction

from campaign.models import Campaign
from players import alerts, outbox
from players.models import User


@transaction.atomic
def tell_of_restore() -> list[Campaign]:
    """Gives the campaigns whose players and moderators are told."""
    running = Campaign.objects.filter(phase__in=Campaign.UNDER_WAY)
    for campaign in running:
        players = User.objects.filter(seats__faction__campaign=campaign, seats__computer="")
        for reader in filter(None, {*players, campaign.moderator}):
            alerts.flag(reader, _alert(campaign))
    return list(running)


def _alert(campaign: Campaign) -> outbox.Alert:
    return outbox.Alert(
        subject=f"{campaign.name}: the server has been restored from a backup",
        paragraphs=[
            f"The host has restored a backup, and {campaign.name} is now at turn {campaign.turn}.",
            "Anything done since the backup was made is undone, such as orders, leave, a"
            " resignation or a new password, and letters sent since may no longer be answerable."
            f" Check your orders on the site, or reply STATUS to the turn {campaign.turn} report.",
        ],
        link=("The campaign", campaign.get_absolute_url()),
    )
