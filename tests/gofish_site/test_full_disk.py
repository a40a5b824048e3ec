"""What pages and the JSON API answer while the database can't be written to."""

import html
import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.server import Server
from tests.support.web import PASSWORD, Visitor, make_admin

FAILED = "The server's database is full or isn't answering. Try again later."
DECK = {"name": "Letters", "entries": [[letter] for letter in "abcdef"]}
NEW_PASSWORD = {"new_password": f"{PASSWORD}!", "new_password_again": f"{PASSWORD}!"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("full")) as running:
        make_admin(running)
        yield running


@pytest.fixture(scope="module")
def ana(server):
    visitor = Visitor(server.url)
    signed_up = visitor.submit("/account/sign-up", username="Ana", new_password=PASSWORD, new_password_again=PASSWORD)
    assert signed_up.status == 302
    return visitor


@pytest.fixture
def deck(server):
    """A guest's, so that an account can claim it."""
    return json.loads(post(Visitor(server.url), "", DECK).text)


def post(visitor, path, body):
    visitor.get("/decks")
    token = next(cookie.value for cookie in visitor.cookies if cookie.name == "csrftoken")
    return visitor.get(f"/api/decks{path}", {"X-CSRFToken": token}, json.dumps(body).encode())


def sql(server, statement):
    with closing(sqlite3.connect(server.settings["data_dir"] / "gofish.sqlite3", timeout=60)) as database, database:
        database.execute(statement)


@pytest.mark.parametrize("path", ["", "/{id}", "/{id}/delete", "/{id}/claim"])
def test_a_write_to_the_api_gets_the_reason_as_json_and_works_once_there_is_room(server, ana, deck, path):
    request = path.format(**deck), DECK | {"key": deck["key"], "version": deck["version"]}
    with server.full_disk():
        page = post(ana, *request)
    assert (page.status, page.headers["Content-Type"]) == (503, "application/json")
    assert json.loads(page.text) == {"error": FAILED}
    assert post(ana, *request).status == 200


def test_a_deck_can_be_read_though_its_use_cannot_be_noted(server, ana, deck):
    sql(server, "UPDATE lobby_saveddeck SET used_on = date('now', '-2 days')")
    with server.full_disk():
        assert [ana.get(f"{root}/{deck['id']}").status for root in ("/decks", "/api/decks")] == [200, 200]


@pytest.mark.parametrize(
    ("path", "to", "fields"),
    [
        ("/account/sign-up", None, {"username": "Ben", **NEW_PASSWORD}),
        ("/account/log-in", None, {"username": "Ana", "password": PASSWORD}),
        ("/account/log-in", None, {"username": "Ana", "password": "a wrong one"}),
        ("/account/password", None, {"password": PASSWORD, **NEW_PASSWORD}),
        ("/account/agents", None, {"label": "laptop"}),
        ("/account/delete", None, {"password": PASSWORD}),
        ("/account/", "/account/log-out", {}),
        ("/admin/login/", None, {"username": "admin", "password": PASSWORD}),
    ],
)
def test_a_form_gets_a_page_with_the_reason(server, ana, path, to, fields):
    with server.full_disk():
        page = ana.submit(path, to, **fields)
    assert (page.status, FAILED in html.unescape(page.text)) == (503, True)
    assert ana.get("/account/").status == 200


def test_the_api_answers_in_json_when_a_login_cannot_be_read(server, ana):
    sql(server, "ALTER TABLE lobby_login RENAME TO unreadable")
    try:
        page = post(ana, "", DECK)
    finally:
        sql(server, "ALTER TABLE unreadable RENAME TO lobby_login")
    assert (page.status, json.loads(page.text)) == (503, {"error": FAILED})
