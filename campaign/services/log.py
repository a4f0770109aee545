"""The public log: each use of the moderator's powers, and each change of seat."""

from datetime import datetime

from msgspec import Struct

from backbone.live import announce
from campaign.models import Campaign
from campaign.services.access import campaign_for, sees_all
from players.models import User


class LogLine(Struct):
    turn: int
    at: datetime
    by: str
    text: str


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
