"""Copying the embedded server's database, key and settings, and putting them back, as it runs."""

import os
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from admiralty.data_folder import KEY_FILE
from admiralty.newer import what_is_newer
from admiralty.settings_file import SETTINGS_FILE
from backbone.limits import KB, MB
from rulebook.errors import BadInput

DATABASE = "admiralty.sqlite3"
DRAFT_PREFIX = ".backup-draft-"
_LOCK_TIMEOUT = 60  # seconds, for a writer that holds the database
_LONGEST_KEY = 64 * KB
_LONGEST_SETTINGS = MB
_SQLITE = b"SQLite format 3\0"
# `zipfile` raises RuntimeError for a password or a feature that it lacks.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError),
    sqlite3.DatabaseError,
)


class DamagedDatabase(BadInput):
    pass


def _require_embedded() -> None:
    if settings.SCALED:
        raise BadInput(
            "this is for the embedded profile. On PostgreSQL, use pg_dump and pg_restore"
        )


def _copy(source: Path, target: Path) -> None:
    """SQLite's own backup, which is of one moment and takes its turn with other writers."""
    with (
        closing(sqlite3.connect(source, timeout=_LOCK_TIMEOUT)) as old,
        closing(sqlite3.connect(target, timeout=_LOCK_TIMEOUT)) as new,
    ):
        old.backup(new)


def back_up(folder: Path, file: Path) -> None:
    """The file is whole and on the disk, or any earlier one of that name is left as it was."""
    _require_embedded()
    if not (folder / DATABASE).exists():
        raise BadInput(f"there is no database in {folder}. ADMIRALTY_DATA chooses the folder")
    if file.exists() and not zipfile.is_zipfile(file):
        raise BadInput(f"{file} is there already, and is not a backup")
    file.parent.stat()
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=file.parent) as scratch:
        copy, draft = Path(scratch) / DATABASE, Path(scratch) / "backup.zip"
        _copy_sound_database(folder / DATABASE, copy)
        with draft.open("wb") as output:
            with zipfile.ZipFile(
                output, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
            ) as archive:
                archive.write(copy, DATABASE)
                archive.write(folder / KEY_FILE, KEY_FILE)
                if (folder / SETTINGS_FILE).exists():
                    archive.write(folder / SETTINGS_FILE, SETTINGS_FILE)
            output.flush()
            os.fsync(output.fileno())
        draft.chmod(0o600)
        draft.replace(file)


def _copy_sound_database(source: Path, target: Path) -> None:
    """A copy that `restore` would refuse must not take the place of a good one."""
    try:
        _copy(source, target)
        with closing(sqlite3.connect(target)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.OperationalError as error:  # such as a full disk
        raise BadInput(f"{source} could not be copied: {error}") from None
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise DamagedDatabase(f"{source} is damaged: {verdict}. Restore the latest backup")


def restore(folder: Path, file: Path, keep_as: Path) -> list[str]:
    """What is there now is first backed up to `keep_as`. Returns what the host should know."""
    _require_embedded()
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=folder) as scratch:
        unpacked = Path(scratch)
        _unpack(file, unpacked)
        notes = _keep_what_is_there(folder, keep_as) if (folder / DATABASE).exists() else []
        _copy(unpacked / DATABASE, folder / DATABASE)
        if (unpacked / KEY_FILE).read_bytes() != (folder / KEY_FILE).read_bytes():
            notes.append("The secret key has changed, so restart the server if it is running.")
        (unpacked / KEY_FILE).replace(folder / KEY_FILE)
        if (unpacked / SETTINGS_FILE).exists():
            notes += _restore_settings(unpacked / SETTINGS_FILE, folder / SETTINGS_FILE)
    return notes


def _keep_what_is_there(folder: Path, keep_as: Path) -> list[str]:
    try:
        back_up(folder, keep_as)
    except DamagedDatabase:
        aside = keep_as.with_suffix("")
        aside.mkdir(0o700)
        for part in list(folder.glob(f"{DATABASE}*")):
            part.rename(aside / part.name)
        return [f"The damaged database is in {aside}. Restart the server if it is running."]
    return [f"What was there before is in {keep_as}."]


def _restore_settings(theirs: Path, ours: Path) -> list[str]:
    """Settings that are in use stay, since a password in them is likely to be the newer."""
    if not ours.exists():
        theirs.replace(ours)
        return [
            f"The backup's settings are in {ours}. If they name a mailbox, this server will read "
            "it and write to the players, so stop the old server first. `setup` changes them."
        ]
    if theirs.read_bytes() == ours.read_bytes():
        return []
    aside = theirs.replace(ours.with_name(f"restored-{SETTINGS_FILE}"))
    return [f"This server keeps its own settings. The backup's differ, and are in {aside}."]


def _unpack(file: Path, scratch: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            _check_contents(archive, shutil.disk_usage(scratch).free)
            for name in {DATABASE, KEY_FILE, SETTINGS_FILE}.intersection(archive.namelist()):
                (scratch / name).touch(0o600)
                with archive.open(name) as packed, (scratch / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
        with closing(sqlite3.connect(scratch / DATABASE)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            newer = what_is_newer(database.cursor())
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from None
    except _DAMAGE as error:
        raise BadInput(f"{file}: it is damaged, or is not a backup: {error}") from None
    if verdict != "ok":
        raise BadInput(f"{file}: its database is damaged: {verdict}")
    if newer:
        raise BadInput(f"{file}: it was made by a newer Admiralty. Upgrade this one first")


def _check_contents(archive: zipfile.ZipFile, free: int) -> None:
    """Before anything is unpacked. `zipfile` gives no more of a member than its stated size."""
    database, key = archive.getinfo(DATABASE), archive.getinfo(KEY_FILE)
    stored_settings = [each for each in archive.infolist() if each.filename == SETTINGS_FILE]
    if any(member.file_size > _LONGEST_SETTINGS for member in stored_settings):
        raise zipfile.BadZipFile("its settings file is too long to be one")
    for member in (database, key, *stored_settings):
        if member.header_offset < 0:
            raise zipfile.BadZipFile("its beginning is missing")
        # The other methods unpack in memory, without bound.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("it is compressed by another method than Deflate")
    with archive.open(key) as packed:
        if key.file_size > _LONGEST_KEY or not packed.read(_LONGEST_KEY).strip():
            raise zipfile.BadZipFile("its secret key is empty, or too long to be one")
    with archive.open(database) as packed:
        if packed.read(len(_SQLITE)) != _SQLITE:
            raise zipfile.BadZipFile("its database is not SQLite's")
    if (needed := 2 * database.file_size) > free:  # once unpacked, and once in its place
        raise BadInput(
            f"restoring it needs {needed // MB:,} MB of disk, and {free // MB:,} MB is free"
        )
