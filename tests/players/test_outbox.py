from django.db import transaction

from players import outbox
from players.models import OutboxEntry


def test_a_key_is_posted_once(alice):
    outbox.post(alice, "report", {"turn": 1}, key="report:1")
    outbox.post(alice, "report", {"turn": 2}, key="report:1")
    assert [entry.record for entry in alice.outbox.all()] == [{"turn": 1}]


def test_a_batch_drops_only_the_keys_that_are_taken(alice):
    outbox.post(alice, "report", 0, key="report:0")
    keys = [f"report:{number % 300}" for number in range(400)]
    outbox.post_all(OutboxEntry(recipient=alice, kind="report", record=1, key=key) for key in keys)
    assert [entry.record for entry in alice.outbox.order_by("pk")] == [0] + [1] * 299


def test_an_entry_goes_with_its_transaction(alice):
    with transaction.atomic():
        outbox.post(alice, "report", {}, key="report:1")
        transaction.set_rollback(True)
    assert not alice.outbox.exists()


def test_a_record_keeps_its_key_order_and_exact_values(alice):
    record = {"zulu": 0.1 + 0.2, "a": "Zoë\0", "mike": 2**62, "b": 1.0}
    outbox.post(alice, "report", record, key="report:1")
    assert repr(alice.outbox.get().record) == repr(record)
