"""Giving a player's seat to someone else, or to the computer."""

from django.db import transaction

from backbone.errors import Forbidden
from campaign.models import Campaign, Faction
from campaign.moderation.access import require_moderator
from campaign.services.access import faction_tagged, factions_of
from campaign.services.outbox_records import Unseated
from campaign.services.records import COMPUTER
from campaign.services.seats import assign_seat, find_newcomer, log_and_save
from players import outbox
from players.models import User
from rulebook.terms import Tag
from tactical.services.rulings import change_hands


@transaction.atomic
def replace_player(moderator: User, slug: str, tag: Tag, username: str = "") -> Faction:
    """With the player named, or else with whoever takes the seat's new invitation."""
    campaign = require_moderator(moderator, slug)
    faction = _replaceable(campaign, tag)
    newcomer = find_newcomer(campaign, username) if username.strip() else None
    if campaign.blind and newcomer is None:
        raise Forbidden("You play in this campaign, so name the newcomer, for all to see.")
    _dismiss(faction)
    assign_seat(faction, newcomer, "")
    change_hands(faction.seat)
    whom = newcomer.username if newcomer else "a new player, by invitation"
    log_and_save(campaign, moderator, f"gave the seat of {faction.tag} to {whom}")
    return faction


@transaction.atomic
def seat_computer(moderator: User, slug: str, tag: Tag) -> None:
    campaign = require_moderator(moderator, slug)
    faction = _replaceable(campaign, tag)
    _dismiss(faction)
    assign_seat(faction, None, COMPUTER)
    change_hands(faction.seat)
    entry = f"gave the seat of {faction.tag} to the computer"
    # With nobody to wait for, every turn that is left would run at once.
    if not campaign.paused and not any(each.is_human for each in factions_of(campaign)):
        campaign.paused, entry = Campaign.Pause.MODERATOR, f"{entry}, and so paused the campaign"
    log_and_save(campaign, moderator, entry)


def _replaceable(campaign: Campaign, tag: Tag) -> Faction:
    faction = faction_tagged(campaign, tag)
    resigned = faction.seat.is_computer and faction.seat.user_id
    if campaign.blind and not (faction.missed_turns or faction.seat.is_open or resigned):
        raise Forbidden("You play in this campaign, so you can replace only a missing player.")
    return faction


def _dismiss(faction: Faction) -> None:
    """Tell those who lose the seat, whose reports would otherwise just stop."""
    if faction.seat.is_computer:
        return
    record = Unseated(faction.campaign.name, faction.tag)
    for user in filter(None, {faction.seat.user, faction.absentee}):
        outbox.post(user, record, key=f"unseated:{faction.seat.token}:{user.pk}")
