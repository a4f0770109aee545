"""Seating someone in a campaign under way: in free space, or in a computer's place (C44).

The caller holds the campaign's lock, and has checked the change.
"""

from campaign.models import Campaign, Faction
from campaign.moderation.seats import dismiss, seat_offered
from campaign.services import changes, lobby, newcomers
from campaign.services.log import note
from campaign.services.records import COMPUTER
from campaign.services.seats import hand_over, seats_changed, tell_of_new_holder
from players.models import User
from rulebook.orders.proposals import ProposeNewcomer
from rulebook.terms import Tag


def seat_newcomer(campaign: Campaign, by: User, change: ProposeNewcomer) -> None:
    newcomer = changes.newcomer_named(campaign, change.who)
    if change.faction:
        faction = changes.vacant_faction(campaign, change.faction)
        dismiss(faction)
    else:
        founder = changes.founder_for(campaign, change)
        faction = lobby.new_faction(campaign)
        faction.tag, faction.name, faction.navy = founder.tag, founder.name, str(founder.navy)
        faction.out = True  # until it has arrived
    _seat(faction, newcomer, by)
    if newcomer is None:
        seat_offered.send(Faction, moderator=by, faction=faction, address=change.who)


def bring_back(campaign: Campaign, player: User, tag: Tag | None) -> None:
    faction = changes.fallen_faction(campaign, player)
    if tag:
        hand_over(faction, None, COMPUTER)
        faction = changes.vacant_faction(campaign, tag)
        dismiss(faction)
    _seat(faction, player, None)


def _seat(faction: Faction, player: User | None, by: User | None) -> None:
    """A computer's faction may be out, which nobody could be told beforehand. It starts afresh."""
    campaign = faction.campaign
    if faction.out:
        faction.seat.user = None  # The report that they are about to be sent tells them all.
        faction.seat.save()
        newcomers.arrive(faction)
    hand_over(faction, player)
    if player:
        note(campaign, player, f"took the seat of {faction.tag}")
    tell_of_new_holder(faction, but=by)
    seats_changed(campaign)
