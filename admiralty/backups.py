"""Copying the embedded profile's database and key, and putting them back, while it serves."""

import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db.migrations.loader import MigrationLoader

from admiralty.data_folder import KEY_FILE
from backbone.limits import KB, MB
from rulebook.errors import BadInput

DATABASE = "admiralty.sqlite3"
_PATIENCE = 60  # seconds, for a writer that holds the database
_LONGEST_KEY = 64 * KB
_SQLITE = b"SQLite format 3\0"
# `zipfile` raises RuntimeError for a password or a feature that it lacks.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError),
    sqlite3.DatabaseError,
)


def _require_embedded() -> None:
    if settings.SCALED:
        raise BadInput(
            "this is for the embedded profile. On PostgreSQL, use pg_dump and pg_restore"
        )


def _copy(source: Path, target: Path) -> None:
    """SQLite's own backup, which is of one moment and takes its turn with other writers."""
    with (
        closing(sqlite3.connect(source, timeout=_PATIENCE)) as old,
        closing(sqlite3.connect(target, timeout=_PATIENCE)) as new,
    ):
        old.backup(new)


def back_up(folder: Path, file: Path) -> None:
    _require_embedded()
    if not (folder / DATABASE).exists():
        raise BadInput(f"there is no database in {folder}. ADMIRALTY_DATA chooses the folder")
    if file.exists() and not zipfile.is_zipfile(file):
        raise BadInput(f"{file} is there already, and is not a backup")
    file.parent.stat()
    with TemporaryDirectory(dir=file.parent) as scratch:
        copy, draft = Path(scratch) / DATABASE, Path(scratch) / "backup.zip"
        _copy(folder / DATABASE, copy)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(copy, DATABASE)
            archive.write(folder / KEY_FILE, KEY_FILE)
        draft.chmod(0o600)
        draft.replace(file)


def restore(folder: Path, file: Path, keep_as: Path) -> bool:
    """What is there now is first backed up to `keep_as`. Says whether the key has changed."""
    _require_embedded()
    with TemporaryDirectory(dir=folder) as scratch:
        copy, key = _unpack(file, Path(scratch))
        if (folder / DATABASE).exists():
            back_up(folder, keep_as)
        _copy(copy, folder / DATABASE)
        changed = key.read_bytes() != (folder / KEY_FILE).read_bytes()
        key.chmod(0o600)
        key.replace(folder / KEY_FILE)
    return changed


def _unpack(file: Path, scratch: Path) -> tuple[Path, Path]:
    try:
        with zipfile.ZipFile(file) as archive:
            _check_contents(archive, shutil.disk_usage(scratch).free)
            for name in (DATABASE, KEY_FILE):
                with archive.open(name) as packed, (scratch / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
        with closing(sqlite3.connect(scratch / DATABASE)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from None
    except _DAMAGE as error:
        raise BadInput(f"{file}: it is damaged, or is not a backup: {error}") from None
    if verdict != "ok":
        raise BadInput(f"{file}: its database is damaged: {verdict}")
    if set(applied) - set(MigrationLoader(None).disk_migrations):
        raise BadInput(f"{file}: it was made by a newer Admiralty. Upgrade this one first")
    return scratch / DATABASE, scratch / KEY_FILE


def _check_contents(archive: zipfile.ZipFile, free: int) -> None:
    """Before anything is unpacked. `zipfile` gives no more of a member than its stated size."""
    database, key = archive.getinfo(DATABASE), archive.getinfo(KEY_FILE)
    for member in (database, key):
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
