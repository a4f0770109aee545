"""What asks for a player's attention in a campaign, apart from its orders."""

from dataclasses import dataclass, field

from campaign.services.battles import sides_in_action
from campaign.services.disputes import ballots_for, disputes_for
from campaign.services.messages import unread_count
from campaign.services.reports import CampaignStatus, faction_view
from players.models import User
from rulebook.terms import Tag
from tactical.models import Battle


@dataclass
class Calls:
    battles: list[Battle]  # the player's own, still being fought
    awaiting: list[Battle]  # those of them that wait for the player
    unread: int
    truce_offers: list[Tag]
    bargains: list[Tag] = field(default_factory=list)  # those whose offers wait for an answer
    votes: int = 0  # disputed results that the player has yet to vote on
    rulings: list[Battle] = field(default_factory=list)  # those that the moderator must rule on


def calls_for(player: User, status: CampaignStatus) -> Calls:
    if status.you is None or status.phase == "lobby":
        unread = 0 if status.phase == "lobby" else unread_count(player, status.slug)
        return Calls([], [], unread, [], rulings=_rulings(player, status))
    sides = sides_in_action(player, status.slug) if _may_have_battles(status) else []
    ballots = ballots_for(player, status.slug) if _may_have_battles(status) else []
    faction = None if status.phase == "ended" else faction_view(player, status.slug).faction
    playing = faction if faction and not faction.out else None
    return Calls(
        battles=[side.battle for side in sides],
        awaiting=[side.battle for side in sides if side.is_holding_up],
        unread=unread_count(player, status.slug),
        truce_offers=list(playing.offers_received) if playing else [],
        bargains=sorted({o.by for o in playing.offers if o.to == playing.tag}) if playing else [],
        votes=sum(ballot.your_vote is None for ballot in ballots),
    )


def _may_have_battles(status: CampaignStatus) -> bool:
    return status.phase == "battles" or (status.phase, status.battles_hold) == ("orders", "system")


def _rulings(player: User, status: CampaignStatus) -> list[Battle]:
    return disputes_for(player, status.slug) if _may_have_battles(status) else []
