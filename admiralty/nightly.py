"""The embedded server's nightly backups, in a thread of their own so that no turn waits."""

import logging
import shutil
import threading
import time
from datetime import date, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connections, transaction
from django.urls import reverse
from django.utils import timezone

from admiralty.backups import DATABASE, DRAFT_PREFIX, back_up
from backbone.limits import MB
from players import alerts, outbox
from players.models import User
from rulebook.errors import BadInput

logger = logging.getLogger(__name__)

DUE_AFTER_MIDNIGHT = timedelta(hours=3)  # in UTC
_LOOK_SECONDS = 600
_SPARE_BYTES = 50 * MB  # A backup must leave the games room to be saved.
_PATTERN = "nightly-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].zip"


def back_up_until(stopping: threading.Event) -> None:
    """A night that the server was off for is made up at once."""
    while not stopping.is_set():
        try:
            back_up_if_due()
        except Exception:
            logger.exception("The nightly backup could not be seen to")
        connections.close_all()
        stopping.wait(_LOOK_SECONDS)


def last_night() -> date:
    return (timezone.now() - DUE_AFTER_MIDNIGHT).date()


def file_of(night: date) -> Path:
    return settings.BACKUP_DIR / f"nightly-{night}.zip"


def kept() -> list[Path]:
    """The newest first. Any that a wrong clock dated in the future are not counted."""
    latest = file_of(last_night())
    return sorted((f for f in settings.BACKUP_DIR.glob(_PATTERN) if f <= latest), reverse=True)


def back_up_if_due() -> None:
    file = file_of(last_night())
    try:
        if not settings.BACKUPS_KEPT or file.exists():
            return
        # Without its parents, which may be a disk that is not mounted.
        settings.BACKUP_DIR.mkdir(0o700, exist_ok=True)
        _remove_abandoned_drafts()
        require_room()
        back_up(settings.DATA_DIR, file)
        for old in kept()[settings.BACKUPS_KEPT :]:
            old.unlink()
    except (OSError, BadInput) as error:
        logger.error("The nightly backup failed: %s", error)
        _tell_administrators(str(error))


def require_room() -> None:
    # Once for the copy, and once for the archive that is made from it.
    needed = 2 * (settings.DATA_DIR / DATABASE).stat().st_size + _SPARE_BYTES
    if (free := shutil.disk_usage(settings.BACKUP_DIR).free) < needed:
        raise BadInput(
            f"a backup needs {needed // MB:,} MB in {settings.BACKUP_DIR}, "
            f"and {free // MB:,} MB is free"
        )


def _remove_abandoned_drafts() -> None:
    for draft in settings.BACKUP_DIR.glob(f"{DRAFT_PREFIX}*"):
        if time.time() - draft.stat().st_mtime > timedelta(days=1).total_seconds():
            shutil.rmtree(draft)


@transaction.atomic
def _tell_administrators(cause: str) -> None:
    """Once a night, however often it is tried."""
    alert = outbox.Alert(
        subject="The nightly backup failed",
        paragraphs=[
            f"The server could not make its backup of {last_night()}: {cause}.",
            f"Make sure that it can write to {settings.BACKUP_DIR}, and that the disk has room. It "
            f"tries again every {_LOOK_SECONDS // 60} minutes, and keeps the earlier backups.",
        ],
        link=("Check the server", reverse("doctor")),
    )
    for user in User.objects.filter(is_staff=True, is_active=True):
        alerts.flag(user, alert, key=f"backup-failed:{last_night()}:{user.pk}", about="backup")
