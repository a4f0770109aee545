"""Making and changing accounts."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone

from backbone.errors import Conflict, Refused
from players import outbox
from players.alerts import tell_every_address
from players.allowances import Allowance
from players.models import User

NAME_TAKEN = "That username is taken."
TAKEN_ADDRESSES = Allowance("taken addresses", 5, timedelta(hours=1))


@transaction.atomic
def create_player(
    username: str,
    email: str = "",
    password: str | None = None,
    *,
    verified: bool = False,
    time_zone: str = "UTC",
) -> User:
    """With no password, the player can come in only by a sign-in link."""
    try:
        user = User.objects.create_user(username, email, password, time_zone=time_zone)
    except IntegrityError:
        raise Conflict(NAME_TAKEN) from None
    if email:
        try:
            user.addresses.create(address=email.lower(), verified=verified)
        except IntegrityError:
            raise Conflict("That address belongs to another player.") from None
    return user


def lock_account(user: User) -> None:
    """Until the transaction ends. Letters can still be posted to it meanwhile."""
    list(User.objects.select_for_update(no_key=True).filter(pk=user.pk).values_list("pk"))


def owner_of(address: str) -> User | None:
    """The player who has confirmed it."""
    return User.objects.filter(addresses__address=address.lower(), addresses__verified=True).first()


def check_unclaimed(address: str, client: str, asker: User | None = None) -> None:
    """Refuse another player's confirmed address.

    That tells the asker who plays here. So its owner hears of it, and after a few such answers
    the asker gets the same refusal for every address.
    """
    askers = [client, f"player {asker.pk}"] if asker else [client]
    if any(TAKEN_ADDRESSES.is_spent(each) for each in askers):
        raise Refused("Too many addresses that were already in use have been tried. Wait an hour.")
    owner = owner_of(address)
    if owner is None or owner == asker:
        return
    for each in askers:
        TAKEN_ADDRESSES.spend(each)
    alert = outbox.Alert(
        subject="Someone tried to use your address",
        paragraphs=[
            f"Someone tried to give this address to another account, and was refused. It belongs"
            f" to your account, {owner.username}, which has not changed.",
            "If that was you, sign in with this address. If you have no password yet, or have"
            " forgotten it, ask for a reset.",
        ],
        link=("Reset your password", reverse("players:reset")),
        address=address.lower(),
    )
    outbox.post(owner, alert, key=f"address tried:{owner.pk}:{timezone.now():%Y-%m-%d}")
    raise Conflict(
        "That address belongs to another account. If it is yours, sign in with it, or ask for a"
        " password reset."
    )


@transaction.atomic
def update_profile(user: User, *, email: str, time_zone: str) -> None:
    """The caller has checked the password, if the address changes."""
    before = User.objects.select_for_update(no_key=True).get(pk=user.pk).email
    if email.lower() != before.lower():
        user.addresses.filter(address=before.lower(), verified=False).delete()
        tell_of_new_address(user, before, email)
    user.addresses.get_or_create(address=email.lower())
    user.email, user.time_zone = email, time_zone
    user.save(update_fields=["email", "time_zone"])


def tell_of_new_address(user: User, old: str, new: str) -> None:
    words = (
        f"The address of {user.username} has been changed from {old or 'none'} to {new or 'none'}."
        " Your mail goes to the new one once it is confirmed."
    )
    tell_of_addresses(user, "Your account's address has changed", words)


def tell_of_addresses(user: User, subject: str, words: str) -> None:
    advice = (
        "If that was not you, someone has got into your account. Reset your password, and then"
        " check your addresses under Account, Mail. If you cannot, ask your host."
    )
    link = ("Reset your password", reverse("players:reset"))
    tell_every_address(user, subject, [words, advice], link)
