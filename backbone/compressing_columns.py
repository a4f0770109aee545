"""The migration of text columns to compressed ones."""

from typing import Any

from django.db.migrations.operations.base import Operation

from backbone.compression import Kind, compress

_AT_A_TIME = 20  # rows, of which one may hold several megabytes


class CompressColumns(Operation):
    """Converts the rows. Follow it with an `AlterField` to `BinaryField` for each column."""

    reversible = False
    reduces_to_sql = False

    def __init__(self, model_name: str, kinds: dict[str, Kind]) -> None:
        self.model_name, self.kinds = model_name, kinds

    def describe(self) -> str:
        return f"Compress {', '.join(self.kinds)} of {self.model_name}"

    def state_forwards(self, app_label: str, state: Any) -> None:
        """The `AlterField`s that follow change the model."""

    def database_forwards(
        self, app_label: str, schema_editor: Any, from_state: Any, to_state: Any
    ) -> None:
        connection, quoted = schema_editor.connection, schema_editor.quote_name
        table = quoted(from_state.apps.get_model(app_label, self.model_name)._meta.db_table)
        columns = [quoted(name) for name in self.kinds]
        is_postgres = connection.vendor == "postgresql"  # SQLite takes bytes in any column.
        if is_postgres:
            # The cast that `AlterField` makes would read each backslash as an escape.
            changes = (f"ALTER {c} TYPE bytea USING convert_to({c}, 'UTF8')" for c in columns)
            schema_editor.execute(f"ALTER TABLE {table} {', '.join(changes)}")
        with connection.cursor() as cursor:
            self._convert_rows(cursor, table, columns)
        if is_postgres:
            connection.check_constraints()  # A table cannot be altered while checks are pending.

    def _convert_rows(self, cursor: Any, table: str, columns: list[str]) -> None:
        read = f"SELECT id, {', '.join(columns)} FROM {table} WHERE id > %s ORDER BY id LIMIT %s"
        write = f"UPDATE {table} SET {', '.join(f'{c} = %s' for c in columns)} WHERE id = %s"
        last, kinds = 0, self.kinds.values()
        while rows := cursor.execute(read, [last, _AT_A_TIME]).fetchall():
            cursor.executemany(
                write, [[*map(_compressed, texts, kinds), id] for id, *texts in rows]
            )
            last = rows[-1][0]


def _compressed(text: str | bytes | None, kind: Kind) -> bytes | None:
    if text is None:
        return None
    return compress(text.encode() if isinstance(text, str) else text, kind)
