"""A fixture's database, migrated as a server would migrate it."""

import sqlite3
from contextlib import closing

from django.db import connection

from gofish_site.server.data_folder import DATABASE
from tests.support.server import gofish


def migrated_copy(dump, folder):
    with closing(sqlite3.connect(folder / DATABASE)) as copy:
        copy.executescript(dump.read_text("utf-8"))
    migration = gofish("migrate", data_dir=folder)
    assert migration.returncode == 0, migration.stderr
    return folder / DATABASE


def use_as_the_database(path):
    connection.ensure_connection()
    with closing(sqlite3.connect(path)) as copy:
        copy.backup(connection.connection)
