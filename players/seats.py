"""Making seats, and taking them by invitation."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone

from backbone.errors import Conflict, NotFound
from backbone.links import absolute_url
from players.models import Seat, User

SEAT_TAKEN = "This seat has already been taken."

# Sent with `seat` before it is claimed, so that its game is locked first, as for any change.
seat_wanted = Signal()
# Sent with `seat`, inside the claim's transaction: a receiver that raises undoes the claim.
seat_claimed = Signal()


def make_seat(
    *, group: str, title: str, url: str, user: User | None = None, computer: str = ""
) -> Seat:
    """A seat for `user`, for the computer at the level given, or else open to an invitation."""
    with _one_seat_each():
        return Seat.objects.create(
            group=group,
            title=title,
            url=url,
            user=user,
            computer=computer,
            claimed_at=timezone.now() if user else None,
        )


def invitation_link(seat: Seat) -> str:
    return absolute_url(reverse("players:join", args=[seat.token]))


def invited_seat(token: str) -> Seat:
    seat = Seat.objects.filter(token=token).first()
    if seat is None:
        raise NotFound("This invitation is not known here. Check that you have the whole link.")
    return seat


@transaction.atomic
def claim_seat(token: str, user: User) -> Seat:
    """Give the seat to the first who asks. Its holder may ask again, and nothing changes."""
    seat_wanted.send(Seat, seat=invited_seat(token))
    unclaimed = Seat.objects.filter(token=token, user=None, claimed_at=None, computer="")
    with _one_seat_each():
        won = unclaimed.update(user=user, claimed_at=timezone.now())
    seat = invited_seat(token)
    if seat.user_id != user.pk:
        raise Conflict(SEAT_TAKEN)
    if won:
        seat_claimed.send(Seat, seat=seat)
    return seat


@contextmanager
def _one_seat_each() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise Conflict("You already have a seat in this game.") from None
