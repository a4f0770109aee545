"""Telling a failure of the database or its disk, which passes, from a fault in one game; and
telling that the database has been replaced."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError, connection

from backbone.children import ChildLost

# Not every DatabaseError: a broken constraint would break again at each try, with nobody told.
STORE_FAILURES = (OperationalError, InterfaceError)
PASSING_FAILURES = (*STORE_FAILURES, ChildLost)

_POSTGRES_DISK_FULL = "53100"


# Restoring a backup raises SQLite's schema version, and makes PostgreSQL's tables anew.
_EDITION = {
    "sqlite": "PRAGMA schema_version",
    "postgresql": "SELECT 'django_migrations'::regclass::oid",
}


def edition() -> int:
    """Changes when a backup is restored, after which a primary key may name something else."""
    with connection.cursor() as cursor:
        cursor.execute(_EDITION[connection.vendor])
        return int(cursor.fetchone()[0])


def is_disk_full(error: BaseException | None) -> bool:
    """Django's error wraps the driver's, and a failed rollback may wrap that."""
    if error is None:
        return False
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "sqlstate", None) == _POSTGRES_DISK_FULL
        or is_disk_full(error.__context__)
    )
