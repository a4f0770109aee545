"""Moving stored JSON forward to the present rules, in the database or in an export's rows."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.apps import apps
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from backbone.fields import StructField, stored_text
from backbone.models import StoredRules
from backbone.store import STORE_FAILURES
from rulebook.errors import BadInput
from rulebook.versions import RULES_VERSION, upgraded, upgrades_of


def is_migrated() -> bool:
    """Documents are found through today's models, so only once the tables match those."""
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def stored_version() -> int:
    """That of the rules whose shape the database's documents have."""
    return StoredRules.objects.values_list("version", flat=True).first() or 1


def newer_rules() -> models.Exists:
    """A filter for the lock before a step is saved, which a finished upgrade would never reach."""
    return models.Exists(StoredRules.objects.filter(version__gt=RULES_VERSION))


@transaction.atomic
def upgrade_database() -> None:
    """All of it moves forward, or none. Raises `BadInput` for a row that cannot."""
    stored, _ = StoredRules.objects.select_for_update().get_or_create(pk=1)
    if stored.version < RULES_VERSION:
        for model in apps.get_models():
            _upgrade_table(model, stored.version)
        stored.version = RULES_VERSION
        stored.save()


def upgraded_columns(
    model: type[models.Model], row: Mapping[str, Any], since: int
) -> dict[str, str]:
    """The new text of each column that changes. In `row`, documents are their stored text."""
    changed = {}
    for field in _outdated(model, since):
        if field.document and (text := row.get(field.name)):
            value = upgraded(field.document, msgspec.json.decode(text), since)
            changed[field.name] = msgspec.json.encode(value).decode()
            if field.original and changed[field.name] != text:
                changed[field.original] = row.get(field.original) or text
    return changed


def _outdated(model: type[models.Model], since: int) -> list[StructField]:
    return [
        field
        for field in model._meta.get_fields()
        if isinstance(field, StructField) and field.document and upgrades_of(field.document, since)
    ]


def _upgrade_table(model: type[models.Model], since: int) -> None:
    fields = _outdated(model, since)
    if not fields:
        return
    names = [name for field in fields for name in (field.name, field.original) if name]
    columns = {f.name: f for f in model._meta.get_fields() if isinstance(f, models.Field)}
    # One row at a time, since a year's states do not fit in memory.
    for key in list(model._base_manager.values_list("pk", flat=True)):
        row = model._base_manager.filter(pk=key)
        try:
            texts = row.values_list(*(stored_text(columns[name]) for name in names)).get()
            changed = upgraded_columns(model, dict(zip(names, texts, strict=True)), since)
            for field in fields:
                field.to_python(changed.get(field.name))  # to see that it opens
        except STORE_FAILURES:
            raise
        except Exception as error:  # An upgrade may raise anything at a row that is damaged.
            raise BadInput(
                f"row {key} of {model._meta.db_table} cannot be moved to version {RULES_VERSION} of"
                f" the rules ({type(error).__name__}: {error}). No game has been changed"
            ) from error
        documents = {f.name: msgspec.Raw(changed[f.name]) for f in fields if f.name in changed}
        row.update(**changed | documents)
