"""SQLite's write-ahead log, which keeps earlier copies of pages, and so of rows that have since been deleted."""

from contextlib import suppress

from django.db import OperationalError, connection

WAIT_MS = 50
"""For readers to finish. Moves wait meanwhile, and a backup may read for minutes."""


def empty() -> bool:
    """Does nothing if the database is busy, so it is also tried every hour. Returns False, as there is no next step."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor, suppress(OperationalError):
            (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute(f"PRAGMA busy_timeout = {WAIT_MS}")
            try:
                cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")  # Does the copying, and holds up no writer.
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {usual}")
    return False
