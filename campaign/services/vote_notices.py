"""How a vote to end the campaign came out (C11)."""

from campaign.models import Campaign, Faction
from campaign.services.notices import everyone, tell
from players.notices import Notice

VOTE, OUTCOME = "vote", "outcome of the vote"


def outcome(headline: str, *lines: str) -> Notice:
    return Notice(topic="vote", headline=headline, lines=lines, about=OUTCOME, public=True)


def tell_if_lapsed(campaign: Campaign, factions: list[Faction]) -> None:
    """The turn has run or is rolled back, and its votes are about to be cleared."""
    if any(faction.is_human and faction.voting_to_end for faction in factions):
        notice = outcome("The vote to end the campaign has lapsed.", "The campaign goes on.")
        tell(campaign, notice, everyone(campaign))
