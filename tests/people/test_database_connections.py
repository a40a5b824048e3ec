"""Many logged-in requests at once, on PostgreSQL with its default of 100 connections."""

import signal
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack

import psycopg
import pytest

from gofish_site.server.request_limits import CONNECTIONS
from tests.people.holders import visitor_with_an_account
from tests.support.server import Server, eventually
from tests.support.services import PostgreSQL, Redis
from tests.support.web import Visitor, forwarded

REQUESTS = 150
PERSISTENT_CONNECTIONS = 3
"""For sockets' credentials, pages' logins and /readyz."""
AS_ANA = ">Ana</bdi>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A web process with no worker, so that pages wait for one as long as they ever do."""
    folder = tmp_path_factory.mktemp("connections")
    with ExitStack() as stack:
        redis, database = stack.enter_context(Redis(folder)), stack.enter_context(PostgreSQL(folder))
        settings = {"redis_url": redis.url, "database_url": database.new_database(), "trusted_proxies": "127.0.0.1"}
        server = stack.enter_context(Server(folder, program="gofish", **settings))
        yield server, database, visitor_with_an_account(server, "Ana")


def count_connections(server, condition="true"):
    with psycopg.connect(server.settings["database_url"]) as connection:
        others = "datname = current_database() AND backend_type = 'client backend' AND pid != pg_backend_pid()"
        return connection.execute(f"SELECT count(*) FROM pg_stat_activity WHERE {others} AND {condition}").fetchone()[0]


def test_pages_that_wait_for_the_database_share_a_few_connections_and_hold_up_no_others(site):
    server, _, ana = site
    with ThreadPoolExecutor(REQUESTS) as threads, psycopg.connect(server.settings["database_url"]) as blocker:
        blocker.execute("LOCK lobby_contestant")
        pages = [threads.submit(ana.get, "/account/", forwarded(f"192.0.2.{number}")) for number in range(REQUESTS)]
        eventually(lambda: count_connections(server, "wait_event_type = 'Lock'") >= CONNECTIONS)
        assert AS_ANA in ana.get("/how-to-play").text
        assert count_connections(server, "wait_event_type = 'Lock'") == CONNECTIONS
    assert [AS_ANA in page.result().text for page in pages] == [True] * REQUESTS


def test_pages_that_wait_for_the_worker_hold_no_connection(site):
    server, _, ana = site
    eventually(lambda: count_connections(server) <= PERSISTENT_CONNECTIONS)
    with ThreadPoolExecutor(2 * REQUESTS) as threads:
        pages = [threads.submit(ana.get, "/new") for _ in range(REQUESTS)]
        checks = [threads.submit(Visitor(server.url).get, "/readyz") for _ in range(REQUESTS)]
        while wait(pages, timeout=0.25).not_done:
            assert count_connections(server) <= PERSISTENT_CONNECTIONS
    assert ['"name": "Ana"' in page.result().text for page in pages] == [True] * REQUESTS
    assert {check.result().text for check in checks} == {"the worker doesn't answer\n"}


def test_a_login_is_refused_while_the_database_is_down_and_known_as_soon_as_it_is_back(site):
    _, database, ana = site
    assert AS_ANA in ana.get("/how-to-play").text
    database.stop(signal.SIGQUIT)
    database.start()
    assert AS_ANA in ana.get("/how-to-play").text
    database.stop(signal.SIGQUIT)
    assert ana.get("/how-to-play").status == ana.get("/account/").status == 503
    database.start()
    assert AS_ANA in ana.get("/account/").text
