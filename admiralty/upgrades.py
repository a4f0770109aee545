"""What goes with migrating, by whichever command: a check, a backup, upgrades, history and
compacting."""

import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from admiralty import nightly
from admiralty.backups import DATABASE, back_up
from admiralty.compacting import compact
from admiralty.newer import refuse_newer_database
from backbone.documents import is_migrated, stored_version, upgrade_database
from campaign.history.filling import fill_in_stored
from rulebook.errors import BadInput
from rulebook.versions import RULES_VERSION


def before_migrating(plan: list[Any], **_: object) -> None:
    refuse_newer_database()
    is_embedded = connection.settings_dict["NAME"] == settings.DATA_DIR / DATABASE
    if is_embedded and (plan or (is_migrated() and stored_version() < RULES_VERSION)):
        _back_up()


def after_migrating(plan: list[Any] | None = None, **_: object) -> None:
    """`flush` sends the signal too, with no plan."""
    if plan is not None and is_migrated():
        try:
            upgrade_database()
        except BadInput as error:
            raise CommandError(f"The database was not upgraded: {error}.") from None
        fill_in_stored()
        compact([migration for migration, _ in plan])


def _back_up() -> None:
    """These backups are never pruned."""
    folder = settings.DATA_DIR
    if not MigrationRecorder(connection).applied_migrations():
        _refuse_to_start_over()
        return
    earlier = max(folder.glob("before-upgrade-*.zip"), default=None)
    file = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
    try:
        back_up(folder, file)
    except (OSError, BadInput) as error:
        raise CommandError(
            f"The database was not upgraded, because it could not be backed up first: {error}"
        ) from None
    # A service whose migration fails starts again every few seconds, and would fill the disk.
    if earlier and _checksums(earlier) == _checksums(file):
        file.replace(earlier)
        file = earlier
    if settings.LOG_FORMAT != "json":
        print(f"Upgrading the database. The old one is backed up in {file}.", file=sys.stderr)


def _refuse_to_start_over() -> None:
    """An empty server would look well, while its own backups pushed out the real ones."""
    if kept := nightly.kept():
        raise CommandError(
            f"The database is missing from {settings.DATA_DIR}, though there are backups of it."
            f" Run `admiralty restore {kept[0]}`. To start with no games, move"
            f" {settings.BACKUP_DIR} away."
        )


def _checksums(file: Path) -> list[tuple[int, int]]:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(file) as archive:
        return [(member.file_size, member.CRC) for member in archive.infolist()]
    return []
