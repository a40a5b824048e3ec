"""Refuses a PostgreSQL database that would seem to work, and then fail later."""

from contextlib import closing

from django.db import NotSupportedError, connection

from lobby.storage.sql.database_lock import connect


def check() -> None:
    """Call before taking a lock or migrating, so that a refusal leaves nothing behind. Raises Django's errors."""
    if connection.vendor != "postgresql":
        return
    with connection.wrap_database_errors, closing(connect()) as first, closing(connect()) as second:
        encoding = first.execute("SHOW server_encoding").fetchone()[0]
        # A pooler in transaction mode either lends two clients the same session, or one client two sessions in turn.
        own, own_again, other = (each.execute("SELECT pg_backend_pid()").fetchone() for each in (first, first, second))
    if encoding != "UTF8":
        raise NotSupportedError(
            f"the database's encoding is {encoding}, and names and chat need UTF8: create a new database in UTF8. "
            "`gofish backup` can still read this one, and `gofish restore` puts that backup into the new one"
        )
    if own != own_again or own == other:
        raise NotSupportedError(
            "database_url leads to a pooler in transaction mode, where the server's locks would outlive it: "
            "connect straight to PostgreSQL or use session mode, and restart the pooler to free any lock that it holds"
        )
