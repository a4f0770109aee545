from django.dispatch import receiver

from players.models import Seat
from players.seats import seat_claimed
from tactical import tasks  # noqa: F401  Services queue its tasks by name.
from tactical.models import Battle, Side
from tactical.services.skirmishes import seat_taken


@receiver(seat_claimed)
def welcome_the_friend(seat: Seat, **_: object) -> None:
    for side in Side.objects.filter(seat=seat, battle__phase=Battle.Phase.GATHERING):
        seat_taken(side)
