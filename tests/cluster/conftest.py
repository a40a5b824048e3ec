"""A cluster of real processes, restored to health after each test."""

from contextlib import ExitStack

import pytest

from tests.support.cluster import Cluster
from tests.support.services import PostgreSQL, Redis


@pytest.fixture(scope="package")
def running_cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:
        yield Cluster(folder, stack.enter_context(Redis(folder)), stack.enter_context(PostgreSQL(folder)), stack)


@pytest.fixture
def cluster(running_cluster):
    running_cluster.restart_stopped()
    yield running_cluster
    for process in (*running_cluster.webs, *running_cluster.workers):
        assert "Traceback" not in process.log
