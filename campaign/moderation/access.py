"""Who may use the moderator's powers."""

from backbone.errors import Conflict, Forbidden
from campaign.models import Campaign, CampaignBattle
from campaign.services.access import campaign_for
from players.models import User

_BLIND = (
    "You play in this campaign, so you moderate it blind: you see no more than any player, and"
    " cannot change the game."
)


def require_moderator(
    user: User, slug: str, *, sighted: bool = False, lock: bool = True
) -> Campaign:
    """A campaign that has started, for its moderator; if `sighted`, only one who does not play."""
    campaign = campaign_for(user, slug, lock=lock)
    if campaign.moderator_id != user.pk:
        raise Forbidden("Only the campaign's moderator can do that.")
    if sighted and campaign.blind:
        raise Forbidden(_BLIND)
    if campaign.phase == Campaign.Phase.LOBBY:
        raise Conflict("The campaign has not started yet.")
    campaign.interrupt()
    return campaign


def oversees_battle(user: User, slug: str) -> bool:
    """A moderator who does not play may read every battle of the campaign, undone ones too."""
    links = CampaignBattle.with_undone.filter(battle__slug=slug)
    return links.filter(campaign__moderator=user, campaign__blind=False).exists()
