from typing import Any

from django.dispatch import Signal

from players.models import OutboxEntry, User

# Sent with `key`, inside the transaction.
posted = Signal()


def post(recipient: User, kind: str, record: Any, *, key: str) -> None:
    """Put a record in the outbox, within the caller's transaction.

    `key` names the occasion and the recipient, such as `report:7:turn-3:RED`. A second entry with
    the same key is dropped, so a task that runs twice tells nobody twice.
    """
    entry = OutboxEntry(recipient=recipient, kind=kind, record=record, key=key)
    OutboxEntry.objects.bulk_create([entry], ignore_conflicts=True)
    posted.send(OutboxEntry, key=key)
