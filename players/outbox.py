from collections.abc import Collection, Iterable
from typing import ClassVar, TypeVar

import msgspec
from django.dispatch import Signal
from msgspec import Struct

from players.models import OutboxEntry, User

# Sent with `entries`, inside the transaction.
posted = Signal()


class Record(Struct, frozen=True):
    """What an entry tells of. Each app declares its own.

    Entries outlast an upgrade, so keep each `kind` and field, and give a new field a default.
    """

    kind: ClassVar[str]


R = TypeVar("R", bound=Record)


class Alert(Record, frozen=True, kw_only=True):
    """News of an account or the server, which is always mailed."""

    kind = "alert"
    subject: str
    paragraphs: list[str]
    link: tuple[str, str] | None = None  # its label, and a path on this site
    address: str = ""  # if it must go to one address


def entry(recipient: User, record: Record, *, key: str) -> OutboxEntry:
    """Unsaved. `key` names the event and the recipient, such as `report:7:turn-3:RED`."""
    text = msgspec.json.encode(record).decode()
    return OutboxEntry(recipient=recipient, kind=record.kind, record=text, key=key)


def post(recipient: User, record: Record, *, key: str) -> None:
    """Put a record in the outbox, within the caller's transaction.

    A second entry with the same key is dropped, so a task that runs twice tells nobody twice.
    """
    post_all([entry(recipient, record, key=key)])


def post_all(entries: Iterable[OutboxEntry]) -> None:
    """Like `post`, in as many queries for any number of entries."""
    if stored := OutboxEntry.objects.bulk_create(entries, ignore_conflicts=True):
        posted.send(OutboxEntry, entries=stored)


def read(stored: OutboxEntry, *types: type[R]) -> R | None:
    """Its record, if that is of one of these types."""
    for each in types:
        if each.kind == stored.kind:
            return msgspec.json.decode(stored.record, type=each)
    return None


def records(entries: Iterable[OutboxEntry], *types: type[R]) -> list[R]:
    return [record for each in entries if (record := read(each, *types))]


def unposted(keys: Collection[str]) -> list[str]:
    """For a sweeper, which finds the same news each time and should write only what is new."""
    known = set(OutboxEntry.objects.filter(key__in=keys).values_list("key", flat=True))
    return [key for key in keys if key not in known]
