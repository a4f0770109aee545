"""What only a moderator who does not play may do: change the game, and speak for a player."""

from django.db import transaction
from django.utils import timezone
from msgspec import UnsetType
from msgspec.structs import replace

from backbone.errors import Conflict, NotFound, Refused
from campaign.models import Campaign, CampaignBattle
from campaign.moderation.access import require_moderator
from campaign.services import ending, orders
from campaign.services.access import faction_tagged, factions_of
from campaign.services.log import note
from campaign.services.notices import everyone, tell
from campaign.services.records import latest_step, play_aside, play_now, save_change
from players import notices
from players.models import User
from players.notices import Notice
from rulebook.orders.immediate import Ready
from rulebook.orders.names import Refusal
from rulebook.strategy.chart import Body
from rulebook.strategy.hexes import Hex
from rulebook.strategy.rulings import Commission, Grant, Removal, Ruling, SystemChange
from rulebook.strategy.turn import EndAgreed, Extension
from rulebook.terms import Tag
from tactical.models import Battle
from tactical.services.access import sides_of
from tactical.services.rulings import hand_to_computer

_MAX_ORDERS_TOLD = 50

# All that the other players are told.
_PUBLICLY = {
    Grant: "adjusted the treasury of {}",
    Commission: "adjusted the ships of {}",
    Removal: "adjusted the ships of {}",
    SystemChange: "adjusted a system",
}


@transaction.atomic
def adjust(moderator: User, slug: str, ruling: Ruling) -> None:
    campaign = require_moderator(moderator, slug, sighted=True)
    if isinstance(ruling, Removal) and not ruling.ships:
        raise Refused("Nothing was changed: name the ships to remove")
    if ruling.faction:
        # In capitals, or the faction would not be told the particulars.
        ruling = replace(ruling, faction=Tag(ruling.faction.strip().upper()))
    try:
        play_aside(campaign, ruling)
    except Refusal as refusal:
        raise Refused(f"Nothing was changed: {refusal}") from None
    public = _PUBLICLY[type(ruling)].format(ruling.faction)
    note(campaign, moderator, public, str(ruling), ruling.faction or "")
    save_change(campaign, factions_of(campaign))


@transaction.atomic
def change_system(
    moderator: User,
    slug: str,
    hex: Hex,
    bodies: tuple[Body, ...],
    yard: bool | None,
    owner: Tag | UnsetType | None,
) -> None:
    """The ruling sets a whole system, so what is not given is taken as it is, under the lock."""
    system = latest_step(require_moderator(moderator, slug, sighted=True)).state.systems.get(hex)
    if system is None:
        raise Refused(f"Nothing was changed: there is no system at {hex[:10]}")
    change = SystemChange(
        hex=hex,
        bodies=bodies or system.bodies,
        yard=system.yard if yard is None else yard,
        faction=system.owner if isinstance(owner, UnsetType) else owner,
    )
    adjust(moderator, slug, change)


@transaction.atomic
def enter_orders(
    moderator: User, slug: str, tag: Tag, turn: int, text: str, ready: bool
) -> orders.OrdersAnswer:
    campaign = require_moderator(moderator, slug, sighted=True)
    faction = faction_tagged(campaign, tag)
    commands = orders.submission_of(faction, text).sent_commands
    if any(not isinstance(line.order, Ready) for line in commands):
        raise Refused("You can enter a player's orders, but not their messages, votes or truces.")
    note(campaign, moderator, f"entered orders for {faction.tag}")
    answer = orders.submit_for(faction, turn, text, ready)
    standing = "You are ready." if answer.ready else "You are not ready yet."
    notice = Notice(
        topic="ruling",
        headline=f"The moderator has entered your orders for turn {turn}.",
        lines=(f"{standing} The orders are:", *answer.understood[:_MAX_ORDERS_TOLD]),
        about="orders entered",
    )
    tell(campaign, notice, [faction.seat.user])
    return answer


@transaction.atomic
def finish_battle(moderator: User, slug: str, battle: str) -> None:
    campaign = require_moderator(moderator, slug, sighted=True)
    give_to_computer(campaign, unfinished_battle(campaign, battle).battle)
    note(campaign, moderator, "had the computer finish a battle")


@transaction.atomic
def end_campaign(moderator: User, slug: str) -> None:
    campaign = require_moderator(moderator, slug, sighted=True)
    if campaign.phase != Campaign.Phase.ORDERS:
        raise Conflict("A campaign can be ended only while orders are open.")
    note(campaign, moderator, "ended the campaign")
    play_now(campaign, EndAgreed())


@transaction.atomic
def extend_draw(moderator: User, slug: str, turns: int) -> None:
    """C11."""
    campaign = require_moderator(moderator, slug)
    result = latest_step(campaign).state.result
    if result is None or not result.may_be_extended:
        raise Conflict("Only a campaign that has ended in a draw can be extended.")
    if campaign.is_closed:
        raise Conflict("The campaign is closed, and its players may have seen its dice.")
    if not 1 <= turns <= 500 - campaign.turn:
        raise Refused(f"It can be extended by 1 to {500 - campaign.turn} turns.")
    note(campaign, moderator, f"extended the drawn campaign by {turns} turns")
    campaign.reopenings += 1
    headline = f"The moderator has extended the drawn campaign by {turns} turns."
    notice = Notice(topic="end", headline=headline, public=True)
    tell(campaign, notice, everyone(campaign, but=moderator))
    play_now(campaign, Extension(turns))


@transaction.atomic
def close_draw(moderator: User, slug: str) -> None:
    """Let a draw stand, so that the players can have the review and the export."""
    campaign = require_moderator(moderator, slug)
    if campaign.closes_at is None or campaign.is_closed:
        raise Conflict("Only a campaign that has just ended in a draw needs closing.")
    note(campaign, moderator, "closed the drawn campaign")
    campaign.closes_at = timezone.now()
    save_change(campaign, factions_of(campaign))
    ending.tell_that_the_draw_stands(campaign, but=moderator)


def give_to_computer(campaign: Campaign, battle: Battle, *reasons: str) -> None:
    hand_to_computer(battle.pk)
    notice = Notice(
        topic="battle",
        headline=f"The moderator has had the computer finish the {battle.title}.",
        lines=reasons,
        path=battle.get_absolute_url(),
    )
    for side in sides_of(battle):
        tell(campaign, notice, [side.seat.user] if not side.seat.is_computer else [])
        if side.proxy:
            notices.tell(side.proxy, notice)  # who is not told which campaign it is


def unfinished_battle(campaign: Campaign, battle: str) -> CampaignBattle:
    link = campaign.battles.filter(battle__slug=battle, battle__outcome__isnull=True).first()
    if link is None:
        raise NotFound("This campaign has no such battle open.")
    return link
