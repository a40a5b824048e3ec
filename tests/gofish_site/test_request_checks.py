"""Checks on a request: its forwarding headers, origin, host name and size. Also the caching of static files."""

import re
import socket
from ipaddress import ip_network

import pytest
from websockets.exceptions import InvalidStatus

from gofish_site.server import connection
from gofish_site.server.trusted_proxies import TrustedProxies
from lobby.realtime.consumers.limits import MAX_BODY_BYTES
from lobby.web import assets
from tests.support.player import Classic
from tests.support.server import PATIENCE_SECONDS, WrappedServer
from tests.support.web import Visitor, forwarded


@pytest.fixture(autouse=True)
def _trusted_proxies(settings):
    proxies = [ip_network("127.0.0.1"), ip_network("10.0.0.0/8")]
    settings.CONFIG = settings.CONFIG.model_copy(update={"trusted_proxies": proxies})


async def seen(peer, *headers, kind="http"):
    scope = {"type": kind, "client": peer and (peer, 1), "headers": [(n.encode(), v.encode()) for n, v in headers]}

    async def application(scope, receive, send): ...

    connection.record(scope, application, None)
    await TrustedProxies(application)(scope, None, None)
    return scope["client"][0], scope["scheme"]


@pytest.mark.parametrize(
    ("peer", "lines", "client"),
    [
        ("192.0.2.9", ["192.0.2.1"], "192.0.2.9"),
        ("127.0.0.1", ["192.0.2.1"], "192.0.2.1"),
        ("::ffff:127.0.0.1", ["192.0.2.1"], "192.0.2.1"),
        (None, ["192.0.2.1"], "192.0.2.1"),
        ("127.0.0.1", ["192.0.2.66, 192.0.2.1"], "192.0.2.1"),
        ("127.0.0.1", ["192.0.2.66", "192.0.2.1,10.0.0.5"], "192.0.2.1"),
        ("127.0.0.1", ["192.0.2.1, ::ffff:10.0.0.5"], "192.0.2.1"),
        ("127.0.0.1", ["10.0.0.66, 192.0.2.1:443"], "192.0.2.1"),
        ("127.0.0.1", ["[2001:db8::1]:443"], "2001:db8::1"),
        ("127.0.0.1", ["192.0.2.66, unknown"], "127.0.0.1"),
        ("127.0.0.1", [""], "127.0.0.1"),
    ],
)
async def test_the_client_is_the_last_address_that_is_no_trusted_proxy(peer, lines, client):
    assert (await seen(peer, *(("x-forwarded-for", line) for line in lines)))[0] == client


@pytest.mark.parametrize(
    ("peer", "kind", "scheme"),
    [("127.0.0.1", "http", "https"), ("127.0.0.1", "websocket", "wss"), ("192.0.2.9", "http", "http")],
)
async def test_only_a_trusted_proxy_can_vouch_for_https(peer, kind, scheme):
    assert (await seen(peer, ("x-forwarded-for", "192.0.2.1"), ("x-forwarded-proto", "https"), kind=kind))[1] == scheme


async def test_the_nearest_proxys_scheme_counts_when_each_appends_one():
    headers = [("x-forwarded-for", "192.0.2.1"), ("x-forwarded-proto", "http, https")]
    assert await seen("127.0.0.1", *headers) == ("192.0.2.1", "https")


@pytest.mark.parametrize("program", ["daphne", "uvicorn"])
async def test_by_default_nobody_is_believed_and_metrics_are_off(tmp_path, program):
    with WrappedServer(
        tmp_path, program=program, options=["--proxy-headers"], public_url="https://fish.example"
    ) as server:
        async with Classic(server.ws, additional_headers=forwarded("192.0.2.1")):
            assert "peer=127.0.0.1" in server.log
        visitor = Visitor(server.url)
        page = visitor.get("/healthz", forwarded("192.0.2.1") | {"Host": "fish.example", "X-Forwarded-Proto": "https"})
        plain = visitor.get("/r/abc?x=1", {"Host": "fish.example", "X-Forwarded-Proto": "http"})

        assert (page.status, page.headers["Strict-Transport-Security"]) == (200, None)
        assert (plain.status, plain.headers["Location"]) == (301, "https://fish.example/r/abc?x=1")
        assert server.log.count("add your proxy to trusted_proxies") == 1
        assert [visitor.get(path).status for path in ("/healthz", "/readyz", "/metrics")] == [200, 200, 404]


async def test_a_trusted_proxy_is_believed(server):
    async with Classic(server.ws, additional_headers=forwarded("192.0.2.77")):
        assert "peer=192.0.2.77" in server.log


async def upgrade_status(server, path="/ws", host="127.0.0.1", origin=None):
    """The name goes only into the headers: the connection is always to our server."""
    tcp = socket.create_connection(("127.0.0.1", server.port))
    try:
        async with Classic(f"ws://{host}:{server.port}{path}", sock=tcp, origin=origin):
            return 101
    except InvalidStatus as refusal:
        return refusal.response.status_code


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("127.0.0.1", None, 101),
        ("127.0.0.1", "http://127.0.0.1:{port}", 101),
        ("localhost", "http://localhost:{port}", 101),
        ("127.0.0.1", "https://client.example", 101),
        ("127.0.0.1", "https://client.example.evil.example", 403),
        ("127.0.0.1", "http://127.0.0.1:1", 403),
        ("127.0.0.1", "null", 403),
        ("rebound.example", "http://rebound.example:{port}", 403),
    ],
)
async def test_a_foreign_origin_is_refused(server, host, origin, status):
    assert await upgrade_status(server, host=host, origin=origin and origin.format(port=server.port)) == status


async def test_sockets_are_only_at_their_paths(server):
    assert [await upgrade_status(server, path) for path in ("/", "/ws", "/other")] == [101, 101, 404]


def test_pages_answer_only_to_our_own_names(server):
    hosts = ("localhost", socket.gethostname(), "rebound.example")
    assert [Visitor(server.url).get("/healthz", {"Host": host}).status for host in hosts] == [200, 200, 400]
    assert 'host=rebound.example hint="if it is yours, set public_url"' in server.log


def test_a_client_cannot_move_the_site_to_another_path(daphne):
    page = Visitor(daphne.url).get("/admin/", {"Daphne-Root-Path": "//evil.example"})
    assert page.headers["Location"] == "/admin/login/?next=/admin/"


@pytest.mark.parametrize(
    "framing", [b"Content-Length: 999999999\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\nfffffff\r\n"]
)
def test_a_large_body_is_refused_before_it_ends(server, framing):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS) as raw:
        raw.sendall(b"POST /admin/login/ HTTP/1.1\r\nHost: localhost\r\n" + framing + b"x" * (MAX_BODY_BYTES + 1))
        assert raw.recv(12) == b"HTTP/1.1 413"


def test_static_files_are_kept_only_under_this_releases_version(server):
    visitor = Visitor(server.url)
    current = re.search(r'"(/static/[^"]+\.css)"', visitor.get("/").text)[1]
    unversioned = current.replace(assets.version(), "lobby")
    other = visitor.get(unversioned)
    again = visitor.get(unversioned, {"If-None-Match": other.headers["ETag"]})

    assert "immutable" in visitor.get(current).headers["Cache-Control"]
    assert "immutable" in visitor.get(current, {"If-None-Match": other.headers["ETag"]}).headers["Cache-Control"]
    assert "max-age=0" in other.headers["Cache-Control"]
    assert (other.status, again.status) == (200, 304)
    assert visitor.get(current.replace(assets.version(), "0" * 12)).status == 404
    assert "Warning" not in server.log
