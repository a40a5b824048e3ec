"""Writes many rows by plain SQL, where building the ORM's objects would cost more than the moves that they store.

On PostgreSQL each is one statement, since psycopg's `executemany` would send one for each row.
"""

from collections.abc import Sequence

from django.db import connection


def insert(table: str, columns: Sequence[str], rows: Sequence[Sequence[str | int | None]]) -> None:
    if not rows:
        return
    into = f"{table} ({', '.join(columns)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(columns))})", rows)


def delete(table: str, column: str, values: Sequence[str]) -> None:
    if not values:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"DELETE FROM {table} WHERE {column} IN ({', '.join(['%s'] * len(values))})", values)
        else:
            cursor.executemany(f"DELETE FROM {table} WHERE {column} = %s", [(value,) for value in values])
