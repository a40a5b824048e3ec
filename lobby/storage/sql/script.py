"""Writes rows by plain SQL, where the ORM's objects and round trips would cost more than the moves that they store.

A statement's rows are passed as one JSON value, so no Python runs for each row.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from django.db import connection
from msgspec import Struct

if TYPE_CHECKING:
    import psycopg


def timestamp(ms: int) -> str:
    """As a row's value for a `DateTimeField`."""
    return str(connection.ops.adapt_datetimefield_value(datetime.fromtimestamp(ms / 1000, UTC)))


class Subquery(NamedTuple):
    sql: str
    parameter: str


class Script:
    """Statements that run in order once they are all added. PostgreSQL gets them all in one round trip."""

    def __init__(self) -> None:
        self._on_postgresql = connection.vendor == "postgresql"
        self._statements: list[tuple[str, Sequence[str | int]]] = []

    def run(self) -> None:
        with connection.cursor() as cursor, connection.wrap_database_errors:
            if self._on_postgresql:
                self._run_in_a_pipeline(cursor.connection)
            else:
                for statement in self._statements:
                    cursor.execute(*statement)

    def add(self, sql: str, *parameters: str | int) -> None:
        self._statements.append((sql, parameters))

    def insert(self, table: str, rows: Sequence[Struct] | Sequence[dict[str, object]], **shared: Subquery) -> None:
        """The rows' fields are named as the columns, and `shared` has any columns that are the same in every row."""
        if not rows:
            return
        fields = rows[0].__struct_fields__ if isinstance(rows[0], Struct) else tuple(rows[0])
        quoted = [f'"{field}"' for field in fields]  # One may be a reserved word, such as "right".
        if self._on_postgresql:
            own, source = quoted, f"json_populate_recordset(NULL::{table}, %s::json)"
        else:
            own, source = [f"json_extract(value, '$.{field}')" for field in fields], "json_each(%s)"
        columns, values = [*quoted, *shared], [*own, *(f"({each.sql})" for each in shared.values())]
        sql = f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(values)} FROM {source}"
        self.add(sql, *(each.parameter for each in shared.values()), msgspec.json.encode(rows).decode())

    def delete(self, table: str, column: str, values: Sequence[str]) -> None:
        if not values:
            return
        if self._on_postgresql:  # Without the array, it would expect a hundred values and might read the whole table.
            matches = "= ANY(ARRAY(SELECT json_array_elements_text(%s::json)))"
        else:
            matches = "IN (SELECT value FROM json_each(%s))"
        self.add(f"DELETE FROM {table} WHERE {column} {matches}", msgspec.json.encode(values).decode())

    def _run_in_a_pipeline(self, raw: "psycopg.Connection") -> None:
        """Django's cursor would write the decks into the statements' text, which PostgreSQL logs when one fails."""
        import psycopg  # A server on SQLite has no need of it.

        with raw.pipeline():
            for statement in self._statements:
                psycopg.Cursor(raw).execute(*statement)
