"""A backup is one zip file: a consistent copy of the database, and the generated key that signs players' tokens."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from lobby.models import Lease, OpenRoom
from lobby.storage import after_restore, postgresql_dump
from lobby.storage.journal.formats import FORMAT
from lobby.storage.sql import database_lock, database_requirements

KEY = "secret_key"
_COPIES = {"sqlite": "gofish.sqlite3", "postgresql": "gofish.sql"}
_PG_DUMP_ARCHIVE = "gofish.pgdump"
"""What earlier releases saved in place of gofish.sql."""
_LATER_RELEASE = "this backup was written by a later release: upgrade first"


class BackupError(Exception):
    """Nothing was changed."""


def save(target: Path) -> None:
    """Safe beside a running server: both databases copy from a snapshot, and hold up no writer."""
    if target.exists():
        raise BackupError(f"{target} already exists")
    if Lease._meta.db_table not in connection.introspection.table_names():
        raise BackupError("there is no Go Fish database here: give this command the server's settings")
    # Beside the target, so that the file appears whole or not at all.
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        copy, draft = Path(scratch, _COPIES[connection.vendor]), Path(scratch, "backup.zip")
        if connection.vendor == "sqlite":
            _copy_sqlite(connection.settings_dict["NAME"], copy)
        else:
            with copy.open("wb") as file:
                postgresql_dump.write(file)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                archive.write(copy, copy.name)
                if not settings.CONFIG.secret_key:
                    archive.writestr(KEY, settings.SECRET_KEY)
            os.fsync(file.fileno())
        draft.rename(target)


def restore(source: Path) -> None:
    """Only into an empty database, so a restore never destroys anything.

    The database is filled in one transaction, already migrated and with its running games marked. A restore that is
    killed leaves it empty.
    """
    with ZipFile(source) as archive, tempfile.TemporaryDirectory() as scratch:
        name = _COPIES[connection.vendor]
        if connection.vendor == "postgresql" and _PG_DUMP_ARCHIVE in archive.namelist():
            name = _PG_DUMP_ARCHIVE
        if name not in archive.namelist():
            raise BackupError(f"{source} is not a backup of a {connection.display_name} database")
        database_requirements.check()
        if not _lock_if_empty():
            raise BackupError(
                "the database is not empty: stop the server, then move the data folder aside or name an empty database"
            )
        if archive.testzip():
            raise BadZipFile
        copy = Path(archive.extract(name, scratch))
        key = archive.read(KEY) if KEY in archive.namelist() else None
        if connection.vendor == "sqlite":
            _restore_sqlite(copy, key)
        else:
            _restore_postgresql(_convert_archive(copy) if name == _PG_DUMP_ARCHIVE else copy, key)


def _lock_if_empty() -> bool:
    """The lock keeps any server from starting until this command has ended."""
    try:
        database_lock.hold(shared=False)
    except database_lock.DatabaseInUse:
        return False
    return not connection.introspection.table_names()


def _restore_sqlite(copy: Path, key: bytes | None) -> None:
    # SQLite can't migrate inside a transaction, so the copy is migrated before it replaces the database.
    target = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = copy
    try:
        _refuse_a_later_release(MigrationRecorder(connection).applied_migrations())
        _migrate_and_finish(key)
    finally:
        connection.close()
        connection.settings_dict["NAME"] = target
    _copy_sqlite(copy, target)


def _restore_postgresql(copy: Path, key: bytes | None) -> None:
    with copy.open("rb") as file, transaction.atomic():
        connection.cursor().execute("SET LOCAL statement_timeout = 0")
        dump = postgresql_dump.Dump(file)
        if not (applied := dump.migrations()):
            raise BackupError("the backup holds no Go Fish database, or one in each of several schemas")
        _refuse_a_later_release(applied)
        executor = MigrationExecutor(connection)
        graph = executor.loader.graph
        order = dict.fromkeys(step for leaf in graph.leaf_nodes() for step in graph.forwards_plan(leaf))
        executor.migrate(None, plan=[(graph.nodes[step], False) for step in order if step in applied])
        dump.load()
        _migrate_and_finish(key)


def _refuse_a_later_release(applied: Collection[tuple[str, str]]) -> None:
    known = MigrationLoader(None).graph.nodes
    if any(app == Lease._meta.app_label and (app, name) not in known for app, name in applied):
        raise BackupError(_LATER_RELEASE)


def _migrate_and_finish(key: bytes | None) -> None:
    """The last step before the database is committed. The key is part of it, since a restore can't be run twice."""
    call_command("migrate", verbosity=0, skip_checks=True)
    if OpenRoom.objects.filter(format__gt=FORMAT).exists():
        raise BackupError(_LATER_RELEASE)
    after_restore.mark_running_games()
    if key:
        _restore_key(key)


def _restore_key(key: bytes) -> None:
    path = settings.CONFIG.data_dir / KEY
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if path.exists() and path.read_bytes() != key:
        path.replace(path.with_suffix(".replaced"))
    path.touch(mode=0o600)
    path.write_bytes(key)


def _copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _convert_archive(archive: Path) -> Path:
    """pg_restore only turns the archive into text here. It doesn't connect, so the server's version doesn't matter."""
    needed = "this backup needs a pg_restore at least as new as the pg_dump that made it"
    if not shutil.which("pg_restore"):
        raise BackupError(f"{needed}: it comes with PostgreSQL's client programs")
    text = archive.with_suffix(".sql")
    command = ["pg_restore", "--data-only", f"--file={text}", str(archive)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise BackupError(f"{needed}: {done.stderr}")
    return text
