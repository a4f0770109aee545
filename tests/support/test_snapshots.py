import secrets
from datetime import timedelta

import pytest
from django.core import mail
from django.db import transaction

from players.accounts import create_player
from players.models import User
from tests.support import snapshots
from tests.support.luck import SeededTokenBytes

pytestmark = pytest.mark.django_db


@pytest.fixture
def trial(monkeypatch):
    """`trial()` is as one test's set-up and end, and gives what it saw. `runs` counts real ones."""
    snapshots._snapshots.clear()
    monkeypatch.setattr(snapshots, "KEPT_SECONDS", 3600)

    @snapshots.snapshotted
    def set_up(name):
        run.runs += 1
        mail.send_mail("Welcome", secrets.token_bytes().hex(), None, ["a@example.org"])
        return create_player(name)

    def run(name="zoe"):
        secrets.token_bytes.chance = SeededTokenBytes().chance
        mail.outbox.clear()
        with transaction.atomic():
            player = set_up(name)
            seen = player.username, list(User.objects.values()), [each.body for each in mail.outbox]
            player.username = mail.outbox[0].body = "spoilt"
            transaction.set_rollback(True)
        return *seen, secrets.token_bytes()

    run.runs = 0
    return run


def test_a_copy_has_the_same_result_rows_mail_and_dice_whatever_was_done_to_the_last(trial):
    assert trial() == trial() == trial()
    assert trial.runs == 1


@pytest.mark.parametrize("change", ["argument", "row", "setting", "patch", "age"])
def test_no_copy_is_used_once_anything_differs(trial, change, settings, monkeypatch):
    trial()
    match change:
        case "row":
            create_player("yves")
        case "setting":
            settings.MAIL_IS_SET_UP = True
        case "patch":
            monkeypatch.setattr("mailroom.writing._PAUSE", timedelta())
        case "age":
            for key, snapshot in snapshots._snapshots.items():
                snapshots._snapshots[key] = snapshot._replace(taken_at=snapshot.taken_at - 3601)
    trial("xavier" if change == "argument" else "zoe")
    assert trial.runs == 2
