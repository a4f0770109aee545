"""What a moderator may know of a campaign's mail: each one's fate, and never its content."""

from django.db.models import QuerySet

from backbone.errors import Forbidden
from campaign.models import Campaign
from mailroom.models import IncomingMail
from players.models import User


def incoming_mail_for(moderator: User, campaign: Campaign) -> QuerySet[IncomingMail]:
    """The newest first."""
    if campaign.moderator_id != moderator.pk:
        raise Forbidden("Only the campaign's moderator can see its post book.")
    incoming_mail = campaign.incoming_mail.select_related("player").defer("raw").order_by("-pk")
    if campaign.factions.filter(seat__user=moderator).exists():
        # Mail about battles would tell a moderator who plays which rivals are fighting.
        return incoming_mail.filter(game__in=["", campaign.slug])
    return incoming_mail
