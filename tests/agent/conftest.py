import pytest

from tests.support.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("agent")) as running:
        yield running
