"""Making and changing accounts."""

from django.db import IntegrityError, transaction

from backbone.errors import Conflict
from players.models import User

NAME_TAKEN = "That username is taken."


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


@transaction.atomic
def update_profile(user: User, *, email: str, time_zone: str) -> None:
    if email.lower() != user.email.lower():
        user.addresses.filter(address=user.email.lower(), verified=False).delete()
    user.addresses.get_or_create(address=email.lower())
    user.email, user.time_zone = email, time_zone
    user.save(update_fields=["email", "time_zone"])
