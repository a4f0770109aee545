"""Run after-commit hooks, and so eager tasks, inside a test's never-committed transaction."""

import pytest
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper


@pytest.fixture(autouse=True)
def run_hooks_on_commit(monkeypatch):
    """Hooks run when the code's own outermost block ends, one after another as from a queue.

    Unlike the server, this lets a hook's exception through, to fail the test.
    """
    on_commit, leave = BaseDatabaseWrapper.on_commit, transaction.Atomic.__exit__
    draining = False

    def drain(connection):
        nonlocal draining
        blocks = connection.atomic_blocks
        if draining or not blocks or not all(block._from_testcase for block in blocks):
            return
        draining = True
        try:
            while connection.run_on_commit:
                _, hook, _ = connection.run_on_commit.pop(0)
                hook()
        finally:
            draining = False

    def on_commit_then_drain(connection, func, robust=False):
        on_commit(connection, func, robust)
        drain(connection)

    def leave_then_drain(block, *exception):
        leave(block, *exception)
        drain(transaction.get_connection(block.using))

    monkeypatch.setattr(BaseDatabaseWrapper, "on_commit", on_commit_then_drain)
    monkeypatch.setattr(transaction.Atomic, "__exit__", leave_then_drain)
