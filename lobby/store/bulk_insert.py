"""Inserts rows by plain SQL, where building the ORM's objects would cost more than the move that they store."""

from collections.abc import Sequence

from django.db import connection


def bulk_insert(table: str, rows: Sequence[Sequence[str | int | None]]) -> None:
    """`table` is followed by its columns. One statement, where psycopg's `executemany` would send one for each row."""
    if not rows:
        return
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
