"""Who may read a campaign's story, and as whom."""

from backbone.errors import Conflict, NotFound
from campaign.history.gate import Reader
from campaign.models import Campaign, Spectating
from campaign.services.access import campaign_for, sees_all
from players.models import User


def reader_for(user: User, slug: str, *, lock: bool = False) -> Reader:
    campaign = campaign_for(user, slug, lock=lock)
    if campaign.phase == Campaign.Phase.LOBBY:
        raise Conflict("The campaign has not started yet.")
    faction = campaign.factions.filter(seat__user=user).first()
    return Reader(campaign, faction, sees_all(user, campaign))


def spectator(token: str) -> Reader:
    link = (
        Spectating.objects.filter(token=token).exclude(token="").select_related("campaign").first()
    )
    if link is None:
        raise NotFound("This campaign is not open to spectators, or is open no longer.")
    return Reader(link.campaign)
