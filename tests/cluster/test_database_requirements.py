"""A PostgreSQL database must be in UTF-8, and must not be reached through a pooler in transaction mode."""

import signal
import subprocess
import sys

import psycopg
import pytest

from lobby.storage.sql import database_lock
from tests.cluster.test_postgresql_backups import FIXTURE_KEY, sql, tables
from tests.support.player import Player
from tests.support.server import PATIENCE_SECONDS, ROOT, Server, environment, gofish
from tests.support.services import PgBouncer, PostgreSQL, Redis

WAYS_TO_START = ["gofish", "daphne", "uvicorn", "cluster", "worker", "restore", "createsuperuser"]
LOCKS = "SELECT 1 FROM pg_locks JOIN pg_database d ON database = d.oid AND datname = current_database() WHERE objid > 0"


@pytest.fixture(scope="module")
def postgresql(tmp_path_factory):
    with PostgreSQL(tmp_path_factory.mktemp("postgresql")) as server:
        yield server


@pytest.fixture
def refusal(tmp_path):
    def the_one_line(way, url):
        if way in ("gofish", "daphne", "uvicorn"):
            done = Server(tmp_path, program=way, database_url=url).run_to_end()
        elif way == "cluster":
            done = Server(tmp_path, database_url=url, **cluster).run_to_end()
        else:
            arguments = [ROOT / "tests/fixtures/backup_by_pg_dump_15.zip"] if way == "restore" else []
            done = gofish(way, *arguments, data_dir=tmp_path, database_url=url, **cluster)
        [line] = done.stderr.splitlines()
        assert done.returncode == 1
        return line

    with Redis(tmp_path) as redis:
        cluster = {"redis_url": redis.url, "secret_key": FIXTURE_KEY}
        yield the_one_line


@pytest.mark.parametrize("way", WAYS_TO_START)
def test_another_encoding_is_refused_before_anything_is_written(postgresql, refusal, way):
    url = postgresql.new_database("LATIN1")
    line = refusal(way, url)
    assert "encoding is LATIN1" in line
    assert "`gofish backup` can still read this one" in line
    assert tables(url) == set()


@pytest.mark.parametrize(
    ("encoding", "name"), [("LATIN1", "Íñigo"), ("WIN1252", "Zoë’s €"), ("SQL_ASCII", "Łukasz 🐟")]
)
async def test_a_backup_moves_a_database_of_another_encoding_to_utf8(postgresql, refusal, tmp_path, encoding, name):
    old = {"data_dir": tmp_path / "old", "database_url": f"{postgresql.new_database(encoding)}?client_encoding=UTF8"}
    migrate = [sys.executable, "-m", "django", "migrate", "--settings=gofish_site.settings"]
    subprocess.run(migrate, cwd=ROOT, env=environment(**old), timeout=PATIENCE_SECONDS, check=True)  # noqa: ASYNC221
    sql(old["database_url"], "INSERT INTO auth_group (name) VALUES (%s)", name)
    assert f"encoding is {encoding}" in refusal("gofish", old["database_url"])
    server = Server(tmp_path, database_url=postgresql.new_database())

    assert gofish("backup", tmp_path / "backup.zip", **old).returncode == 0
    assert gofish("restore", tmp_path / "backup.zip", **server.settings).returncode == 0

    assert sql(server.settings["database_url"], "SELECT name FROM auth_group") == [(name,)]
    with server:
        async with Player(server.ws, nickname="Łukasz 🐟") as player:
            await player.do("CreateLobby")
            assert player.room["seats"][0]["name"] == "Łukasz 🐟"


@pytest.mark.parametrize("way", WAYS_TO_START)
def test_a_pooler_in_transaction_mode_is_refused_before_any_lock_is_taken(postgresql, refusal, tmp_path, way):
    url = postgresql.new_database()
    with PgBouncer(tmp_path, postgresql, pool_mode="transaction") as pooler:
        assert "a pooler in transaction mode" in refusal(way, pooler.url_of(url))
        assert (tables(url), sql(url, LOCKS)) == (set(), [])


@pytest.mark.parametrize("round_robin", [0, 1])
def test_a_lock_that_was_left_in_a_pooler_is_not_taken_for_another_server(postgresql, refusal, tmp_path, round_robin):
    with PgBouncer(tmp_path, postgresql, pool_mode="transaction", server_round_robin=round_robin) as pooler:
        url = pooler.url_of(postgresql.new_database())
        with psycopg.connect(url) as first, psycopg.connect(url) as second:  # Leaves two sessions in the pool.
            first.execute("SELECT 1")
            second.execute(f"SELECT pg_advisory_lock({database_lock.KEY})")
        assert sql(url, LOCKS)
        assert "a pooler in transaction mode" in refusal("gofish", url)


async def test_a_server_restarts_behind_a_pooler_in_session_mode(postgresql, tmp_path):
    with (
        PgBouncer(tmp_path, postgresql, pool_mode="session") as pooler,
        Server(tmp_path, database_url=pooler.url_of(postgresql.new_database())) as server,
    ):
        async with Player(server.ws) as ana:
            await ana.do("CreateLobby")
            server.stop(signal.SIGKILL)
            server.start()
            await ana.do("AddBot")
            assert len(ana.room["seats"]) == 2
