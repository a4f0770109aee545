"""Telling that a database is a newer Admiralty's, which this one would misread and so damage."""

from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from rulebook.versions import RULES_VERSION

# Where versions of the rules are stored, by the migration that made the column.
_LATEST_RULES = {
    ("backbone", "0003_stored_rules"): "SELECT MAX(version) FROM backbone_storedrules",
    ("campaign", "0005_proof"): "SELECT MAX(rules) FROM campaign_step",
    ("tactical", "0003_proof"): "SELECT MAX(rules) FROM tactical_step",
}


def what_is_newer(cursor: Any) -> str:
    """In words, or nothing. It takes a bare cursor, so that a backup can be asked too."""
    cursor.execute("SELECT app, name FROM django_migrations")
    applied = set(cursor.fetchall())
    if unknown := applied - set(MigrationLoader(None).disk_migrations):
        return f"the migration {'.'.join(max(unknown))}"
    for migration, query in _LATEST_RULES.items():
        if migration in applied:
            cursor.execute(query)
            if (version := cursor.fetchone()[0] or 0) > RULES_VERSION:
                return f"version {version} of the rules"
    return ""


def refuse_newer_database() -> None:
    if not MigrationRecorder(connection).has_table():
        return
    with connection.cursor() as cursor:
        if newer := what_is_newer(cursor):
            raise CommandError(
                f"The database is newer than this Admiralty, which does not have {newer}. Nothing"
                " has been changed. Upgrade Admiralty, or restore a backup from before the upgrade."
            )
