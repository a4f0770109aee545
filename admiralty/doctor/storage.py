"""The database, the disk and the backups."""

import shutil
import zipfile
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError, connection, transaction
from django.utils import timezone

from admiralty import nightly
from admiralty.backups import DATABASE
from admiralty.newer import what_is_newer
from backbone.checks import Check
from backbone.documents import is_migrated, stored_version
from backbone.limits import MB
from backbone.models import Challenge
from backbone.store import is_disk_full
from rulebook.errors import BadInput
from rulebook.versions import RULES_VERSION

MIN_FREE = 1024 * MB
_TIME_FOR_A_BACKUP = timedelta(hours=1)
_RESTORE = f"Stop the server, and `restore` the latest backup from {settings.BACKUP_DIR}."


def database() -> Check:
    try:
        fault = _database_fault()
    except (DatabaseError, InterfaceError) as error:
        fault = f"It cannot be used: {error}. {_cure_for(error)}"
    kind = "PostgreSQL" if settings.SCALED else f"SQLite, in {settings.DATA_DIR},"
    return Check("database", not fault, fault or f"{kind} is up to date and can be written.")


def _database_fault() -> str:
    if _is_missing():
        return (
            f"There is no {DATABASE} in {settings.DATA_DIR}. Run `setup`; or if the server keeps "
            "its data elsewhere, run this as its user, or set ADMIRALTY_DATA."
        )
    if not is_migrated() or stored_version() < RULES_VERSION:
        return "It is not up to date. Restart `serve`, which upgrades it."
    with connection.cursor() as cursor:
        if newer := what_is_newer(cursor):
            return (
                f"It is newer than this Admiralty, which does not have {newer}. Upgrade Admiralty."
            )
        if not settings.SCALED and cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            return f"It is damaged. {_RESTORE}"
    with transaction.atomic():
        Challenge.objects.create(token="a trial of writing").delete()
    return ""


def _is_missing() -> bool:
    """Connecting to SQLite would make an empty one."""
    return not settings.SCALED and not Path(connection.settings_dict["NAME"]).exists()


def _cure_for(error: Exception) -> str:
    if is_disk_full(error):
        return "Free some space on its disk."
    if settings.SCALED:
        return "Start PostgreSQL, or correct DATABASE_URL."
    if isinstance(error, OperationalError):
        return f"Make sure that the server's user owns {settings.DATA_DIR} and all that is in it."
    return _RESTORE


def disk() -> Check:
    try:
        free = shutil.disk_usage(settings.DATA_DIR).free
    except OSError as error:
        return Check("disk", False, f"{settings.DATA_DIR}: {error.strerror}. Run `setup`.")
    if free < MIN_FREE:
        cure = "Free at least 1 GB, because a full disk takes no orders."
        return Check("disk", False, f"Only {free // MB} MB is free for {settings.DATA_DIR}. {cure}")
    return Check("disk", True, f"{free / (1024 * MB):,.1f} GB is free.")


def backups() -> Check:
    if settings.SCALED:
        return Check("backups", True, "Not checked. On PostgreSQL, run pg_dump every night.")
    if not settings.BACKUPS_KEPT:
        return Check("backups", True, "ADMIRALTY_BACKUPS_KEPT is 0, so run `backup` yourself.")
    kept = nightly.kept()
    due = (timezone.now() - nightly.DUE_AFTER_MIDNIGHT - _TIME_FOR_A_BACKUP).date()
    if not kept or kept[0] < nightly.file_of(due):
        found = f"The latest is {kept[0]}" if kept else f"There is none in {settings.BACKUP_DIR}"
        cure = (
            "Start the server, which makes one at once. If it is running, make sure that it can "
            "write there; the reason is in its log and in your inbox."
        )
        return Check("backups", False, f"{found}. {cure}")
    if not zipfile.is_zipfile(kept[0]):
        cure = "Delete it, and the server makes another."
        return Check("backups", False, f"{kept[0]} cannot be read. {cure}")
    try:
        nightly.require_room()
    except (OSError, BadInput) as error:
        return Check("backups", False, f"The next will fail: {error}. Free some space.")
    return Check(
        "backups",
        True,
        f"The latest is {kept[0]}, and up to {settings.BACKUPS_KEPT} are kept. Copy one to another "
        "machine now and then.",
    )
