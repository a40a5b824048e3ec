"""A backup is one zip file: a consistent copy of the database, and the generated key that signs players' tokens."""

import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.db import connection

from lobby.models import Lease

KEY = "secret_key"
_COPIES = {"sqlite": "gofish.sqlite3", "postgresql": "gofish.pgdump"}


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
            _run_postgresql("pg_dump", "--format=custom", f"--file={copy}")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED) as archive:
                archive.write(copy, copy.name)
                if not settings.CONFIG.secret_key:
                    archive.writestr(KEY, settings.SECRET_KEY)
            os.fsync(file.fileno())
        draft.rename(target)


def restore(source: Path) -> None:
    """Only into an empty database, so a restore never destroys anything, and no server can be running on it."""
    name = _COPIES[connection.vendor]
    with ZipFile(source) as archive, tempfile.TemporaryDirectory() as scratch:
        if name not in archive.namelist():
            raise BackupError(f"{source} is not a backup of a {connection.display_name} database")
        if connection.introspection.table_names():
            raise BackupError(
                "the database is not empty: stop the server, then move the data folder aside or name an empty database"
            )
        connection.close()
        if archive.testzip():
            raise BadZipFile
        archive.extract(name, scratch)
        if connection.vendor == "sqlite":
            _copy_sqlite(Path(scratch, name), connection.settings_dict["NAME"])
        else:
            _run_postgresql("pg_restore", "--single-transaction", "--no-owner", "--no-acl", str(Path(scratch, name)))
        if KEY in archive.namelist():
            _put_back_key(archive.read(KEY))


def _put_back_key(key: bytes) -> None:
    path = settings.CONFIG.data_dir / KEY
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if path.exists() and path.read_bytes() != key:
        path.replace(path.with_suffix(".replaced"))
    path.touch(mode=0o600)
    path.write_bytes(key)


def _copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _run_postgresql(program: str, *arguments: str) -> None:
    if not shutil.which(program):
        raise BackupError(f"{program} is not installed: it comes with PostgreSQL's client programs")
    # Django's arguments for psql end with the database's name, and keep the password in the environment.
    (_, *where, database), secrets = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    command = [program, *where, f"--dbname={database}", *arguments]
    done = subprocess.run(command, env={**os.environ, **(secrets or {})}, capture_output=True, text=True, check=False)
    if done.returncode:
        raise BackupError(done.stderr)
