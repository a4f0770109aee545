"""Set-up that runs once, and whose rows, mail and result are then copied into later tests.

A copy is used only where the set-up would start from the very same rows, dice, settings and
monkeypatches, so a test cannot tell whether it came first. Anything else that the set-up does, such
as logging or a call to another server, is not repeated: a test about that must not use a copy.
"""

import secrets
import time
from copy import deepcopy
from functools import wraps
from typing import NamedTuple

import pytest
from django.apps import apps
from django.conf import settings
from django.core import mail
from django.db import connection
from django.db.models import Model

# The times in a copy stand still. This keeps them as recent as a slow machine would leave them.
KEPT_SECONDS = 20
FILLED_BY_MIGRATE = {"auth_permission", "django_content_type"}


class Snapshot(NamedTuple):
    taken_at: float
    changed_tables: dict
    letters: list
    dice: tuple
    result: object


_snapshots = {}
_monkeypatches = []


@pytest.fixture(autouse=True)
def _watch_monkeypatch(monkeypatch):
    _monkeypatches.append(monkeypatch)
    yield
    _monkeypatches.pop()


def snapshotted(set_up):
    """Decorates a fixture, or a function whose arguments are rows and plain values."""

    @wraps(set_up)
    def run_or_restore(*arguments, **options):
        if not _can_be_copied():
            return set_up(*arguments, **options)
        _forget_stale()
        before, chance = stored_rows(), secrets.token_bytes.chance
        given = _described([*arguments, *options, *options.values()])
        key = (set_up.__code__, given, repr(before), chance.getstate(), _patches(), _overrides())
        if snapshot := _snapshots.get(key):
            _restore(snapshot.changed_tables)
            mail.outbox += deepcopy(snapshot.letters)
            chance.setstate(snapshot.dice)
            return deepcopy(snapshot.result)

        began, sent = time.monotonic(), len(mail.outbox)
        result = set_up(*arguments, **options)
        after = stored_rows()
        changed = {t: after.get(t, []) for t in before | after if before.get(t) != after.get(t)}
        letters = deepcopy(mail.outbox[sent:])
        _snapshots[key] = Snapshot(began, changed, letters, chance.getstate(), deepcopy(result))
        return result

    return run_or_restore


def _can_be_copied():
    """Not outside a test's transaction, nor if mail would really be sent."""
    keeps_mail = settings.EMAIL_BACKEND == "django.core.mail.backends.locmem.EmailBackend"
    return _monkeypatches and connection.in_atomic_block and keeps_mail


def _forget_stale():
    oldest = time.monotonic() - KEPT_SECONDS
    for key in [key for key, snapshot in _snapshots.items() if snapshot.taken_at < oldest]:
        del _snapshots[key]


def _described(values):
    return tuple(map(_description, values))


def _description(value):
    if isinstance(value, Model):
        return type(value), value.pk
    if value is secrets.token_bytes:
        return type(value)  # Its state is a part of the key by itself.
    return getattr(value, "__code__", None) or repr(value)


def _patches():
    monkeypatch = _monkeypatches[-1]
    attributes = [getattr(target, name, None) for target, name, _ in monkeypatch._setattr]
    items = [mapping.get(name) for mapping, name, _ in monkeypatch._setitem]
    names = [name for _, name, _ in monkeypatch._setattr + monkeypatch._setitem]
    return _described(names + attributes + items)


def _overrides():
    layer, overrides = settings._wrapped, []
    while hasattr(layer, "default_settings"):
        overrides += [item for item in vars(layer).items() if item[0].isupper()]
        layer = layer.default_settings
    return repr(overrides)


def stored_rows():
    """The rows of each table that has any."""
    names = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    probes = [f"SELECT '{t}' WHERE EXISTS (SELECT 1 FROM {t})" for t in names - FILLED_BY_MIGRATE]
    tables = {}
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(probes))
        for (name,) in sorted(cursor.fetchall()):
            cursor.execute(f"SELECT * FROM {name} ORDER BY 1")
            tables[name] = cursor.fetchall()
    return tables


def _restore(tables):
    """In any order, since foreign keys are checked only at the end of the test."""
    with connection.cursor() as cursor:
        for name, rows in tables.items():
            cursor.execute(f"DELETE FROM {name}")
            if rows:
                places = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {name} VALUES ({places})", rows)
