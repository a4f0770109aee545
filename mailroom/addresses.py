"""A player's addresses: adding, removing and proving them."""

from contextlib import suppress
from datetime import timedelta

from django.core import signing
from django.db import IntegrityError, transaction
from django.utils import timezone

from backbone.errors import Conflict, NotFound, Refused
from campaign.models import Campaign
from mailroom import unconfirmed
from mailroom.bouncing import clear_bouncing
from mailroom.models import Letter
from mailroom.outbox_records import Verification
from players import outbox
from players.accounts import tell_of_addresses
from players.allowances import Allowance
from players.models import EmailAddress, OutboxEntry, User
from players.probation import check_removable

MAX_ADDRESSES = 5
# So that the server cannot be made to pester an address whose owner has not asked for it.
MAX_UNASKED_PER_DAY = {"verification": 10, "invitation": 40}
_PROOFS_ASKED = Allowance("proofs by address", 10, timedelta(days=1))

_PROOF_LASTS = timedelta(days=7)
_SALT = "address"


@transaction.atomic
def add_address(user: User, address: str) -> None:
    if user.addresses.count() >= MAX_ADDRESSES:
        raise Refused(f"You may have {MAX_ADDRESSES} addresses. Remove one first.")
    user.addresses.get_or_create(address=address.lower())


@transaction.atomic
def add_and_announce(user: User, address: str) -> None:
    known = user.addresses.filter(address=address.lower()).first()
    if known and not known.only_gives_orders:
        return
    if known:
        ask_for_proof(known)
    else:
        add_address(user, address)
    words = (
        f"{address} has been added to the account of {user.username}. Once it is confirmed, it can"
        " give orders and reset the password."
    )
    tell_of_addresses(user, "An address was added to your account", words)


@transaction.atomic
def remove_address(user: User, address_id: int) -> None:
    address = own_address(user, address_id)
    if address.address == user.email.lower():
        raise Refused("That is your account's own address. Change it under Details first.")
    check_removable(address)
    # Nothing written for it goes there now, even if it comes back to be sent again.
    letters = Letter.objects.filter(entry__recipient=user, address=address.address, pinned=True)
    letters.filter(state=Letter.State.QUEUED).update(state=Letter.State.KEPT)
    letters.update(html="", picture="")
    if address.verified:
        words = f"{address.address} has been taken off the account of {user.username}."
        tell_of_addresses(user, "An address was removed from your account", words)
    address.delete()


def own_address(user: User, address_id: int) -> EmailAddress:
    address = user.addresses.filter(pk=address_id).first()
    if address is None:
        raise NotFound("You have no such address.")
    return address


def ask_for_proof(address: EmailAddress) -> bool:
    """False if the address has been asked too often today, by whichever accounts."""
    key = unasked_key("verification", address.user)
    if not _PROOFS_ASKED.spend(address.address):
        return False
    outbox.post(address.user, Verification(address.pk), key=key)
    return True


def unasked_key(kind: str, sender: User) -> str:
    """An outbox key for mail to an unproved address, if its sender has not had today's share."""
    prefix = f"{kind}:{sender.pk}:{timezone.now():%Y-%m-%d}:"
    sent = OutboxEntry.objects.filter(key__startswith=prefix).count()
    if sent >= MAX_UNASKED_PER_DAY[kind]:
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


@transaction.atomic
def verify(address: EmailAddress) -> None:
    is_first = not address.user.addresses.filter(verified=True).exists()
    if not address.verified:
        address.verified, address.verified_at = True, timezone.now()
    try:
        address.save(update_fields=["verified", "verified_at"])
    except IntegrityError:
        raise Conflict("That address belongs to another player.") from None
    clear_bouncing(address)
    if is_first:
        unconfirmed.confirmed(address.user)


@transaction.atomic
def remind_to_confirm(user: User, campaign: Campaign) -> None:
    """A report has found no address. The site says so each turn, and a letter once a campaign."""
    if user.addresses.filter(verified=True).exists():
        return  # It is bouncing, which has its own letters.
    key = f"unconfirmed:{user.pk}:{campaign.pk}:"
    own = user.addresses.filter(address=user.email.lower(), verified=False).first()
    if own and not user.outbox.filter(key__startswith=key).exists():
        with suppress(Refused):  # It has had today's share.
            ask_for_proof(own)
    unconfirmed.warn(user, key=f"{key}{campaign.turn}")
