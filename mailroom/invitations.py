"""Inviting someone to a campaign by mail, whether or not they have an account."""

import re
import secrets

from django.conf import settings
from django.db import transaction

from backbone.errors import Conflict, Refused
from campaign.models import Campaign, Faction
from campaign.moderation.seats import replace_player
from campaign.services import lobby
from campaign.services.access import faction_tagged, factions_of, moderated_by
from mailroom.addresses import unasked_key, verify
from mailroom.outbox_records import Invitation
from mailroom.preferences import level_for
from players import outbox
from players.accounts import create_player
from players.models import EmailAddress, OutboxEntry, User, name_key
from players.seats import claim_seat
from rulebook.orders.immediate import Join
from rulebook.strategy.founding import Founder
from rulebook.terms import Tag


@transaction.atomic
def invite(moderator: User, slug: str, address: str, tag: Tag | None = None) -> Faction:
    """Before the start, to a seat that nobody has been invited to, or else to a new one.

    Afterwards, to the faction named, whose player it replaces, or else to the one open seat.
    """
    campaign, address = moderated_by(moderator, slug), address.lower()
    if campaign.phase != Campaign.Phase.LOBBY:
        return replace_player(moderator, slug, tag or _open_seat(campaign), address=address)
    faction = faction_tagged(campaign, tag) if tag else _free_seat(moderator, campaign, address)
    if not faction.seat.is_open:
        raise Conflict(f"The seat of {faction.tag} is taken.")
    _send(moderator, faction, address)
    return faction


def invite_newcomer(moderator: User, faction: Faction, address: str) -> None:
    """To a seat that has just been opened in a campaign under way."""
    if not settings.MAIL_IS_SET_UP:
        raise Refused("This server sends no mail, so it cannot invite anyone by their address.")
    _send(moderator, faction, address.lower())


def accept(guest: User, address: str, faction_id: int, order: Join) -> Faction:
    """Within a transaction. The invitation's token went only to this address, and so proves it."""
    faction = Faction.objects.select_related("seat", "campaign").filter(pk=faction_id).first()
    if faction is None:
        raise Conflict("That seat has been withdrawn.")
    for invited in guest.addresses.filter(address=address):
        verify(invited)
    claim_seat(faction.seat.token, guest)
    wanted = Founder(
        order.tag or faction.tag, order.name or faction.name, order.navy or faction.navy
    )
    if order != Join() and faction.campaign.phase == Campaign.Phase.LOBBY:
        lobby.change_faction(guest, faction.campaign.slug, faction.tag, wanted)
    faction.refresh_from_db()
    return faction


def _open_seat(campaign: Campaign) -> Tag:
    tags = [faction.tag for faction in factions_of(campaign) if faction.seat.is_open]
    if len(tags) != 1:
        raise Conflict("The campaign has already started, so name the faction that is offered.")
    return tags[0]


def _free_seat(moderator: User, campaign: Campaign, address: str) -> Faction:
    sent = OutboxEntry.objects.filter(key__startswith=f"invitation:{moderator.pk}:")
    offered = {each.faction: each.address for each in outbox.records(sent, Invitation)}
    free = [
        f for f in factions_of(campaign) if f.seat.is_open and offered.get(f.pk, address) == address
    ]
    free.sort(key=lambda faction: faction.pk not in offered)
    return free[0] if free else lobby.add_seat(moderator, campaign.slug)


def _send(moderator: User, faction: Faction, address: str) -> None:
    guest = _guest(address)
    if level_for(guest, None) == "none" and not guest.has_usable_password():
        raise Refused("That address has asked to get no invitations.")
    record = Invitation(faction.pk, address, faction.seat.token)
    outbox.post(guest, record, key=unasked_key("invitation", moderator))


def _guest(address: str) -> User:
    """The player who has proved the address, or else an account that exists only by mail."""
    for known in EmailAddress.objects.filter(address=address).order_by("-verified"):
        is_a_guest_s_own = known.user.email == address and not known.user.has_usable_password()
        if known.verified or is_a_guest_s_own:
            return known.user
    name = re.sub(r"[^\w.-]", "", address.split("@")[0])[:24] or "guest"
    if User.objects.filter(username_key=name_key(name)).exists():
        name += f"-{secrets.token_hex(2)}"
    return create_player(name, address)
