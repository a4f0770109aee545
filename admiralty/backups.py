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
from rulebook.errors import BadInput

DATABASE = "admiralty.sqlite3"
_PATIENCE = 60  # seconds, for a writer that holds the database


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
            for name in (DATABASE, KEY_FILE):
                with archive.open(name) as packed, (scratch / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
        with closing(sqlite3.connect(scratch / DATABASE)) as database:
            (verdict,) = database.execute("PRAGMA quick_check").fetchone()
            applied = database.execute("SELECT app, name FROM django_migrations").fetchall()
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, sqlite3.DatabaseError) as error:
        raise BadInput(f"{file}: it is damaged, or is not a backup: {error}") from None
    if verdict != "ok":
        raise BadInput(f"{file}: its database is damaged: {verdict}")
    if set(applied) - set(MigrationLoader(None).disk_migrations):
        raise BadInput(f"{file}: it was made by a newer Admiralty. Upgrade this one first")
    return scratch / DATABASE, scratch / KEY_FILE
