"""Asking for a link that resets a password. The asker never learns whether one was sent."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import Count
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from backbone.errors import TooMany
from backbone.links import absolute_url
from players import outbox
from players.accounts import owner_of
from players.allowances import Allowance
from players.models import EmailAddress, User

BY_CLIENT = Allowance("resets by client", 20, timedelta(hours=1))
BY_ADDRESS = [
    Allowance("resets by address, hourly", 3, timedelta(hours=1)),
    Allowance("resets by address, daily", 10, timedelta(days=1)),
]
SUBJECT = "Reset your Admiralty password"


@transaction.atomic
def ask_for_reset(address: str, client: str) -> None:
    if not BY_CLIENT.spend(client):
        message = "Too many resets have been asked for from your network. Try again in an hour."
        raise TooMany(message, int(BY_CLIENT.span.total_seconds()))
    address = address.lower()
    owner = owner_of(address)
    user = owner or _claimant(address)
    if user is None or not user.is_active:
        return
    # Counted apart, so that letters asking for proof cannot use up the reset that they lead to.
    counted = address if owner else f"unconfirmed {address}"
    if not all(allowance.spend(counted) for allowance in BY_ADDRESS):
        return
    if settings.MAIL_IS_SET_UP:
        # One typed into /admin/ under 0.1.0 has no row. `create` would ask for its proof as well.
        row = EmailAddress(user=user, address=address)
        EmailAddress.objects.bulk_create([row], ignore_conflicts=True)
        key = f"reset:{user.pk}:{secrets.token_hex(8)}"
        outbox.post(user, ResetAsked(address), key=key)
    else:
        # Django's backend prints it, for the host to pass on.
        send_mail(SUBJECT, f"{reset_words(user)}\n\n{reset_link(user, address)}\n", None, [address])


class ResetAsked(outbox.Record, frozen=True):
    kind = "reset"
    address: str


def reset_words(user: User) -> str:
    return (
        f"Someone asked to reset the password of {user.username} on Admiralty. To choose a new"
        " one, open this link within three days. If it was not you, do nothing: your password"
        " stays as it is."
    )


def reset_link(user: User, address: str) -> str:
    parts = [urlsafe_base64_encode(b"%d" % user.pk), _tokens_for(address).make_token(user)]
    return absolute_url(reverse("players:reset-link", args=parts))


def address_behind(user: User, token: str | None) -> str:
    """Where the link was sent, if it is still good and that address still the player's."""
    addresses = list(user.addresses.filter(verified=True).values_list("address", flat=True))
    if not settings.MAIL_IS_SET_UP:
        addresses.append(user.email.lower())
    return next((each for each in addresses if _tokens_for(each).check_token(user, token)), "")


def _tokens_for(address: str) -> PasswordResetTokenGenerator:
    tokens = PasswordResetTokenGenerator()
    tokens.key_salt += address
    return tokens


def _claimant(address: str) -> User | None:
    """One account that gave this address and has confirmed none: one in play, or the oldest."""
    claimants = User.objects.filter(email__iexact=address, is_active=True)
    if settings.MAIL_IS_SET_UP:
        claimants = claimants.exclude(addresses__verified=True)
    return claimants.annotate(games=Count("seats")).order_by("-games", "pk").first()
