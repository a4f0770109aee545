"""Inviting someone to a campaign by mail, whether or not they have an account."""

import re
import secrets

from django.db import transaction

from backbone.errors import Conflict, Refused
from campaign.models import Campaign, Faction
from campaign.services import lobby
from campaign.services.access import factions_of, moderated_by
from mailroom.addresses import unasked_key, verify
from mailroom.outbox_records import Invitation
from mailroom.preferences import level_for
from players import outbox
from players.accounts import create_player
from players.models import EmailAddress, OutboxEntry, User, name_key
from players.seats import claim_seat
from rulebook.orders.immediate import Join
from rulebook.strategy.founding import Founder


@transaction.atomic
def invite(moderator: User, slug: str, address: str) -> Faction:
    """Offer a seat that nobody has been invited to, or else a new one."""
    campaign, address = moderated_by(moderator, slug), address.lower()
    if campaign.phase != Campaign.Phase.LOBBY:
        raise Conflict("The campaign has already started.")
    guest = _guest(address)
    if level_for(guest, None) == "none" and not guest.has_usable_password():
        raise Refused("That address has asked to get no invitations.")
    sent = OutboxEntry.objects.filter(key__startswith=f"invitation:{moderator.pk}:")
    offered = {each.faction: each.address for each in outbox.records(sent, Invitation)}
    free = [
        f for f in factions_of(campaign) if f.seat.is_open and offered.get(f.pk, address) == address
    ]
    free.sort(key=lambda faction: faction.pk not in offered)
    faction = free[0] if free else lobby.add_seat(moderator, slug)
    record = Invitation(faction.pk, address)
    outbox.post(guest, record, key=unasked_key("invitation", moderator))
    return faction


def accept(guest: User, address: str, faction_id: int, order: Join) -> Faction:
    """Within a transaction. The invitation's token went only to this address, and so proves it."""
    faction = Faction.objects.select_related("seat", "campaign").filter(pk=faction_id).first()
    if faction is None:
        raise Conflict("That seat has been withdrawn.")
    for invited in guest.addresses.filter(address=address):
        verify(invited)
    claim_seat(faction.seat.token, guest)
    navy = (order.navy or faction.navy).lower()
    wanted = Founder(order.tag or faction.tag, order.name or faction.name, navy)
    if order != Join():
        lobby.change_faction(guest, faction.campaign.slug, faction.tag, wanted)
    faction.refresh_from_db()
    return faction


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
