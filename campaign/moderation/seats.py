"""Changing who plays a faction: replacements, the computer, and planned leave."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from backbone.errors import Conflict, Forbidden, Refused
from campaign.models import Campaign, Faction
from campaign.moderation.log import faction_tagged, note, require_moderator
from campaign.services.access import campaign_for, campaigns_of, factions_of
from campaign.services.records import COMPUTER, save_change, tell_players
from players import outbox
from players.models import Seat, User, name_key, new_invitation_token
from players.replies import Occasion, withdraw
from tactical.models import Battle
from tactical.services.rulings import change_hands

LONGEST_LEAVE = timedelta(days=90)


@transaction.atomic
def replace_player(moderator: User, slug: str, tag: str, username: str = "") -> Faction:
    """With the player named, or else with whoever takes the seat's new invitation."""
    campaign = require_moderator(moderator, slug)
    faction = _replaceable(campaign, tag)
    newcomer = _newcomer(campaign, username) if username.strip() else None
    if campaign.blind and newcomer is None:
        raise Forbidden("You play in this campaign, so name the newcomer, for all to see.")
    _dismiss(faction)
    _seat(faction, newcomer, "")
    change_hands(faction.seat)
    whom = newcomer.username if newcomer else "a new player, by invitation"
    _changed(campaign, moderator, f"gave the seat of {faction.tag} to {whom}")
    return faction


@transaction.atomic
def seat_computer(moderator: User, slug: str, tag: str) -> None:
    campaign = require_moderator(moderator, slug)
    faction = _replaceable(campaign, tag)
    _dismiss(faction)
    _seat(faction, None, COMPUTER)
    change_hands(faction.seat)
    deed = f"gave the seat of {faction.tag} to the computer"
    # With nobody to wait for, every turn that is left would run at once.
    if not campaign.paused and not any(each.is_human for each in factions_of(campaign)):
        campaign.paused, deed = Campaign.Pause.MODERATOR, f"{deed}, and so paused the campaign"
    _changed(campaign, moderator, deed)


@transaction.atomic
def take_leave(player: User, slug: str, until: datetime, stand_in: str = "") -> None:
    """The stand-in has the seat until then. With none named, the computer covers each turn."""
    campaign = campaign_for(player, slug, lock=True)
    faction = next((f for f in factions_of(campaign) if f.seat.user_id == player.pk), None)
    if faction is None or not faction.is_human or campaign.phase in ("lobby", "ended"):
        raise Conflict("You have no faction in play here.")
    if faction.away_until:
        raise Conflict("This faction's player is on leave already.")
    if not timezone.now() < until <= timezone.now() + LONGEST_LEAVE:
        raise Refused(f"Leave must end within the next {LONGEST_LEAVE.days} days.")
    deputy = _newcomer(campaign, stand_in) if stand_in.strip() else None
    _seat(faction, deputy or player, "", absentee=player, until=until)
    cover = deputy.username if deputy else "the computer"
    _changed(campaign, player, f"went on leave until {until:%d %B}; {cover} plays {faction.tag}")


@transaction.atomic
def end_leave(player: User, slug: str) -> None:
    campaign = campaign_for(player, slug, lock=True)
    faction = next((f for f in factions_of(campaign) if f.absentee_id == player.pk), None)
    if faction is None:
        raise Conflict("You are not on leave.")
    had_stand_in = not faction.is_left_empty
    _seat(faction, player, faction.seat.computer)
    if had_stand_in:
        change_hands(faction.seat)
    _changed(campaign, player, "came back from leave")


def end_expired_leave() -> None:
    expired = Faction.objects.filter(away_until__lte=timezone.now())
    for faction in expired.select_related("absentee", "campaign"):
        if faction.absentee:
            with suppress(Conflict):  # They have just come back by themselves.
                end_leave(faction.absentee, faction.campaign.slug)


def release(user: User) -> None:
    """An account is being deleted: its seats go to the computer, and its campaigns go on."""
    for campaign in campaigns_of(user).select_for_update():
        if campaign.moderator_id == user.pk and campaign.phase == Campaign.Phase.LOBBY:
            campaign.delete()
            continue
        # A disputed battle writes to those who judge it, under no lock but its own.
        fighting = Battle.objects.filter(pk__in=campaign.battles.values("battle"), outcome=None)
        list(fighting.select_for_update().values_list("pk"))
        for faction in (f for f in factions_of(campaign) if f.seat.user_id == user.pk):
            back = faction.absentee if faction.absentee != user else None
            _seat(faction, back, "" if back else COMPUTER)
            change_hands(faction.seat)
        if campaign.moderator_id == user.pk:
            campaign.moderator, campaign.paused = None, ""
        save_change(campaign, factions_of(campaign))
    # A stand-in keeps the seat.
    Faction.objects.filter(absentee=user).update(absentee=None, away_until=None)


def _replaceable(campaign: Campaign, tag: str) -> Faction:
    faction = faction_tagged(campaign, tag)
    resigned = faction.seat.is_computer and faction.seat.user_id
    if campaign.blind and not (faction.missed_turns or faction.seat.is_open or resigned):
        raise Forbidden("You play in this campaign, so you can replace only a missing player.")
    return faction


def _dismiss(faction: Faction) -> None:
    """Tell those who lose the seat, whose reports would otherwise just stop."""
    if faction.seat.is_computer:
        return
    record = {"campaign": faction.campaign.name, "tag": faction.tag}
    for user in filter(None, {faction.seat.user, faction.absentee}):
        outbox.post(user, "unseated", record, key=f"unseated:{faction.seat.token}:{user.pk}")


def _newcomer(campaign: Campaign, username: str) -> User:
    user = User.objects.filter(username_key=name_key(username.strip()), is_active=True).first()
    if user is None:
        raise Refused(f'There is no player called "{username[:60]}".')
    is_guest = user.email and not (user.has_usable_password() or user.last_login)
    if is_guest and not user.addresses.filter(verified=True).exists():
        raise Refused(f"{user.username} was invited but never joined, so could not be told.")
    _check_outsider(campaign, user)
    return user


def check_claim(seat: Seat) -> None:
    """An invitation to a campaign under way is held to the same rule as a newcomer by name."""
    started = Campaign.objects.filter(factions__seat=seat).exclude(phase=Campaign.Phase.LOBBY)
    for campaign in started:
        if seat.user:
            _check_outsider(campaign, seat.user, besides=seat)


def _check_outsider(campaign: Campaign, user: User, besides: Seat | None = None) -> None:
    others = [faction for faction in factions_of(campaign) if faction.seat != besides]
    seated = any(user.pk in (other.seat.user_id, other.absentee_id) for other in others)
    # A moderator has either seen everything, or played another faction.
    if seated or user.pk == campaign.moderator_id:
        raise Refused(f"{user.username} knows another side's secrets in this campaign.")


def _seat(
    faction: Faction,
    user: User | None,
    computer: str,
    absentee: User | None = None,
    until: datetime | None = None,
) -> None:
    seat, is_new = faction.seat, user and user.pk != faction.seat.user_id
    seat.user, seat.computer, seat.token = user, computer, new_invitation_token()
    seat.claimed_at = timezone.now() if user else None
    seat.save()
    withdraw(Occasion("invitation", number=faction.pk))
    faction.absentee, faction.away_until, faction.missed_turns = absentee, until, 0
    if is_new or user is None:
        faction.ready = faction.pressing_on = faction.voting_to_end = False
    faction.save()
    if is_new and faction.campaign.phase == Campaign.Phase.ORDERS:
        tell_players([faction], "report", occasion=seat.token)


def _changed(campaign: Campaign, by: User, text: str) -> None:
    note(campaign, by, text)
    save_change(campaign, factions_of(campaign))
