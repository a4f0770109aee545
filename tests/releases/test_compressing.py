"""0.1.0's database is compressed as it is migrated, on whichever profile is being tested."""

import sqlite3
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from django.conf import settings

from backbone.compression import decompress
from tests.support.server import admiralty, own_services

KEPT = Path(__file__).parent / "0.1.0" / "mid-battle"
COLUMNS = {
    "campaign_step": "input, state",
    "campaign_report": "view, events",
    "tactical_battle": "engagements, outcome",
    "tactical_step": "orders, state, events",
    "mailroom_letter": "text, html, picture",
}
AWKWARD = "Étoile ⚓ \\x41 \\\\ %s ' " * 2000
FULL_FOG = ',"publicity":"nothing"'  # All that an upgrade has added to them (C40).

pytestmark = pytest.mark.lengthy


@pytest.fixture
def old(tmp_path):
    """A connection to a copy, the environment that names it, and what tells its size."""
    environment = {"ADMIRALTY_DATA": tmp_path}
    if settings.SCALED:
        with own_services() as services:
            url = services["DATABASE_URL"]
            restore = ["pg_restore", "--no-owner", f"--dbname={url}"]
            subprocess.run([*restore, KEPT / "scaled.dump"], check=True)
            with psycopg.connect(url, autocommit=True) as database:
                sizes = "SELECT " + " + ".join(f"pg_total_relation_size('{t}')" for t in COLUMNS)
                yield (
                    database,
                    environment | services,
                    lambda: database.execute(sizes).fetchone()[0],
                )
    else:
        with zipfile.ZipFile(KEPT / "embedded.zip") as backup:
            backup.extractall(tmp_path)
        with closing(sqlite3.connect(tmp_path / "admiralty.sqlite3")) as database:
            yield database, environment, lambda: size_of(tmp_path.glob("admiralty.sqlite3*"))


def size_of(files):
    return sum(file.stat().st_size for file in files)


def values_in(database):
    queries = (f"SELECT {columns} FROM {table} ORDER BY id" for table, columns in COLUMNS.items())
    return [value for query in queries for row in database.execute(query) for value in row]


def test_every_text_is_kept_to_the_letter_and_the_disk_is_given_back(old):
    database, environment, size = old
    quoted = AWKWARD.replace("'", "''")
    database.execute(f"UPDATE mailroom_letter SET html = '{quoted}'")
    database.commit()
    texts, size_before = values_in(database), size()
    assert AWKWARD in texts

    migrated = admiralty("migrate", **environment)
    assert migrated.returncode == 0, migrated.stderr

    stored = values_in(database)
    kept = [None if each is None else decompress(each).decode() for each in stored]
    assert [each and each.replace(FULL_FOG, "") for each in kept] == texts
    assert 5 * len(b"".join(filter(None, stored))) < len("".join(filter(None, texts)))
    assert size() < 0.8 * size_before
