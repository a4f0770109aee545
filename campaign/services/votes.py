"""The vote to end a campaign (C11). The caller holds the campaign's lock."""

from django.urls import reverse
from msgspec.structs import replace

from campaign.models import Campaign, Faction
from campaign.services.access import factions_of
from campaign.services.notices import everyone, tell
from campaign.services.records import play_now
from campaign.services.vote_notices import OUTCOME, VOTE, outcome
from players.notices import Notice, settle
from rulebook.strategy.turn import EndAgreed


def is_awaited(campaign: Campaign, besides: Faction | None = None) -> bool:
    """Someone has yet to agree. Nobody is told who, since that would show which factions are out.

    A player on leave must agree, or a rival could end the game while they were away.
    """
    return any(
        faction.is_human and not (faction.voting_to_end or faction.has_vanished)
        for faction in factions_of(campaign)
        if faction != besides
    )


def cast(faction: Faction) -> None:
    campaign = faction.campaign
    is_new = campaign.factions.filter(pk=faction.pk, voting_to_end=False).update(voting_to_end=True)
    if is_new and is_awaited(campaign):
        terms = (
            "It ends for good if every player agrees, and is judged as it stands. A player agrees"
            " by sending VOTE END. The votes lapse when this turn runs."
        )
        notice = Notice(
            topic="vote",
            headline=f"{faction.tag} votes to end the campaign.",
            lines=(terms,),
            path=reverse("campaign:diplomacy", args=[campaign.slug], fragment="ending"),
            about=VOTE,
            weight="report",
            public=True,
        )
        settle(campaign.slug, VOTE, OUTCOME)
        tell(campaign, notice, everyone(campaign, but=faction.seat.user))
    count(campaign)


def count(campaign: Campaign) -> None:
    """After each vote, and whenever a seat changes."""
    if not _is_open(campaign):
        settle(campaign.slug, VOTE)
    elif not is_awaited(campaign):
        carried = outcome("The vote is carried, so the campaign has ended.")
        # Players are about to be mailed the result, and the moderator has a notice of it.
        players = [faction.seat.user for faction in factions_of(campaign) if faction.is_human]
        tell(campaign, replace(carried, weight="site"), players)
        play_now(campaign, EndAgreed())


def _is_open(campaign: Campaign) -> bool:
    votes = campaign.factions.filter(voting_to_end=True, seat__computer="", out=False)
    return campaign.phase == Campaign.Phase.ORDERS and votes.exists()
