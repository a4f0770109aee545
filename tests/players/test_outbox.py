from django.db import transaction

from players import outbox


class Count(outbox.Record, frozen=True):
    kind = "count"
    number: float
    name: str = ""


def counts(player):
    return outbox.records(player.outbox.order_by("pk"), Count)


def test_a_key_is_posted_once(alice):
    outbox.post(alice, Count(1), key="count:1")
    outbox.post(alice, Count(2), key="count:1")
    assert counts(alice) == [Count(1)]


def test_a_batch_drops_only_the_keys_that_are_taken(alice):
    outbox.post(alice, Count(0), key="count:0")
    keys = [f"count:{number % 300}" for number in range(400)]
    outbox.post_all(outbox.entry(alice, Count(1), key=key) for key in keys)
    assert counts(alice) == [Count(0)] + [Count(1)] * 299


def test_an_entry_goes_with_its_transaction(alice):
    with transaction.atomic():
        outbox.post(alice, Count(1), key="count:1")
        transaction.set_rollback(True)
    assert not alice.outbox.exists()


def test_a_record_keeps_its_exact_values(alice):
    record = Count(0.1 + 0.2, "Zoë\0")
    outbox.post(alice, record, key="count:1")
    assert counts(alice) == [record]


def test_a_record_is_read_only_as_its_own_kind(alice):
    outbox.post(alice, Count(1), key="count:1")
    assert outbox.read(alice.outbox.get(), outbox.Alert) is None
