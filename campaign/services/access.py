"""Who may see a campaign, and as whom. What a caller may not see does not exist."""

from django.db.models import Q, QuerySet

from backbone.errors import Conflict, Forbidden, NotFound
from campaign.models import Campaign, Faction, Report
from computer.campaign.admiral import Level
from players.models import User
from rulebook.terms import Tag


def campaigns_of(user: User) -> QuerySet[Campaign]:
    seated = Faction.objects.filter(Q(seat__user=user) | Q(absentee=user)).values("campaign")
    return Campaign.objects.filter(Q(moderator=user) | Q(pk__in=seated)).order_by("-pk")


def campaign_for(user: User, slug: str, *, lock: bool = False) -> Campaign:
    """With `lock`, inside a transaction, nobody else can change the campaign until it ends."""
    campaigns = campaigns_of(user).select_for_update() if lock else campaigns_of(user)
    campaign = campaigns.filter(slug=slug).first()
    if campaign is None:
        raise NotFound
    return campaign


def moderated_by(user: User, slug: str) -> Campaign:
    """The campaign, locked, for its moderator, who may change it even as a turn is played."""
    campaign = campaign_for(user, slug, lock=True)
    if campaign.moderator_id != user.pk:
        raise Forbidden("Only the campaign's moderator can do that.")
    campaign.interrupt()
    return campaign


def faction_for(user: User, slug: str, *, lock: bool = False) -> Faction:
    if lock:
        campaign_for(user, slug, lock=True)
    factions = Faction.objects.select_related("campaign", "seat")
    faction = factions.filter(campaign__slug=slug, seat__user=user).first()
    if faction is None:
        raise NotFound
    return faction


def report_for(faction: Faction, turn: int | None = None) -> Report:
    """The report that opens a turn: the present one unless another is named."""
    campaign = faction.campaign
    if campaign.phase == Campaign.Phase.LOBBY:
        raise Conflict("The campaign has not started yet.")
    if turn is not None and not 0 <= turn <= campaign.turn:
        raise NotFound(f"There is no turn {turn}: the campaign is at turn {campaign.turn}.")
    if turn is not None and turn < faction.first_turn:
        raise NotFound(f"{faction.tag} joined the campaign on turn {faction.first_turn}.")
    return faction.reports.get(turn=campaign.turn if turn is None else turn)


def factions_of(campaign: Campaign) -> list[Faction]:
    return list(campaign.factions.select_related("seat__user"))


def sees_all(user: User, campaign: Campaign) -> bool:
    return campaign.moderator_id == user.pk and not campaign.blind


def faction_tagged(campaign: Campaign, tag: Tag) -> Faction:
    for faction in factions_of(campaign):
        if faction.tag == tag.strip().upper():
            return faction
    raise Conflict(f'This campaign has no faction "{tag[:10]}".')


def computer_level(faction: Faction, resigned: bool) -> Level:
    """A seat is only minded if its player is away, has resigned, or is yet to take it (C7)."""
    if faction.seat.user_id or faction.seat.is_open or resigned:
        return "caretaker"
    return "cadet" if faction.seat.computer == "cadet" else "admiral"
