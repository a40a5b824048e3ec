"""Servers that many tests share. Each trusts loopback as a proxy, so a test can come from an address of its own."""

from itertools import count

import pytest

from tests.support.server import Server
from tests.support.web import METRICS_TOKEN, forwarded, make_admin

_SETTINGS = {
    "trusted_proxies": "127.0.0.1",
    "metrics_token": METRICS_TOKEN,
    "allowed_origins": "https://client.example",
}
_networks = count(1)


@pytest.fixture(scope="session")
def daphne(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("daphne"), program="daphne", **_SETTINGS) as server:
        make_admin(server)
        yield server


@pytest.fixture(scope="session")
def uvicorn(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("uvicorn"), program="uvicorn", **_SETTINGS) as server:
        yield server


@pytest.fixture(params=["daphne", "uvicorn"])
def server(request):
    server = request.getfixturevalue(request.param)
    before = len(server.log)
    yield server
    assert "Traceback" not in server.log[before:]


@pytest.fixture
def elsewhere():
    """Makes the headers of a client at an address that no other test uses."""
    return lambda: forwarded(f"2001:db8:{next(_networks):x}::1")
