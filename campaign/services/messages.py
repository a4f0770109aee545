"""Messages between factions, to everyone, and to or from the moderator."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from msgspec import Struct

from backbone.errors import Conflict, Refused
from backbone.live import announce
from campaign.models import Campaign, Faction, Message
from campaign.services.access import campaign_for, factions_of
from campaign.services.outbox_records import MessageSent
from players import outbox
from players.models import User
from rulebook.orders.lines import tidy
from rulebook.orders.names import Refusal, find_name

EVERYONE, MODERATOR = "ALL", "MODERATOR"
MAX_CHARACTERS = 2000
MAX_PER_TURN = 100


class Dispatch(Struct):
    id: int  # counts only the messages that the caller can read
    turn: int
    sender: str  # a faction's tag, or MODERATOR
    to: str  # a faction's tag, ALL or MODERATOR
    text: str
    sent_at: datetime


def messages_for(user: User, slug: str) -> list[Dispatch]:
    """The oldest first. A moderator reads only what is public or addressed to them."""
    campaign = campaign_for(user, slug)
    names = _names_of(user, campaign, factions_of(campaign))
    readable = campaign.messages.filter(Q(sender__in=names) | Q(to__in=[*names, EVERYONE]))
    return [
        Dispatch(number, message.turn, message.sender, message.to, message.text, message.sent_at)
        for number, message in enumerate(readable, 1)
    ]


def unread_count(user: User, slug: str) -> int:
    own = _own_faction(user, slug).select_related("campaign").first()
    return _received(own, user).count() - own.messages_read if own else 0


def mark_read(user: User, slug: str) -> None:
    for own in _own_faction(user, slug).select_related("campaign"):
        _own_faction(user, slug).update(messages_read=_received(own, user).count())


def _own_faction(user: User, slug: str) -> QuerySet[Faction]:
    return Faction.objects.filter(campaign__slug=slug, seat__user=user)


def _received(own: Faction, user: User) -> QuerySet[Message]:
    names = _names_of(user, own.campaign, [own])
    return own.campaign.messages.filter(to__in=[*names, EVERYONE]).exclude(sender__in=names)


@transaction.atomic
def send_message(user: User, slug: str, to: str, text: str) -> None:
    """As the caller's faction, or else as the moderator."""
    campaign = campaign_for(user, slug, lock=True)
    if campaign.phase == Campaign.Phase.LOBBY:
        raise Conflict("The campaign has not started yet.")
    sender = next(iter(_names_of(user, campaign, factions_of(campaign))), None)
    if sender is None:
        raise Conflict("Your stand-in speaks for your faction until you are back.")
    try:
        deliver(campaign, sender, to.strip().upper(), text)
    except Refusal as refusal:
        raise Refused(f"Not sent: {refusal}") from None


def check_message(campaign: Campaign, sender: str, to: str, text: str) -> None:
    tags = campaign.factions.values_list("tag", flat=True)
    find_name(to, [*tags, EVERYONE, MODERATOR], "faction")
    if to == sender:
        raise Refusal(f"{to} is you")
    if not 1 <= len(text) <= MAX_CHARACTERS:
        raise Refusal(f"a message has 1 to {MAX_CHARACTERS:,} characters, not {len(text):,}")
    if campaign.messages.filter(sender=sender, turn=campaign.turn).count() >= MAX_PER_TURN:
        raise Refusal(f"you have sent this turn's limit of {MAX_PER_TURN} messages")


def deliver(campaign: Campaign, sender: str, to: str, text: str) -> None:
    """The caller holds the campaign's lock. Raises `Refusal`."""
    text = "\n".join(map(tidy, text.splitlines())).strip()
    check_message(campaign, sender, to, text)
    message = campaign.messages.create(turn=campaign.turn, sender=sender, to=to, text=text)
    factions = factions_of(campaign)
    people = {campaign.moderator, *(faction.seat.user for faction in factions)}
    for person in filter(None, people):
        names = _names_of(person, campaign, factions)
        if sender not in names and to in (*names, EVERYONE):
            key = f"message:{message.pk}:{person.pk}"
            outbox.post(person, MessageSent(message.pk), key=key)
            announce(campaign.group_of(person.pk), {"changed": "messages"})


def _names_of(user: User, campaign: Campaign, factions: list[Faction]) -> list[str]:
    tags: list[str] = [faction.tag for faction in factions if faction.seat.user_id == user.pk]
    return [*tags, MODERATOR] if campaign.moderator_id == user.pk else tags
