from typing import Any

from players.models import OutboxEntry, User


def post(recipient: User, kind: str, record: Any, *, key: str) -> None:
    """Put a record in the outbox, within the caller's transaction.

    `key` names the occasion and the recipient, such as `report:7:turn-3:RED`. A second entry with
    the same key is dropped, so a task that runs twice tells nobody twice.
    """
    entry = OutboxEntry(recipient=recipient, kind=kind, record=record, key=key)
    OutboxEntry.objects.bulk_create([entry], ignore_conflicts=True)
