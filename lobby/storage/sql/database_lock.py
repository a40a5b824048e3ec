"""Keeps a standalone server (one with no `redis_url`) from sharing its database with another server or a cluster.

The database has one readers-writer lock. A standalone server holds it exclusively, and the processes of a cluster
share it. It belongs to a connection, so it is free as soon as its holder ends, however that happens. It only decides
who may start: the lease is what stops two workers from both writing.
"""

import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NoReturn

from django.conf import settings
from django.db import connection

KEY = 0x676F66697369
"""The id of PostgreSQL's advisory lock."""
RETRY_SECONDS = 0.2
GRACE_SECONDS = 1.0
"""How long a holder that lost its connection to PostgreSQL is given to take the lock again."""

# PostgreSQL would otherwise keep the lock for two hours after its holder's machine lost power, or end an idle holder.
_SESSION_SETTINGS = """
    SET tcp_keepalives_idle = 4; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
    SET idle_session_timeout = 0
"""
_sqlite_locks: list[sqlite3.Connection] = []


class DatabaseInUse(Exception):
    pass


def hold(*, shared: bool) -> None:
    """Take the lock for the rest of this process's life. Raises `DatabaseInUse`, or one of Django's database errors."""
    with connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            _sqlite_locks.append(_lock_sqlite(Path(connection.settings_dict["NAME"]), shared))
        else:
            _wait_for_a_disconnected_holder(shared)
            session = _lock_postgresql(shared)
            threading.Thread(target=_keep_locked, args=(session, shared), name="lock", daemon=True).start()


def connect() -> Any:
    """A session on PostgreSQL. It isn't one of Django's connections, which are closed between uses."""
    return _driver().connect(**connection.get_connection_params(), autocommit=True)


def _lock_sqlite(database: Path, shared: bool) -> sqlite3.Connection:
    """An open transaction on an empty database beside the real one, since SQLite has shared locks on every system."""
    path = Path(f"{database.resolve()}.lock")
    if not path.exists():  # Opening and closing the file would release any lock that this process has on it.
        path.touch(mode=0o600)
    # With no wait at all, two servers that start together could each refuse for the other.
    session = sqlite3.connect(path, timeout=RETRY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        session.execute("PRAGMA journal_mode = OFF")
        session.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
        session.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.OperationalError as error:
        session.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise DatabaseInUse from None
        raise
    return session


def _lock_postgresql(shared: bool) -> Any:
    session = connect()
    try:
        session.execute(_SESSION_SETTINGS)
        function = "pg_try_advisory_lock_shared" if shared else "pg_try_advisory_lock"
        if not session.execute(f"SELECT {function}({KEY})").fetchone()[0]:
            raise DatabaseInUse
    except BaseException:
        session.close()
        raise
    return session


def _wait_for_a_disconnected_holder(shared: bool) -> None:
    """A restart of PostgreSQL frees a running server's lock. If a lease is held, give that server time to relock."""
    with closing(connect()) as session:
        try:
            holder = session.execute("SELECT channel FROM lobby_lease WHERE held").fetchone()
        except _driver().ProgrammingError:  # The database has not been migrated yet.
            return
    if holder and not (shared and holder[0] == settings.GOFISH_WORKER_CHANNEL):
        time.sleep(GRACE_SECONDS)


def _keep_locked(session: Any, shared: bool) -> NoReturn:
    """Take the lock again whenever its connection is lost."""
    while True:
        with suppress(_driver().Error, DatabaseInUse):
            session = session or _lock_postgresql(shared)
            with closing(session):
                list(session.notifies())  # None ever comes, so this waits for the connection to fail.
        session = None
        time.sleep(RETRY_SECONDS)


def _driver() -> Any:
    """psycopg, which a server on SQLite has no need to import."""
    return connection.Database  # type: ignore[attr-defined]
