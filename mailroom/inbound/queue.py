"""The order in which stored mail is handled."""

from collections import deque
from collections.abc import Collection, Iterator
from datetime import datetime

from django.db.models import QuerySet

from mailroom.models import IncomingMail


def waiting() -> QuerySet[IncomingMail]:
    return IncomingMail.objects.filter(fate=IncomingMail.Fate.WAITING)


def in_turn(put_off: Collection[int] = ()) -> Iterator[int]:
    """The ids of waiting mail, with any that comes meanwhile.

    Players take turns, so that one's flood delays no other's orders. A player's own earlier mail
    goes first, or a READY could overtake the orders that came just before it. So once the caller
    adds an id to `put_off`, the rest of that player's mail is left waiting too.
    """
    queues: dict[int | None, deque[int]] = {}  # in the order of their writers' turns
    newest, writer, stopped = 0, None, set[int | None]()
    while True:
        arrived = waiting().filter(pk__gt=newest).order_by("pk")
        for mail_id, player_id in list(arrived.values_list("pk", "player")):
            queues.setdefault(player_id, deque()).append(mail_id)
            newest = mail_id
        if rest := queues.pop(writer, None):
            queues[writer] = rest
        queues = {each: queue for each, queue in queues.items() if each not in stopped}
        if not queues:
            return
        writer = next(iter(queues))
        yield (mail_id := queues[writer].popleft())
        if mail_id in put_off:
            stopped.add(writer)


def has_mail_for(game: str, received_by: datetime) -> bool:
    """Only its own mail holds a game up, and not a flood that is for another."""
    return waiting().filter(game=game, received_at__lte=received_by).exists()
