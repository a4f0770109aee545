"""Who may take over a faction in a campaign under way, and the clean start that they get."""

from django.db.models import QuerySet

from backbone.errors import Refused
from backbone.live import announce
from campaign.models import Campaign, Faction, OrderSet
from campaign.services import clock
from campaign.services.access import factions_of
from campaign.services.clock_notices import WORTH_TELLING, tell_deadline
from campaign.services.records import latest_step, play_aside
from players.models import Seat, User, name_key
from rulebook.strategy.amendments import Arrival
from rulebook.strategy.founding import Founder, stock_for
from rulebook.strategy.state import State
from rulebook.strategy.turn import Succession
from tactical.services.rulings import drop_orders, give_full_time


def find_newcomer(campaign: Campaign, username: str) -> User:
    user = User.objects.filter(username_key=name_key(username.strip()), is_active=True).first()
    if user is None:
        raise Refused(f'There is no player called "{username[:60]}".')
    is_guest = user.email and not (user.has_usable_password() or user.last_login)
    if is_guest and not user.addresses.filter(verified=True).exists():
        raise Refused(f"{user.username} was invited but never joined, so could not be told.")
    check_outsider(campaign, user)
    return user


def check_outsider(campaign: Campaign, user: User, besides: Seat | None = None) -> None:
    others = [faction for faction in factions_of(campaign) if faction.seat != besides]
    seated = any(user.pk in (other.seat.user_id, other.absentee_id) for other in others)
    # A moderator has either seen everything, or played another faction.
    if seated or user.pk == campaign.moderator_id:
        raise Refused(f"{user.username} knows another side's secrets in this campaign.")


def start_clean(faction: Faction) -> None:
    """The seat is being handed over, so the orders that its last player left are set aside."""
    campaign = faction.campaign
    if campaign.phase in Campaign.UNDER_WAY:
        _set_aside(campaign, faction.order_sets.filter(turn=campaign.turn))
        drop_orders(faction.seat)


def settle_in(faction: Faction) -> None:
    """Its new player can win, and has a full turn's time."""
    campaign = faction.campaign
    if campaign.phase not in Campaign.UNDER_WAY or faction.seat.user is None:
        return
    give_full_time(faction.seat)
    reinstate(campaign)
    was = campaign.deadline
    if faction.out or not clock.give_full_time(campaign, to_newcomer=True):
        return
    campaign.factions.update(pressing_on=False)
    if was and campaign.deadline and campaign.deadline - was >= WORTH_TELLING:
        tell_deadline(campaign, f"{faction.tag} has a new player, who gets a full turn's time.")


def arrive(faction: Faction) -> None:
    """It is new to the rules, or was out, and starts in free space (C44)."""
    campaign = faction.campaign
    is_new = faction.tag not in latest_step(campaign).state.factions
    faction.out, faction.first_turn = False, campaign.turn if is_new else faction.first_turn
    faction.save()
    founder = Founder(faction.tag, faction.name, faction.navy)
    play_aside(campaign, Arrival(founder, stock_for([founder]) if is_new else ()))
    announce(campaign.group, {"changed": "turn"})


def keep_clean(campaign: Campaign) -> None:
    """After a rollback, which may reopen a turn from before a newcomer came."""
    for faction in factions_of(campaign):
        if came_at := faction.handed_over_at:
            _set_aside(
                campaign, faction.order_sets.filter(turn=campaign.turn, saved_at__lt=came_at)
            )
    reinstate(campaign)


def successors(campaign: Campaign, state: State) -> list[Faction]:
    """Those that have a player again, although the rules still hold them to have resigned."""
    resigned = [tag for tag, faction in state.factions.items() if faction.resigned]
    seated = campaign.factions.filter(seat__user__isnull=False, seat__computer="")
    return list(seated.filter(tag__in=resigned))


def reinstate(campaign: Campaign) -> None:
    """C11."""
    for faction in successors(campaign, latest_step(campaign).state):
        play_aside(campaign, Succession(faction.tag))


def _set_aside(campaign: Campaign, orders: QuerySet[OrderSet]) -> None:
    """They stay in the database, as what a rollback undoes does."""
    orders.update(undone=campaign.reopenings + 1)
