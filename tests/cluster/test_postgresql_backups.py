"""Backups of PostgreSQL: this release's, and those that pg_dump made for earlier ones."""

import asyncio
import re
import subprocess
from urllib.parse import urlsplit
from zipfile import ZipFile

import psycopg
import pytest

from tests.support.backups import kill_a_restore_before_it_marks_games
from tests.support.player import Player
from tests.support.server import ROOT, Server, gofish
from tests.support.services import PostgreSQL
from tests.support.tools import require
from tests.support.web import Visitor, make_admin

# Each fixture was saved from PostgreSQL 15, with an admin, one finished game, and one that these two are playing.
FIXTURES = ROOT / "tests/fixtures"
FIXTURE_KEY = "the key of the backups in tests/fixtures"
ANA = "1c723fc3a843b285180e3d71:ptiM3LprgpMVDCMp9UYgT5GTyxVwYKcQZC7Z1gzxyKY"
BEN = "92cc53ff90b1b095c19e352d:7L53FmukLrBs5LVHhR7gXcW3O7AFIU9sD6KzNvnt-a4"
AWKWARD_TEXT = "\\.\nCOPY public.lobby_lease (id) FROM stdin;\n\\N\t\r é🐟"
A_PICTURE, EVERY_BYTE = "('a.webp', '', 256, '', now(), now(), false)", bytes(range(256))
NO_PROGRAMS = {"PATH": ""}


@pytest.fixture(scope="module")
def postgresql(tmp_path_factory):
    with PostgreSQL(tmp_path_factory.mktemp("postgresql")) as server:
        yield server


@pytest.fixture(scope="module")
def original(postgresql, tmp_path_factory):
    """A database with some rows, and a backup of it. Its URL has the host, port and schema among its options."""
    folder, url = tmp_path_factory.mktemp("original"), postgresql.new_database()
    sql(url, "CREATE SCHEMA fish")
    url = f"postgres://{urlsplit(url).path}?host=127.0.0.1&port={postgresql.port}&user=gofish"
    url += "&options=-csearch_path%3Dfish"
    server = Server(folder, database_url=url)
    make_admin(server)
    sql(url, "UPDATE auth_user SET first_name = %s", AWKWARD_TEXT)
    sql(url, "INSERT INTO lobby_media (id, source, size, address, created_at, used_on, removed) VALUES " + A_PICTURE)
    sql(url, "INSERT INTO lobby_mediacontent (media_id, data) VALUES ('a.webp', %s)", EVERY_BYTE)
    done = gofish("backup", folder / "backup.zip", extra_environment=NO_PROGRAMS, **server.settings)
    assert done.returncode == 0, done.stderr
    return url, folder / "backup.zip"


def sql(url, statement, *values):
    with psycopg.connect(url) as connection:
        cursor = connection.execute(statement, values)
        return cursor.description and cursor.fetchall()


def tables(url):
    return {name for (name,) in sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")}


def contents(url):
    return {table: sql(url, f"SELECT * FROM {table} ORDER BY 1") for table in tables(url) - {"django_migrations"}}


def test_a_backup_restores_every_row_with_no_client_programs(original, postgresql, tmp_path):
    url, backup = original
    restored = Server(tmp_path, database_url=postgresql.new_database())

    done = gofish("restore", backup, extra_environment=NO_PROGRAMS, **restored.settings)

    assert (done.returncode, done.stderr) == (0, "")
    assert contents(restored.settings["database_url"]) == contents(url)
    assert sql(restored.settings["database_url"], "SELECT first_name FROM auth_user") == [(AWKWARD_TEXT,)]
    assert sql(restored.settings["database_url"], "SELECT data FROM lobby_mediacontent") == [(EVERY_BYTE,)]
    make_admin(restored, "second")
    assert "not empty" in gofish("restore", backup, **restored.settings).stderr


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        (b"\tlobby\t0001_initial\t", b"\tlobby\t9999_later\t", "written by a later release"),
        (b"\tadmin\t\\\\.", b"\tadmin\tone column too many\t", "extra data after last expected column"),
    ],
)
def test_a_backup_that_cannot_be_restored_changes_nothing(original, postgresql, tmp_path, old, new, problem):
    with ZipFile(original[1]) as good, ZipFile(tmp_path / "bad.zip", "w") as bad:
        bad.writestr("gofish.sql", good.read("gofish.sql").replace(old, new))
        bad.writestr("secret_key", "another key")
    url = postgresql.new_database()

    done = gofish("restore", tmp_path / "bad.zip", data_dir=tmp_path, database_url=url)

    [line] = done.stderr.splitlines()
    assert (done.returncode, problem in line, tables(url)) == (1, True, set())
    assert (tmp_path / "secret_key").read_text() != "another key"


@pytest.mark.parametrize("version", [15, 17])
async def test_a_backup_that_pg_dump_made_restores_with_a_pg_restore_as_new(postgresql, tmp_path, version):
    installed = await asyncio.to_thread(subprocess.check_output, [require("pg_restore"), "--version"], text=True)
    server = Server(tmp_path, database_url=postgresql.new_database(), secret_key=FIXTURE_KEY)

    done = gofish("restore", FIXTURES / f"backup_by_pg_dump_{version}.zip", **server.settings)

    if int(re.search(r"\d+", installed)[0]) < version:
        assert "needs a pg_restore at least as new as the pg_dump that made it" in done.stderr
        assert (done.returncode, tables(server.settings["database_url"])) == (1, set())
        return
    assert (done.returncode, done.stderr) == (0, "")
    with server:
        assert Visitor(server.url).log_in().status == 302
        async with Player(server.ws, token=ANA) as ana, Player(server.ws, token=BEN) as ben:
            assert (ana.game["turn"], ana.game["restored"]) == (4, True)
            assert all(await asyncio.gather(ana.play(), ben.play()))
    games = sql(server.settings["database_url"], "SELECT id, restored FROM lobby_finishedgame ORDER BY id")
    assert games == [(1, False), (2, True)]


def test_a_restore_that_is_killed_leaves_nothing_to_serve(original, postgresql, tmp_path):
    url = postgresql.new_database()
    kill_a_restore_before_it_marks_games(original[1], data_dir=tmp_path, database_url=url)
    assert tables(url) == set()
