"""Giving back the disk that migrating has freed, which neither database does by itself."""

import logging
from collections.abc import Iterable

from django.db import OperationalError, connection
from django.db.migrations import Migration

from backbone.compressing_columns import CompressColumns

logger = logging.getLogger(__name__)


def compact(applied: Iterable[Migration]) -> None:
    """It needs room for a copy of the rows. Without that, the freed space is still reused."""
    if connection.in_atomic_block:
        return
    try:
        if connection.vendor == "sqlite":
            _compact_file()
        elif any(isinstance(op, CompressColumns) for each in applied for op in each.operations):
            _compact_tables()
    except OperationalError:
        logger.warning("The database is up to date, but could not be compacted", exc_info=True)


def _compact_file() -> None:
    """Whenever over a quarter of it is free, so that the next start makes good a failure."""
    with connection.cursor() as cursor:
        [free] = cursor.execute("PRAGMA freelist_count").fetchone()
        [pages] = cursor.execute("PRAGMA page_count").fetchone()
        if 4 * free > pages:
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _compact_tables() -> None:
    tables = connection.introspection.django_table_names(only_existing=True)
    with connection.cursor() as cursor:
        cursor.execute(
            f"VACUUM (FULL, ANALYZE) {', '.join(map(connection.ops.quote_name, tables))}"
        )
