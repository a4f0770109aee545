"""Who sits in a faction's seat: planned leave, deleted accounts, and who may be a newcomer."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from backbone.errors import Conflict, Refused
from campaign.models import Campaign, Faction
from campaign.services.access import campaign_for, campaigns_of, factions_of
from campaign.services.designs import waive_approval
from campaign.services.log import note
from campaign.services.outbox_records import TurnOpened
from campaign.services.records import COMPUTER, save_change, tell_players
from players.models import Seat, User, name_key, new_invitation_token
from players.replies import ReplyTarget, withdraw
from tactical.models import Battle
from tactical.services.rulings import change_hands

LONGEST_LEAVE = timedelta(days=90)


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
    deputy = find_newcomer(campaign, stand_in) if stand_in.strip() else None
    assign_seat(faction, deputy or player, "", absentee=player, until=until)
    cover = deputy.username if deputy else "the computer"
    log_and_save(
        campaign, player, f"went on leave until {until:%d %B}; {cover} plays {faction.tag}"
    )


@transaction.atomic
def end_leave(player: User, slug: str) -> None:
    campaign = campaign_for(player, slug, lock=True)
    faction = next((f for f in factions_of(campaign) if f.absentee_id == player.pk), None)
    if faction is None:
        raise Conflict("You are not on leave.")
    had_stand_in = not faction.is_left_empty
    assign_seat(faction, player, faction.seat.computer)
    if had_stand_in:
        change_hands(faction.seat)
    log_and_save(campaign, player, "came back from leave")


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
            assign_seat(faction, back, "" if back else COMPUTER)
            change_hands(faction.seat)
        if campaign.moderator_id == user.pk:
            campaign.moderator, campaign.paused = None, ""
            waive_approval(campaign)
        save_change(campaign, factions_of(campaign))
    # A stand-in keeps the seat.
    Faction.objects.filter(absentee=user).update(absentee=None, away_until=None)


def find_newcomer(campaign: Campaign, username: str) -> User:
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


def assign_seat(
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
    withdraw(ReplyTarget("invitation", number=faction.pk))
    faction.absentee, faction.away_until, faction.missed_turns = absentee, until, 0
    if is_new or user is None:
        faction.ready = faction.pressing_on = faction.voting_to_end = False
    faction.save()
    if is_new and faction.campaign.phase == Campaign.Phase.ORDERS:
        tell_players([faction], TurnOpened, copy=seat.token)


def log_and_save(campaign: Campaign, by: User, text: str) -> None:
    note(campaign, by, text)
    save_change(campaign, factions_of(campaign))
