"""Who sits in a faction's seat: leave, resignations, newcomers and deleted accounts."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from backbone.errors import Conflict, Refused
from backbone.live import announce
from campaign.models import Campaign, Faction
from campaign.services import (
    disputes,
    lobby,
    messages,
    navies,
    newcomers,
    proposals,
    spectators,
    votes,
)
from campaign.services.access import campaign_for, campaigns_of, factions_of
from campaign.services.clock_notices import tell_resumed
from campaign.services.designs import waive_approval
from campaign.services.log import note
from campaign.services.notices import everyone, tell, tell_leaver
from campaign.services.outbox_records import BattlesOpened, TurnOpened
from campaign.services.records import COMPUTER, play_aside, save_change, tell_players
from campaign.services.turns import wake
from players.models import Seat, User, new_invitation_token
from players.notices import Notice
from players.replies import ReplyTarget, withdraw
from rulebook.strategy.events import Ended, verdict
from rulebook.strategy.turn import Resignation
from tactical.models import Battle
from tactical.services.rulings import brief, change_hands

LONGEST_LEAVE = timedelta(days=90)


@transaction.atomic
def take_leave(player: User, slug: str, until: datetime, stand_in: str = "") -> None:
    """The stand-in has the seat until then. With none named, the computer covers each turn.

    The player's saved orders stand and the deadline stays, or leave would be a way to stall.
    """
    campaign = campaign_for(player, slug, lock=True)
    faction = next((f for f in factions_of(campaign) if f.seat.user_id == player.pk), None)
    if faction is None or not faction.is_human or campaign.phase in ("lobby", "ended"):
        raise Conflict("You have no faction in play here.")
    if faction.away_until:
        raise Conflict("This faction's player is on leave already.")
    if not timezone.now() < until <= timezone.now() + LONGEST_LEAVE:
        raise Refused(f"Leave must end within the next {LONGEST_LEAVE.days} days.")
    deputy = newcomers.find_newcomer(campaign, stand_in) if stand_in.strip() else None
    faction.absentee, faction.away_until = player, until
    _assign(faction, deputy or player, "")
    cover = deputy.username if deputy else "the computer"
    note(campaign, player, f"went on leave until {until:%d %B}; {cover} plays {faction.tag}")
    headline = f"{player.username} is on leave, and {cover} plays {faction.tag}."

    def news(reader: User) -> Notice:
        watched = spectators.warning_for_newcomers(campaign) if reader == deputy else []
        return _news(faction, headline, f"The leave ends on {reader.local_time(until)}.", *watched)

    tell(campaign, news, everyone(campaign, but=player))
    if deputy:
        _brief(faction)
    seats_changed(campaign)


@transaction.atomic
def end_leave(player: User, slug: str, *, expired: bool = False) -> None:
    campaign = campaign_for(player, slug, lock=True)
    faction = next((f for f in factions_of(campaign) if f.absentee_id == player.pk), None)
    if faction is None:
        raise Conflict("You are not on leave.")
    deputy = None if faction.is_left_empty else faction.seat.user
    _give_back(faction, player)
    note(campaign, player, "came back from leave")
    news = _news(faction, f"{player.username} is back from leave, and plays {faction.tag} again.")
    if campaign.phase != Campaign.Phase.ENDED:
        tell(campaign, news, everyone(campaign, but=None if expired else player))
    if deputy:
        tell_leaver(campaign, news, deputy)
    seats_changed(campaign)


def end_expired_leave() -> None:
    expired = Faction.objects.filter(away_until__lte=timezone.now())
    for faction in expired.select_related("absentee", "campaign"):
        if faction.absentee:
            with suppress(Conflict):  # They have just come back, or a turn is being played.
                end_leave(faction.absentee, faction.campaign.slug, expired=True)


def resign(faction: Faction) -> None:
    """The caller holds the campaign's lock. The player keeps the seat, to read its reports."""
    campaign, player = faction.campaign, faction.seat.user
    newcomers.reinstate(campaign)
    faction.absentee = faction.away_until = None
    _assign(faction, player, COMPUTER)
    _withdraw_votes(faction)
    change_hands(faction.seat)
    events = play_aside(campaign, Resignation(faction.tag))
    ending = next((event for event in events if isinstance(event, Ended)), None)
    note(campaign, player, f"resigned {faction.tag}")
    then = "The caretaker minds its ships, and it cannot win unless a new player is given its seat."
    news = _news(
        faction, f"{faction.tag} has resigned.", verdict(ending.result) if ending else then
    )
    tell(campaign, news, everyone(campaign, but=player))
    seats_changed(campaign)


def hand_over(faction: Faction, user: User | None, computer: str = "") -> None:
    """For good: to a newcomer, to the computer, or else to whoever takes a new invitation."""
    faction.absentee = faction.away_until = None
    faction.handed_over_at, faction.least_battle = timezone.now(), 0
    faction.seat.claimed_at = timezone.now() if user else None
    _assign(faction, user, computer)
    change_hands(faction.seat)
    newcomers.start_clean(faction)
    newcomers.settle_in(faction)
    _brief(faction)


def lock_campaign_of(seat: Seat) -> Campaign | None:
    return Campaign.objects.select_for_update(of=["self"]).filter(factions__seat=seat).first()


def admit(seat: Seat) -> None:
    """Someone has taken the seat's invitation. Raises `Refused` if they may not have it.

    Saved orders stay: after a move to another server, they are this same player's.
    """
    campaign = lock_campaign_of(seat)
    if campaign is None or seat.user is None:
        return
    faction = next(each for each in factions_of(campaign) if each.seat == seat)
    if campaign.phase == Campaign.Phase.LOBBY:
        lobby.welcome(faction, seat.user)
        return
    newcomers.check_outsider(campaign, seat.user, besides=seat)
    faction.missed_turns = 0
    _withdraw_votes(faction)
    newcomers.settle_in(faction)
    _brief(faction)
    note(campaign, seat.user, f"took the seat of {faction.tag}")
    tell_of_new_holder(faction, but=seat.user)
    seats_changed(campaign)


def tell_of_new_holder(faction: Faction, but: User | None) -> None:
    seat = faction.seat
    if seat.user:
        headline = f"{seat.user.username} now plays {faction.tag}."
    elif seat.is_computer:
        headline = f"The computer now plays {faction.tag}."
    else:
        headline = f"The seat of {faction.tag} is open, for a new player."
    watched = spectators.warning_for_newcomers(faction.campaign)
    about, rules = faction.campaign.description, faction.campaign.house_rules
    texts = filter(None, (about, rules and f"House rules: {rules}"))
    welcome = _news(faction, f"Welcome. You now play {faction.tag}.", *watched, *texts)
    welcome = replace(welcome, public=False)
    tell(
        faction.campaign,
        lambda reader: welcome if reader == seat.user else _news(faction, headline),
        everyone(faction.campaign, but=but),
    )


def release(user: User) -> None:
    """An account is being deleted: its seats go to the computer, and its campaigns go on."""
    for campaign in campaigns_of(user).select_for_update():
        campaign.interrupt()
        moderating = campaign.moderator_id == user.pk
        if moderating and campaign.phase == Campaign.Phase.LOBBY:
            lobby.discard(campaign, "Its moderator's account was deleted before it began.")
            continue
        # A disputed battle writes to those who judge it, under no lock but its own.
        fighting = Battle.objects.filter(pk__in=campaign.battles.values("battle"), outcome=None)
        list(fighting.select_for_update().values_list("pk"))
        resuming = moderating and campaign.paused and campaign.phase in Campaign.UNDER_WAY
        if resuming:
            wake(campaign)
        if moderating:
            campaign.moderator = None
            waive_approval(campaign)
        for faction in factions_of(campaign):
            if user.pk in (faction.seat.user_id, faction.absentee_id):
                _carry_on_without(faction, user)
        if moderating and campaign.phase != Campaign.Phase.ENDED:
            tell(campaign, _NO_MODERATOR, everyone(campaign))
        seats_changed(campaign)
        if resuming:
            tell_resumed(campaign, by=None)


_NO_MODERATOR = Notice(
    topic="seat",
    headline="The moderator's account has been deleted.",
    lines=(
        "The campaign goes on with no moderator. The clocks run its turns,"
        " the players vote on any disputed result, and any of them can resume it after a fault.",
    ),
    weight="report",
    public=True,
)


def seats_changed(campaign: Campaign) -> None:
    """Count every open vote again, and save."""
    disputes.recount(campaign)
    votes.count(campaign)
    spectators.recount(campaign)
    proposals.recount(campaign)
    save_change(campaign, factions_of(campaign))
    announce(campaign.group, {"changed": "status"})


def _carry_on_without(faction: Faction, user: User) -> None:
    had_resigned = faction.seat.is_computer
    if faction.seat.user != user:  # The stand-in keeps the seat.
        faction.absentee = faction.away_until = None
        faction.save()
    elif faction.absentee and faction.absentee != user:
        _give_back(faction, faction.absentee)
    else:
        if faction.navy_brought and faction.campaign.phase == Campaign.Phase.LOBBY:
            navies.back_to_stock(faction)
        hand_over(faction, None, COMPUTER)
    if faction.campaign.phase != Campaign.Phase.ENDED and not had_resigned:
        tell_of_new_holder(faction, but=user)


def _give_back(faction: Faction, player: User) -> None:
    """A stand-in's saved orders stand, since they were given in the player's name."""
    had_stand_in = not faction.is_left_empty
    faction.absentee = faction.away_until = None
    _assign(faction, player, faction.seat.computer)
    if had_stand_in:
        change_hands(faction.seat)
        _brief(faction)


def _assign(faction: Faction, user: User | None, computer: str) -> None:
    seat, is_same = faction.seat, user is not None and user.pk == faction.seat.user_id
    seat.user, seat.computer, seat.token = user, computer, new_invitation_token()
    seat.save()
    withdraw(ReplyTarget("invitation", number=faction.pk))
    faction.missed_turns = 0
    faction.save()
    if not is_same:
        _withdraw_votes(faction)


def _withdraw_votes(faction: Faction) -> None:
    faction.ready = faction.pressing_on = faction.voting_to_end = False
    faction.save()
    faction.votes.filter(claim__battle__outcome__isnull=True).delete()


def _brief(faction: Faction) -> None:
    """Send whoever has just sat down the letters that they would have had."""
    campaign, player = faction.campaign, faction.seat.user
    if player is None or campaign.phase not in Campaign.UNDER_WAY:
        return
    taking_orders = campaign.phase == Campaign.Phase.ORDERS
    tell_players([faction], TurnOpened if taking_orders else BattlesOpened, copy=faction.seat.token)
    brief(faction.seat)
    disputes.ask_newcomer(campaign, player)
    messages.catch_up(campaign, player)


def _news(faction: Faction, headline: str, *lines: str) -> Notice:
    about = f"seat of {faction.tag}"
    return Notice(topic="seat", headline=headline, lines=lines, about=about, public=True)
