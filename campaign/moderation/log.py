"""The moderator's powers, and the log in which every use of them is written."""

from datetime import datetime

from msgspec import Struct

from backbone.errors import Conflict, Forbidden
from backbone.live import announce
from campaign.models import Campaign, Faction
from campaign.services.access import campaign_for, factions_of
from players.models import User

_BLIND = (
    "You play in this campaign, so you moderate it blind: you see no more than any player, and"
    " cannot change the game."
)


class LogLine(Struct):
    turn: int
    at: datetime
    by: str
    text: str


def sees_all(user: User, campaign: Campaign) -> bool:
    return campaign.moderator_id == user.pk and not campaign.blind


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
    return campaign


def faction_tagged(campaign: Campaign, tag: str) -> Faction:
    for faction in factions_of(campaign):
        if faction.tag == tag.strip().upper():
            return faction
    raise Conflict(f'This campaign has no faction "{tag[:10]}".')


def note(
    campaign: Campaign, by: User | None, text: str, detail: str = "", concerns: str = ""
) -> None:
    """Everyone reads `text`. In its place, the faction that it concerns reads `detail`."""
    name = by.username if by else "The server's host"
    campaign.log_entries.create(
        turn=campaign.turn, by=name, text=text, detail=detail, concerns=concerns
    )
    announce(campaign.group, {"changed": "status"})


def log_for(user: User, slug: str) -> list[LogLine]:
    """The newest first."""
    campaign = campaign_for(user, slug)
    own = set(campaign.factions.filter(seat__user=user).values_list("tag", flat=True))
    everything = sees_all(user, campaign)
    return [
        LogLine(
            entry.turn,
            entry.at,
            entry.by,
            entry.detail if entry.detail and (everything or entry.concerns in own) else entry.text,
        )
        for entry in campaign.log_entries.order_by("-pk")
    ]
