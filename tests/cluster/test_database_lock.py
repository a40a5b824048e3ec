"""A standalone server has its database to itself."""

import signal
from contextlib import ExitStack
from types import SimpleNamespace

import psycopg
import pytest

from lobby.storage.sql import database_lock
from tests.support.player import Player, soon
from tests.support.server import Server, eventually, free_port, gofish
from tests.support.services import PostgreSQL, Redis, Worker

IN_USE = "is already using this database: stop it, or give this one its own database_url"
LOCKS = f"""
    SELECT pid FROM pg_locks JOIN pg_database ON database = pg_database.oid
    WHERE datname = current_database() AND objid = {database_lock.KEY % 2**32} AND granted
"""


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    folder = tmp_path_factory.mktemp("services")
    with PostgreSQL(folder) as postgresql, Redis(folder) as redis:
        yield postgresql, redis


@pytest.fixture(params=["postgresql", "sqlite"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/shared.sqlite3"
    return request.getfixturevalue("services")[0].new_database()


def sql(url, statement):
    with psycopg.connect(url) as connection:
        return connection.execute(statement).fetchall()


def refusal(folder, *command, **settings):
    done = gofish(*command, data_dir=folder / "second", address=f"127.0.0.1:{free_port()}", **settings)
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    return line


async def test_nothing_else_serves_from_it_until_it_is_killed(url, services, tmp_path):
    cluster = {"database_url": url, "redis_url": services[1].url}
    with Server(tmp_path, database_url=url) as first:
        async with Player(first.ws) as ana:
            assert refusal(tmp_path, database_url=url) == f"gofish: another server or a cluster {IN_USE}"
            assert refusal(tmp_path, "worker", **cluster) == f"gofish: a server with no redis_url {IN_USE}"
            assert refusal(tmp_path, **cluster) == f"gofish: a server with no redis_url {IN_USE}"
            assert gofish("clearsessions", **first.settings).returncode == 0
            await ana.do("CreateLobby")
            assert ana.connections == 1

            first.stop(signal.SIGKILL)
            first.start()
            await ana.do("AddBot")


def test_it_does_not_start_beside_a_cluster(url, services, tmp_path):
    with Worker(tmp_path, data_dir=tmp_path / "data", database_url=url, redis_url=services[1].url) as worker:
        eventually(lambda: worker.role == "recovered")
        assert IN_USE in refusal(tmp_path, database_url=url)
        assert worker.stop(signal.SIGTERM) == 0
    assert "taken over" not in worker.log


def test_a_link_to_a_sqlite_file_is_the_same_database(tmp_path):
    with Server(tmp_path):
        (tmp_path / "link").symlink_to(tmp_path / "data/gofish.sqlite3")
        assert IN_USE in refusal(tmp_path, database_url=f"sqlite:///{tmp_path}/link")


async def test_it_takes_the_lock_again_after_a_restart_of_postgresql(services, tmp_path):
    postgresql, _ = services
    url = postgresql.new_database()
    with Server(tmp_path, database_url=url) as first:
        async with Player(first.ws) as ana:
            postgresql.stop(signal.SIGQUIT)
            postgresql.start()
            await soon(lambda: sql(url, LOCKS))

            assert IN_USE in refusal(tmp_path, database_url=url)
            await ana.do("CreateLobby")


@pytest.mark.parametrize(
    ("held", "channel", "shared", "waits"),
    [
        (True, "lobby", False, True),
        (True, "lobby", True, True),
        (True, "lobby.ours", True, False),
        (False, "lobby", False, False),
    ],
)
def test_a_holder_that_may_only_have_been_disconnected_gets_time_to_come_back(
    services, settings, monkeypatch, held, channel, shared, waits
):
    url, slept = services[0].new_database(), []
    with psycopg.connect(url) as connection:
        connection.execute(f"CREATE TABLE lobby_lease AS SELECT {held} AS held, '{channel}' AS channel")
    settings.GOFISH_WORKER_CHANNEL = "lobby.ours" if shared else "lobby"
    monkeypatch.setattr(database_lock, "connect", lambda: psycopg.connect(url))
    monkeypatch.setattr(database_lock, "time", SimpleNamespace(sleep=slept.append))

    database_lock._wait_for_a_disconnected_holder(shared)

    assert bool(slept) == waits


async def test_a_worker_that_was_cut_off_leaves_the_lease_to_a_server_that_started_meanwhile(services, tmp_path):
    postgresql, redis = services
    url = postgresql.new_database()
    tries = (
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query ~ '^SELECT pg_try_advisory_xact'"
    )
    with ExitStack() as stack:
        worker = stack.enter_context(Worker(tmp_path, data_dir=tmp_path / "w", database_url=url, redis_url=redis.url))
        await soon(lambda: worker.role == "recovered")
        worker.process.send_signal(signal.SIGSTOP)
        postgresql.stop(signal.SIGQUIT)
        postgresql.start()
        server = stack.enter_context(Server(tmp_path, database_url=url))
        async with Player(server.ws) as ana:
            worker.process.send_signal(signal.SIGCONT)
            await soon(lambda: sql(url, tries))
            await ana.do("CreateLobby")
            assert (ana.connections, worker.role) == (1, "standing by")
