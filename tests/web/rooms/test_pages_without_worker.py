"""The pages and headers that need no room."""

import json
import re
import threading
from types import SimpleNamespace

import pytest
import segno
from django.contrib.staticfiles import finders

from lobby.realtime.bus.gateway import Gateway, Unavailable
from lobby.web import assets
from tests.support.web import props

LAN = "http://192.168.1.5:9001"
PUBLIC = "https://fish.test"


@pytest.fixture(autouse=True)
def _hosts(settings):
    settings.ALLOWED_HOSTS = ["testserver", "localhost", "127.0.0.1", "[::1]", "den.local"]


def policy(response):
    return {name: sources for name, *sources in map(str.split, response["Content-Security-Policy"].split(";"))}


@pytest.mark.parametrize(
    "typed",
    [
        "bcdfg",
        " BC-DF G ",
        "ｂｃｄｆｇ",
        "http://den.local:9001/r/bcdfg",
        "x/r/BCDFG/tv",
        "bcdfg.",
        "bcdfg?fbclid=IwAR0",
        "“http://den.local:9001/r/bcdfg”.",
        "https://example.org/fish/r/bcdfg?from=chat",
        "EXAMPLE.ORG/FISH/R/BCDFG#top",
    ],
)
def test_a_code_is_read_as_people_type_or_paste_it(client, typed):
    assert client.get("/join", {"code": typed})["Location"] == "/r/bcdfg"


@pytest.mark.parametrize(
    ("end", "page"), [(".", ""), (")!", ""), ("&fbclid=x", ""), ("%3Ffbclid=x", ""), ("/).", ""), ("/tv.", "/tv")]
)
def test_an_address_that_took_along_what_followed_it_leads_to_the_room(client, end, page):
    assert client.get(f"/r/bcdfg{end}")["Location"] == f"/r/bcdfg{page}"


@pytest.mark.parametrize("typed", ["", "bcd", "https://fish.example", "//evil.test", "../..", "ñññññ", '"><i>'])
def test_what_cannot_be_a_code_is_given_back_to_correct(client, typed):
    response = client.get("/join", {"code": typed})
    assert (response.status_code, response.context["typed"]) == (404, typed)
    assert b"<i>" not in response.content


@pytest.mark.parametrize(
    ("public", "lan", "host", "origin", "loopback"),
    [
        (PUBLIC, LAN, "localhost:9001", PUBLIC, False),
        (None, LAN, "localhost:9001", LAN, False),
        (None, LAN, "[::1]:9001", LAN, False),
        (None, LAN, "den.local:9001", "http://den.local:9001", False),
        (None, None, "127.0.0.1:9001", "http://127.0.0.1:9001", True),
        (None, "http://127.0.0.1:9001", "localhost:9001", "http://127.0.0.1:9001", True),
    ],
)
def test_an_invite_uses_an_address_that_other_devices_can_reach(client, settings, public, lan, host, origin, loopback):
    settings.GOFISH_PUBLIC_URL, settings.GOFISH_LAN_URL = public, lan
    link = client.post("/r/bcdfg/link", headers={"Host": host}).json()
    assert (link["url"], link["loopback"]) == (f"{origin}/r/bcdfg", loopback)


def test_an_invite_keeps_the_scheme_of_a_proxy_that_ends_tls(client):
    link = client.post("/r/bcdfg/link", headers={"Host": "den.local", "Origin": "https://den.local"}).json()
    assert link["url"] == "https://den.local/r/bcdfg"


def test_an_organisers_key_is_posted_and_ends_up_in_the_fragment_of_the_link_and_its_qr_code(client):
    link = client.post("/r/bcdfg/link", {"key": "s3cret"}).json()
    assert link["url"] == "http://testserver/r/bcdfg/organise#key=s3cret"
    expected = segno.make_qr(link["url"], error="m").svg_data_uri(border=3)
    assert link["qr"].rpartition("M3")[2] == expected.rpartition("M3")[2]
    assert client.get("/r/bcdfg/link", {"key": "s3cret"}).status_code == 405
    assert client.post("/r/bcdfg/link", {"key": "a" * 5000}).status_code == 400


async def test_qr_codes_are_drawn_off_the_event_loop_and_only_an_invites_is_kept(async_client, monkeypatch):
    drawn, make_qr = [], segno.make_qr

    def noted(url, **options):
        assert threading.current_thread() is not threading.main_thread()
        drawn.append(url.removeprefix("http://testserver/r/"))
        return make_qr(url, **options)

    monkeypatch.setattr(segno, "make_qr", noted)
    for fields in ({}, {}, {"key": "s3cret"}, {"key": "s3cret"}):
        await async_client.post("/r/qrqrq/link", fields)
    assert drawn == ["qrqrq", "qrqrq/organise#key=s3cret", "qrqrq/organise#key=s3cret"]


@pytest.mark.django_db(transaction=True)
def test_pages_are_served_while_the_worker_is_not_answering(client, monkeypatch):
    async def silence(question, answer):
        raise Unavailable

    monkeypatch.setattr(Gateway, "current", SimpleNamespace(call=silence), raising=False)
    assert "be fetched just now" in client.get("/").text
    room = client.get("/r/bcdfg")
    assert room.status_code == 503
    assert props(room.text, "RoomPage")["code"] == "bcdfg"


def test_the_policy_allows_only_our_own_files_and_our_socket(client, settings):
    settings.GOFISH_PUBLIC_URL = PUBLIC
    response = client.get("/new", headers={"Host": "den.local:9001"})
    inline = re.findall(r"<script(?![^>]* src=)[^>]*>", response.text)
    assert [tag for tag in inline if 'type="application/json"' not in tag] == [], "only data, which is never run"
    allowed = policy(response)
    assert allowed["default-src"] == allowed["frame-ancestors"] == allowed["base-uri"] == ["'none'"]
    assert allowed["script-src"] == ["'self'"]
    assert allowed["style-src"] == ["'self'"]
    assert allowed["connect-src"] == ["'self'", "ws://den.local:9001", "wss://den.local:9001", "wss://fish.test"]


def test_a_host_header_cannot_write_the_policy(client):
    assert client.get("/new", headers={"Host": "den.local; script-src *"}).status_code == 400


@pytest.mark.django_db(transaction=True)
def test_every_file_that_a_page_names_exists_and_carries_the_version(client):
    pages = client.get("/new").text + client.get("/how-to-play").text + client.get("/manifest.webmanifest").text
    named = re.findall(r'(?:src=|href=|: )"/static/([^"]+)"', pages)
    assert f"{assets.version()}/built/gofish.js" in named
    for path in named:
        assert finders.find(path)
        assert path.startswith(f"{assets.version()}/")


def test_the_version_changes_with_any_file(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "FOLDER", tmp_path)
    versions = set()
    for text in ("old", "new"):
        (tmp_path / "module.js").write_text(text)
        versions.add(assets.version.__wrapped__())
    assert len(versions) == 2


def test_the_manifest_is_in_the_readers_language(client):
    manifest = json.loads(client.get("/manifest.webmanifest", headers={"Accept-Language": "es"}).content)
    assert (manifest["name"], manifest["start_url"]) == ("¡A pescar!", "/")
