"""Messages between two factions or several, to everyone, and to or from the moderator.

Each one is a notice to those who receive it, and is unread for as long as that is unseen.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from msgspec import Struct

from backbone.errors import Conflict, Refused
from backbone.live import announce
from campaign.models import Campaign, Faction, Message
from campaign.services.access import campaign_for, factions_of
from campaign.services.notices import of_campaign
from campaign.services.outbox_records import MessageSent
from players import notices
from players.models import OutboxEntry, User
from players.notices import Notice
from rulebook.orders.lines import tidy_paragraphs
from rulebook.orders.names import Refusal, find_name
from rulebook.strategy.wording import listed
from rulebook.terms import Tag

EVERYONE, MODERATOR = "ALL", "MODERATOR"
MAX_CHARACTERS = 2000
MAX_PER_TURN = 100
MAX_ADDRESSEES = 7  # in a conversation of several, besides the sender
# A moderator who plays has two conversations with each rival, and this marks the official one.
AS_MODERATOR = f"{MODERATOR}-"
_KEY = "message:"


class Dispatch(Struct):
    id: int  # counts only the messages that the caller can read
    turn: int
    sender: str  # a faction's tag, or MODERATOR
    to: str  # a faction's tag, several joined by +, ALL or MODERATOR
    text: str
    sent_at: datetime
    conversation: str  # to reply, send a message to this
    yours: bool
    unread: bool
    moderator_plays: Tag | None  # for one to or from a moderator who has a faction


def messages_for(user: User, slug: str) -> list[Dispatch]:
    """The oldest first. A moderator reads only what is public or addressed to them."""
    return [dispatch for _, dispatch in _dispatches(user, campaign_for(user, slug))]


def unread_count(user: User, slug: str) -> int:
    return notices.notices_of(user, slug, unseen=True).filter(key__startswith=_KEY).count()


def mark_read(user: User, slug: str, conversation: str = "", up_to: int | None = None) -> None:
    """In one conversation or all. `up_to` is an id, so that a later message stays unread."""
    keys = [
        _key(message, user)
        for message, dispatch in _dispatches(user, campaign_for(user, slug))
        if dispatch.unread and conversation in ("", dispatch.conversation)
        if up_to is None or dispatch.id <= up_to
    ]
    notices.mark_seen(user, keys)


@transaction.atomic
def send_message(user: User, slug: str, to: str, text: str) -> None:
    """To a conversation: as the caller's faction, or else as the moderator."""
    campaign, to = campaign_for(user, slug, lock=True), to.replace(" ", "").strip().upper()
    if campaign.phase == Campaign.Phase.LOBBY:
        raise Conflict("The campaign has not started yet.")
    names = _names_of(user, campaign, factions_of(campaign))
    if not names:
        raise Conflict("Your stand-in speaks for your faction until you are back.")
    sender = names[0]
    if MODERATOR in names and to.startswith(AS_MODERATOR):
        sender, to = MODERATOR, to.removeprefix(AS_MODERATOR)
    try:
        deliver(campaign, sender, to, text)
    except Refusal as refusal:
        raise Refused(f"Not sent: {refusal}") from None


@transaction.atomic
def reply(user: User, received: Message, text: str) -> None:
    send_message(user, received.campaign.slug, reply_to(user, received), text)
    notices.mark_seen(user, [_key(received, user)])


def reply_to(user: User, received: Message) -> str:
    """All who are in a conversation of several. Otherwise its sender alone, under the name that it
    was addressed to."""
    campaign = received.campaign
    if "+" in received.to:
        return _conversation(received, _names_of(user, campaign, factions_of(campaign)))
    return _private_conversation(campaign, me=received.to, other=received.sender)


def check_message(campaign: Campaign, sender: str, to: str, text: str) -> None:
    tags, parties = list(campaign.factions.values_list("tag", flat=True)), to.split("+")
    for party in parties:
        find_name(party, [*tags, EVERYONE, MODERATOR], "faction")
    if len(parties) > 1 and not {sender, *parties} <= set(tags):
        raise Refusal("a conversation of several is among factions alone")
    if len(parties) > MAX_ADDRESSEES:
        raise Refusal(f"a message may name {MAX_ADDRESSEES} factions, or else go to ALL")
    if to == sender:
        raise Refusal(f"{to} is you")
    if to == MODERATOR and campaign.moderator_id is None:
        raise Refusal("this campaign has no moderator")
    if not 1 <= len(text) <= MAX_CHARACTERS:
        raise Refusal(f"a message has 1 to {MAX_CHARACTERS:,} characters, not {len(text):,}")
    if campaign.messages.filter(sender=sender, turn=campaign.turn).count() >= MAX_PER_TURN:
        raise Refusal(f"you have sent this turn's limit of {MAX_PER_TURN} messages")


def deliver(campaign: Campaign, sender: str, to: str, text: str) -> None:
    """The caller holds the campaign's lock. Raises `Refusal`."""
    text = tidy_paragraphs(text)
    check_message(campaign, sender, to, text)
    parties = sorted(set(to.split("+")) - {sender}) or [sender]
    to = "+".join(parties)
    message = campaign.messages.create(turn=campaign.turn, sender=sender, to=to, text=text)
    factions = factions_of(campaign)
    entries = []
    for person in filter(None, {campaign.moderator, *(f.seat.user for f in factions)}):
        names = _names_of(person, campaign, factions)
        if sender not in names and {*parties} & {*names, EVERYONE}:
            entries.append(_entry(message, person, names))
        if {sender, *parties} & {*names, EVERYONE}:
            announce(campaign.group_of(person.pk), {"changed": "messages"})
    notices.post(entries)


def catch_up(campaign: Campaign, user: User) -> None:
    """For someone who has just taken a seat, or come back to one.

    Of what they have not had, they get this turn's messages, and each conversation's last.
    """
    names = _names_of(user, campaign, factions_of(campaign))
    had = set(user.outbox.filter(key__startswith=_KEY).values_list("key", flat=True))
    missed = [
        (message, dispatch.conversation)
        for message, dispatch in _dispatches(user, campaign)
        if not dispatch.yours and _key(message, user) not in had
    ]
    last = {conversation: message for message, conversation in missed}
    notices.post(
        _entry(message, user, names)
        for message, conversation in missed
        if message.turn == campaign.turn or message is last[conversation]
    )


def named(campaign: Campaign, party: str) -> str:
    """A sender or an addressee in words. Players must know if the moderator is their rival too."""
    if party != MODERATOR:
        return "everyone" if party == EVERYONE else listed(party.split("+"))
    tag = _moderator_s_tag(campaign)
    return f"the moderator ({campaign.moderator}, who plays {tag})" if tag else "the moderator"


def conversation_path(slug: str, conversation: str) -> str:
    return reverse("campaign:diplomacy", args=[slug], query={"with": conversation})


def _dispatches(user: User, campaign: Campaign) -> Iterable[tuple[Message, Dispatch]]:
    names, plays = _names_of(user, campaign, factions_of(campaign)), _moderator_s_tag(campaign)
    unread = set(notices.notices_of(user, campaign.slug, unseen=True).values_list("key", flat=True))
    likely = Q(sender__in=names) | Q(to__in=[*names, EVERYONE]) | Q(to__contains="+")
    readable = (m for m in campaign.messages.filter(likely) if _parties(m) & {*names, EVERYONE})
    for number, message in enumerate(readable, 1):
        dispatch = Dispatch(
            id=number,
            turn=message.turn,
            sender=message.sender,
            to=message.to,
            text=message.text,
            sent_at=message.sent_at,
            conversation=_conversation(message, names),
            yours=message.sender in names,
            unread=_key(message, user) in unread,
            moderator_plays=plays if MODERATOR in (message.sender, message.to) else None,
        )
        yield message, dispatch


def _parties(message: Message) -> set[str]:
    return {message.sender, *message.to.split("+")}


def _conversation(message: Message, names: list[str]) -> str:
    if "+" in message.to:
        return "+".join(sorted(_parties(message) - set(names)))
    if message.to == EVERYONE:
        return EVERYONE
    if message.sender in names:
        return _private_conversation(message.campaign, me=message.sender, other=message.to)
    return _private_conversation(message.campaign, me=message.to, other=message.sender)


def _private_conversation(campaign: Campaign, me: str, other: str) -> str:
    return AS_MODERATOR + other if me == MODERATOR and campaign.blind else other


def _entry(message: Message, reader: User, names: list[str]) -> OutboxEntry:
    campaign = message.campaign
    audience = {EVERYONE: " to everyone", MODERATOR: " to you as moderator"}.get(message.to, "")
    audience = f" to {named(campaign, message.to)}" if "+" in message.to else audience
    notice = Notice(
        topic="message",
        headline=f"A message from {named(campaign, message.sender)}{audience}.",
        path=conversation_path(campaign.slug, _conversation(message, names)),
    )
    letter, key = MessageSent(message.pk), _key(message, reader)
    return notices.entry(reader, of_campaign(campaign, notice), letter=letter, key=key)


def _key(message: Message, reader: User) -> str:
    return f"{_KEY}{message.pk}:{reader.pk}"


def _moderator_s_tag(campaign: Campaign) -> Tag | None:
    if not campaign.blind or campaign.moderator_id is None:
        return None
    own = Q(seat__user=campaign.moderator_id) | Q(absentee=campaign.moderator_id)
    return campaign.factions.filter(own).values_list("tag", flat=True).first()


def _names_of(user: User, campaign: Campaign, factions: list[Faction]) -> list[str]:
    tags: list[str] = [faction.tag for faction in factions if faction.seat.user_id == user.pk]
    return [*tags, MODERATOR] if campaign.moderator_id == user.pk else tags
