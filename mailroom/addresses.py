"""A player's addresses: proving them, choosing one to write to, and marking those that bounce."""

from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.utils import timezone

from backbone.errors import Conflict, NotFound, Refused
from campaign.models import Campaign
from players import outbox
from players.models import EmailAddress, OutboxEntry, User

MOST_ADDRESSES = 5
# So that the server cannot be made to pester an address whose owner has not asked for it.
MOST_UNASKED_A_DAY = {"verification": 10, "invitation": 40}

_PROOF_LASTS = timedelta(days=7)
_SALT = "address"


def address_for(user: User) -> str:
    """Where their mail goes: the account's own address if it is sound, or else another."""
    sound = user.addresses.filter(verified=True, bounced_at=None).order_by("pk")
    found = list(sound.values_list("address", flat=True))
    return user.email.lower() if user.email.lower() in found else next(iter(found), "")


@transaction.atomic
def add_address(user: User, address: str) -> None:
    if user.addresses.count() >= MOST_ADDRESSES:
        raise Refused(f"You may have {MOST_ADDRESSES} addresses. Remove one first.")
    user.addresses.get_or_create(address=address.lower())


def remove_address(user: User, address_id: int) -> None:
    address = own_address(user, address_id)
    if address.address == user.email.lower():
        raise Refused("That is your account's own address. Change it under Details first.")
    address.delete()


def own_address(user: User, address_id: int) -> EmailAddress:
    address = user.addresses.filter(pk=address_id).first()
    if address is None:
        raise NotFound("You have no such address.")
    return address


def ask_for_proof(address: EmailAddress) -> None:
    key = unasked_key("verification", address.user)
    outbox.post(address.user, "verification", {"address": address.pk}, key=key)


def unasked_key(kind: str, sender: User) -> str:
    """An outbox key for mail to an unproved address, if its sender has not had today's share."""
    prefix = f"{kind}:{sender.pk}:{timezone.now():%Y-%m-%d}:"
    sent = OutboxEntry.objects.filter(key__startswith=prefix).count()
    if sent >= MOST_UNASKED_A_DAY[kind]:
        raise Refused(f"You have sent today's limit of {sent} such mails. Try again tomorrow.")
    return f"{prefix}{sent}"


def proof(address: EmailAddress) -> str:
    return signing.dumps([address.pk, address.address], salt=_SALT)


def address_proved_by(token: str) -> EmailAddress:
    try:
        pk, address = signing.loads(token, salt=_SALT, max_age=_PROOF_LASTS)
        return EmailAddress.objects.get(pk=pk, address=address)
    except (signing.BadSignature, EmailAddress.DoesNotExist):
        raise NotFound("This link is too old, or incomplete. Ask for another.") from None


def verify(address: EmailAddress) -> None:
    others = EmailAddress.objects.filter(address=address.address, verified=True)
    if others.exclude(pk=address.pk).exists():
        raise Conflict("That address belongs to another player.")
    address.verified, address.bounced_at = True, None
    address.save()


@transaction.atomic
def mark_bouncing(address: str) -> None:
    """Stop writing to it, and tell its player and the moderators of their campaigns."""
    sound = EmailAddress.objects.filter(address=address.lower(), verified=True, bounced_at=None)
    for found in sound.select_for_update():
        found.bounced_at = timezone.now()
        found.save()
        playing = Campaign.objects.filter(factions__seat__user=found.user).exclude(phase="ended")
        for reader in {found.user, *User.objects.filter(moderated__in=playing)}:
            shown = found.address if reader == found.user else ""
            key = f"bounce:{found.pk}:{found.bounced_at.timestamp()}:{reader.pk}"
            outbox.post(
                reader, "bounce", {"player": found.user.username, "address": shown}, key=key
            )
