"""Who may use the moderator's powers."""

from django.db.models import Exists, Q
from django.utils import timezone

from backbone.errors import Conflict, Forbidden
from campaign.models import Campaign, CampaignBattle
from campaign.services.access import campaign_for, campaigns_of
from players.models import User
from tactical.models import Side

_BLIND = (
    "You play in this campaign, so you moderate it blind: you see no more than any player, and"
    " cannot change the game unless the other players agree to your proposal."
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
    """A moderator who does not play may read every battle of the campaign, undone ones too.

    Once it is closed, anyone in it may read those that count. A side keeps its own view.
    """
    moderates = Q(campaign__moderator=user, campaign__blind=False)
    is_over = Q(campaign__in=campaigns_of(user), campaign__closes_at__lte=timezone.now(), undone=0)
    fought = Side.objects.filter(battle__slug=slug, seat__user=user)
    links = CampaignBattle.with_undone.filter(battle__slug=slug)
    return links.filter(moderates | (is_over & ~Exists(fought))).exists()
