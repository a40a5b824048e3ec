"""Copies the rows of a PostgreSQL database to a file and back, over Django's own connection.

A dump holds no schema: the migrations that it lists rebuild that. So it restores on any version of PostgreSQL, which
pg_dump's output does not. Each table is one block, laid out as in pg_dump's plain format:

    COPY public.lobby_lease (id, epoch) FROM stdin;
    1<tab>7
    \\.
"""

import logging
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import BinaryIO, NamedTuple

from django.apps import apps
from django.db import connection, transaction

log = logging.getLogger(__name__)

MIGRATIONS = "django_migrations"
_HEADER = re.compile(rb'COPY (?P<schema>.+)\.(?P<table>\w+|".+") \((?P<columns>.*)\) FROM stdin;\r?\n')
_ENCODING = re.compile(rb"SET client_encoding = '(\w+)';\r?\n")
_END = b"\\.\n"


def write(file: BinaryIO) -> None:
    ours = tuple(f"{name}_" for name in ("django", *apps.app_configs))
    tables = [table for table in connection.introspection.table_names() if table.startswith(ours)]
    quote = connection.ops.quote_name
    with transaction.atomic(), connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; SET LOCAL statement_timeout = 0")
        # This holds up no writer, only a migration, which could make a table look empty to the snapshot.
        cursor.execute(f"LOCK TABLE {', '.join(map(quote, tables))} IN ACCESS SHARE MODE")
        for table in tables:
            cursor.execute(f"SELECT * FROM {quote(table)} LIMIT 0")
            columns = ", ".join(quote(column.name) for column in cursor.description)
            file.write(f"COPY public.{table} ({columns}) FROM stdin;\n".encode())
            with cursor.copy(f"COPY {quote(table)} ({columns}) TO STDOUT") as rows:
                file.writelines(rows)
            file.write(_END)


class _Block(NamedTuple):
    columns: list[str]
    start: int


class Dump:
    """Reads what `write` or `pg_restore --data-only` wrote. No statement in the file is ever run."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._encoding = "UTF8"
        schemas: dict[str, dict[str, _Block]] = {}
        for line in file:
            if encoding := _ENCODING.fullmatch(line):
                self._encoding = encoding[1].decode()
            elif header := _HEADER.fullmatch(line):
                schema, table, columns = (part.decode(errors="replace").replace('"', "") for part in header.groups())
                block = schemas.setdefault(schema, {})[table] = _Block(columns.split(", "), file.tell())
                for _ in self._rows(block):  # A row may look like a header.
                    pass
        # pg_dump saves every schema of a database, and each could hold a server of its own.
        ours = {name: blocks for name, blocks in schemas.items() if {MIGRATIONS, "lobby_lease"} <= blocks.keys()}
        if len(ours) > 1:
            with connection.cursor() as cursor:
                cursor.execute("SELECT current_schema()")
                (current,) = cursor.fetchone()
            ours = {name: blocks for name, blocks in ours.items() if name == current}
        self._blocks = next(iter(ours.values()), {})

    def migrations(self) -> set[tuple[str, str]]:
        """The app and name of each one that had been applied. Empty if this is not a dump of one Go Fish database."""
        if not (block := self._blocks.get(MIGRATIONS)):
            return set()
        rows = (dict(zip(block.columns, row.decode().split("\t"), strict=True)) for row in self._rows(block))
        return {(row["app"], row["name"]) for row in rows}

    def load(self) -> None:
        """Call in a transaction, after applying `migrations` to an empty database."""
        quote = connection.ops.quote_name
        tables = set(connection.introspection.table_names())
        if others := self._blocks.keys() - tables:
            log.warning("left out tables that are not Go Fish's", extra={"tables": ", ".join(sorted(others))})
        with connection.cursor() as cursor, connection.wrap_database_errors:
            for table in self._blocks.keys() & (tables - {MIGRATIONS}):
                block = self._blocks[table]
                columns = ", ".join(map(quote, block.columns))
                cursor.execute(f"DELETE FROM {quote(table)}")  # A migration may have added rows.
                with cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN (ENCODING '{self._encoding}')") as copy:
                    for row in self._rows(block):
                        copy.write(row)
                for sequence in connection.introspection.get_sequences(cursor, table):
                    highest = f"SELECT max({quote(sequence['column'])}) FROM {quote(table)}"
                    cursor.execute(f"SELECT setval(%s, ({highest}))", [quote(sequence["name"])])
        connection.check_constraints()  # A later migration can't alter a table whose checks are still deferred.

    def _rows(self, block: _Block) -> Iterator[bytes]:
        self._file.seek(block.start)
        return takewhile(lambda line: line.rstrip(b"\r\n") != _END.rstrip(), self._file)
