"""Giving a player's seat to someone else, or to the computer."""

from django.db import transaction
from django.dispatch import Signal

from backbone.errors import Conflict, Forbidden, Refused
from campaign.models import Campaign, Faction
from campaign.moderation.access import require_moderator
from campaign.services.access import faction_tagged, factions_of
from campaign.services.changes import check_address
from campaign.services.log import note
from campaign.services.newcomers import find_newcomer
from campaign.services.notices import tell_leaver
from campaign.services.outbox_records import Unseated
from campaign.services.records import COMPUTER
from campaign.services.seats import hand_over, seats_changed, tell_of_new_holder
from players.models import User
from players.notices import Notice
from rulebook.terms import Tag

# Sent with `moderator`, `faction` and `address`, inside the transaction, for the mailroom.
seat_offered = Signal()


@transaction.atomic
def replace_player(
    moderator: User, slug: str, tag: Tag, username: str = "", address: str = ""
) -> Faction:
    """With the player named, or else with whoever takes the seat's new invitation.

    The invitation is mailed to `address`, if there is one.
    """
    campaign, address = require_moderator(moderator, slug), address.strip()
    faction = _replaceable(campaign, tag)
    newcomer = find_newcomer(campaign, username) if username.strip() else None
    if address:
        _check_offer(campaign, address, newcomer)
    elif campaign.blind and newcomer is None:
        raise Forbidden("You play in this campaign, so name the newcomer, or invite them by mail.")
    dismiss(faction)
    hand_over(faction, newcomer)
    if address:
        seat_offered.send(Faction, moderator=moderator, faction=faction, address=address)
    whom = newcomer.username if newcomer else "a new player, by invitation"
    note(campaign, moderator, f"gave the seat of {faction.tag} to {whom}")
    tell_of_new_holder(faction, but=moderator)
    seats_changed(campaign)
    return faction


@transaction.atomic
def seat_computer(moderator: User, slug: str, tag: Tag) -> None:
    campaign = require_moderator(moderator, slug)
    faction = _replaceable(campaign, tag)
    dismiss(faction)
    hand_over(faction, None, COMPUTER)
    entry = f"gave the seat of {faction.tag} to the computer"
    # With nobody to wait for, every turn that is left would run at once.
    if not campaign.paused and not any(each.is_human for each in factions_of(campaign)):
        campaign.paused, entry = Campaign.Pause.MODERATOR, f"{entry}, and so paused the campaign"
    note(campaign, moderator, entry)
    tell_of_new_holder(faction, but=moderator)
    seats_changed(campaign)


def _replaceable(campaign: Campaign, tag: Tag) -> Faction:
    faction = faction_tagged(campaign, tag)
    resigned = faction.seat.is_computer and faction.seat.user_id
    if campaign.blind and not (faction.missed_turns or faction.seat.is_open or resigned):
        raise Forbidden("You play in this campaign, so you can replace only a missing player.")
    return faction


def _check_offer(campaign: Campaign, address: str, newcomer: User | None) -> None:
    if newcomer:
        raise Refused("Give a username or an e-mail address, and not both.")
    if campaign.phase == Campaign.Phase.ENDED:
        raise Conflict("The campaign has ended.")
    check_address(campaign, address)


def dismiss(faction: Faction) -> None:
    """Tell those who lose the seat, whose reports would otherwise just stop."""
    campaign = faction.campaign
    notice = Notice(topic="seat", headline=f"You no longer play {faction.tag}.")
    for user in filter(None, {faction.seat.user, faction.absentee}):
        tell_leaver(campaign, notice, user, letter=Unseated(campaign.name, faction.tag))
