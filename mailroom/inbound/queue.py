"""The order in which stored mail is handled."""

from collections import deque
from collections.abc import Iterator
from datetime import datetime

from django.db.models import BinaryField
from django.db.models.functions import Substr

from mailroom.models import IncomingMail, Question
from mailroom.reading import headers
from mailroom.reading.mime import MAX_HEAD, headers_of
from players.models import ReplyToken
from players.replies import find_token


def in_turn() -> Iterator[int]:
    """The ids of waiting mail, with any that comes meanwhile.

    Players take turns, so that one's flood delays no other's orders. A player's own earlier mail
    goes first, or a READY could overtake the orders that came just before it.
    """
    waiting = IncomingMail.objects.filter(fate=IncomingMail.Fate.WAITING).order_by("pk")
    queues: dict[int | None, deque[int]] = {}  # in the order of their writers' turns
    newest, writer = 0, None
    while True:
        for mail_id in list(waiting.filter(pk__gt=newest).values_list("pk", flat=True)):
            token = _token_of(mail_id)  # and not its address, which anyone can forge
            queues.setdefault(token.user_id if token else None, deque()).append(mail_id)
            newest = mail_id
        if rest := queues.pop(writer, None):
            queues[writer] = rest
        if not queues:
            return
        writer = next(iter(queues))
        yield queues[writer].popleft()


def has_mail_for(game: str, received_by: datetime) -> bool:
    """Whether any is waiting. Only that holds the game up, and not a flood that is for another."""
    waiting = IncomingMail.objects.filter(
        fate=IncomingMail.Fate.WAITING, received_at__lte=received_by
    )
    return game in map(_game_of, list(waiting.values_list("pk", flat=True)))


def _game_of(mail_id: int) -> str | None:
    token = _token_of(mail_id)
    if token and token.kind == "question":
        asked = Question.objects.filter(pk=token.number)
        return asked.values_list("incoming__game", flat=True).first()
    return token.game if token else None


def _token_of(mail_id: int) -> ReplyToken | None:
    start = Substr("raw", 1, MAX_HEAD, output_field=BinaryField())
    found = IncomingMail.objects.filter(pk=mail_id).values_list("recipients", start).first()
    recipients, head = found or ("", b"")
    try:
        places = headers.token_places(headers_of(bytes(head or b"")))
    except Exception:
        return None  # Handling it meets the same fault and records it, and the queue goes on.
    return find_token(recipients, *places)
