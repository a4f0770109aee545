"""Bringing the rows of an earlier version's export up to date, as `migrate` does a database."""

from backbone.documents import upgraded_columns
from campaign.archive import tables
from campaign.archive.tables import Records, Row
from tactical.migrations._first_proofs import proofs
from tactical.models import Battle, Step


def upgrade(records: Records) -> None:
    _add_proofs(records)
    for model in tables.TABLES:
        for row in records.tables.get(tables.name_of(model), ()):
            row |= upgraded_columns(model, row, records.rules)


def _add_proofs(records: Records) -> None:
    """0.1.0 stored no digests with a battle's steps."""
    lacking: dict[int, list[Row]] = {}
    for step in records.tables.get(tables.name_of(Step), ()):
        if "digest" not in step:
            lacking.setdefault(step["battle"], []).append(step)
    for battle in records.tables.get(tables.name_of(Battle), ()):
        steps = sorted(lacking.get(battle["id"], ()), key=lambda step: step["number"])
        for step, proof in zip(steps, proofs(battle, steps), strict=True):
            step |= proof
