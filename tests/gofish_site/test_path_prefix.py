"""A server whose `public_url` has a path, reached without a proxy."""

import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from tests.clients.telnet.conftest import TelnetServer, telnet_client  # noqa: F401
from tests.support.player import Classic
from tests.support.server import eventually
from tests.support.web import METRICS_TOKEN, Visitor, read_metrics

PUBLIC = "https://example.test/fish"


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def server(tmp_path_factory, request):
    settings = {"program": request.param, "public_url": f"{PUBLIC}/", "metrics_token": METRICS_TOKEN}
    with TelnetServer(tmp_path_factory.mktemp("prefix"), **settings) as running:
        eventually(lambda: Visitor(running.url).get("/readyz").status == 200)
        yield running
    assert "Traceback" not in running.log


def test_health_and_metrics_answer_at_the_root_too(server):
    paths = ("/healthz", "/readyz", "/fish/healthz", "/fish/readyz")
    assert [Visitor(server.url).get(path).text for path in paths] == ["ok\n"] * 4
    assert read_metrics(server)["gofish_worker_up"] == 1
    assert Visitor(server.url).get("/fish/metrics").status == 401


@pytest.mark.parametrize(
    ("path", "status", "location"),
    [
        ("/", 302, "/fish/"),
        ("/r/bcdfg?x=1", 302, "/fish/r/bcdfg?x=1"),
        ("/fishing", 302, "/fish/fishing"),
        ("/fish", 301, "/fish/"),
        ("/fish/nothing", 404, None),
        ("/fish/account/", 302, "/fish/account/log-in?next=%2Ffish%2Faccount%2F"),
        (f"/fish/join?code={PUBLIC}/r/BCDFG", 302, "/fish/r/bcdfg"),
    ],
)
def test_visitors_are_led_under_the_path(server, path, status, location):
    page = Visitor(server.url).get(path)
    assert (page.status, page.headers["Location"]) == (status, location)


def test_the_redirect_to_https_keeps_the_path(server):
    page = Visitor(server.url).get("/fish/new", {"Host": "example.test", "X-Forwarded-Proto": "http"})
    assert page.headers["Location"] == f"{PUBLIC}/new"


@pytest.mark.parametrize("page", ["", "new", "how-to-play", "account/log-in", "admin/login/", "manifest.webmanifest"])
def test_every_address_in_a_page_is_under_the_path(server, page):
    named = re.findall(r'[= {]"(/[^"]*)"', Visitor(server.url).get(f"/fish/{page}").text)
    assert named
    assert [address for address in named if not f"{address}/".startswith("/fish/")] == []


def test_static_files_are_served_and_kept(server):
    visitor = Visitor(server.url)
    stylesheet = re.search(r'"([^"]+\.css)"', visitor.get("/fish/").text)[1]
    assert "immutable" in visitor.get(stylesheet).headers["Cache-Control"]
    assert visitor.get("/fish/static/admin/css/base.css").status == 200


def test_the_policy_lets_a_page_open_the_public_socket(server):
    assert Visitor(server.url).get("/fish/").headers["Content-Security-Policy"].endswith(" wss://example.test")


async def test_sockets_are_under_the_path_and_at_the_root(server):
    base = server.ws.removesuffix("/ws")
    for path in ("/", "/ws", "/fish", "/fish/", "/fish/ws", "/fish/ws/"):
        async with Classic(base + path, origin="https://example.test"):
            pass
    for path in ("/fishws", "/fish/other", "/other/ws"):
        with pytest.raises(InvalidStatus, match="404"):
            async with Classic(base + path):
                pass


async def test_pages_and_telnet_give_the_same_invite(server, telnet_client):  # noqa: F811
    caller = await telnet_client(server, "Ana")
    invite, code = (await caller.ask("create", r"In a browser it is (\S+/r/(\w+))")).groups()
    link = Visitor(server.url).get(f"/fish/r/{code}/link", body=b"")
    assert json.loads(link.text)["url"] == invite == f"{PUBLIC}/r/{code}"
