"""One notice, every door.

A notice is an outbox entry, stored in the transaction that made it true. The flag on a page, the
home card, the inbox and its count, the letter, the webhook and the API are all drawn from it.
"""

from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Literal
from uuid import uuid4

from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac
from msgspec import Struct, json

from backbone.live import announce
from players import outbox
from players.models import OutboxEntry, User

Topic = Literal[
    "paused",
    "resumed",
    "deadline",
    "waiting",
    "rollback",
    "ruling",
    "truce",
    "vote",
    "seat",
    "lobby",
    "message",
    "design",
    "dispute",
    "battle",
    "address",
    "end",
    "server",
]


class Notice(outbox.Record, frozen=True, kw_only=True):
    """Its words are fixed as it is posted, and are for one reader."""

    kind = "notice"
    topic: Topic
    headline: str  # one sentence
    lines: tuple[str, ...] = ()  # paragraphs
    answers: dict[str, str] = {}  # the commands that answer it, by the labels of their buttons
    path: str = ""  # the page to go to
    game: str = ""  # a campaign's slug
    game_name: str = ""
    # A later notice about the same matter, in the same game, takes this one's flag down.
    about: str = ""
    # site: never mailed. notice: to those who want everything. report: to "reports only" too.
    weight: Literal["site", "notice", "report"] = "notice"
    public: bool = False  # everyone in the game may know it, so a shared channel may too


class Told(Struct):
    id: str  # not the row's key, whose gaps would count what others are told
    at: datetime
    seen: bool
    notice: Notice


def entry(
    reader: User, notice: Notice, *, letter: outbox.Record | None = None, key: str = ""
) -> OutboxEntry:
    """Unsaved. `letter` is for a notice whose mail holds more than its words.

    Give a `key` only if the same news may be found twice, as by a sweeper.
    """
    made = outbox.entry(reader, letter or notice, key=key or f"notice:{uuid4().hex}")
    made.notice, made.unseen = json.encode(notice).decode(), True
    made.game, made.about = notice.game, notice.about
    return made


def post(entries: Iterable[OutboxEntry]) -> None:
    """Within the caller's transaction."""
    entries = list(entries)
    replaced = Q()
    for each in entries:
        if each.about:
            replaced |= Q(recipient=each.recipient, game=each.game, about=each.about)
    if replaced:
        earlier = OutboxEntry.objects.filter(replaced, unseen=True)
        earlier.exclude(key__in=[each.key for each in entries]).update(unseen=False)
    outbox.post_all(entries)
    _announce({each.recipient_id for each in entries})


def tell(reader: User, notice: Notice, *, letter: outbox.Record | None = None) -> None:
    post([entry(reader, notice, letter=letter)])


def settle(game: str, *matters: str, reader: User | None = None) -> None:
    """The matter is closed, or this reader has dealt with it, so its flags come down."""
    flagged = OutboxEntry.objects.filter(game=game, about__in=matters, unseen=True)
    _take_down(flagged.filter(recipient=reader) if reader else flagged)


def settle_all(game: str, reader: User | None = None) -> None:
    """As `settle`, for every matter in the game."""
    flagged = OutboxEntry.objects.filter(game=game, unseen=True)
    _take_down(flagged.filter(recipient=reader) if reader else flagged)


def mark_seen(reader: User, keys: Collection[str]) -> None:
    """One by one, so that a notice that came after the page was drawn stays flagged."""
    _take_down(reader.outbox.filter(key__in=keys, unseen=True))


def keys_of(reader: User, ids: Collection[str], game: str = "") -> list[str]:
    """Those of the unseen notices that the reader knows by these ids."""
    flagged = notices_of(reader, game, unseen=True).values_list("key", flat=True)
    return [key for key in flagged if _id(key) in ids]


def notices_of(reader: User, game: str = "", *, unseen: bool = False) -> QuerySet[OutboxEntry]:
    """The newest first. `told` reads each."""
    entries = reader.outbox.filter(unseen=True) if unseen else reader.outbox.exclude(notice="")
    return (entries.filter(game=game) if game else entries).defer("record").order_by("-pk")


def told(stored: OutboxEntry) -> Told:
    notice = json.decode(stored.notice, type=Notice)
    return Told(_id(stored.key), stored.created_at, not stored.unseen, notice)


def group_of(reader_id: int) -> str:
    """The sockets that hear when a player's notices change."""
    return f"notices-{reader_id}"


def _id(key: str) -> str:
    return salted_hmac("notice", key).hexdigest()[:16]


def _take_down(flagged: QuerySet[OutboxEntry]) -> None:
    if readers := set(flagged.values_list("recipient", flat=True)):
        flagged.update(unseen=False)
        _announce(readers)


def _announce(readers: set[int]) -> None:
    for reader in readers:
        announce(group_of(reader), {"changed": "notices"})
