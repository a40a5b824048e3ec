"""The pages that ask the worker, on a real server."""

import json
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus

from lobby.core.limits import FAILED_JOIN_RATE
from tests.support.player import Player, RawSocket
from tests.support.server import PATIENCE_SECONDS, Server
from tests.support.web import props


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("pages"), allowed_origins='["https://friend.test"]') as running:
        yield running


def fetch(server, path, method="GET", **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    text = response.read().decode()
    connection.close()
    return response.status, text


async def test_only_listed_rooms_are_on_the_home_page_and_their_hosts_names_are_text(server):
    async with Player(server.ws, nickname="<i>Ana") as ana, Player(server.ws) as private:
        await ana.do("CreateLobby", {"Configure": {"listed": True, "rules": {"refill": 2}}})
        await private.do("CreateLobby")
        for path in ("/", "/rooms"):
            page = fetch(server, path)[1]
            for shown in (f"/r/{ana.room['code']}", "&lt;i&gt;Ana", "House rules", "1 of 6 seats"):
                assert shown in page
            assert private.room["code"] not in page


async def test_an_invite_opens_in_any_letter_case(server):
    async with Player(server.ws, nickname="<i>Ana") as ana:
        await ana.do("CreateLobby")
        code = ana.room["code"]
        for path in (f"/r/{code}", f"/r/{code.upper()}/", f"/r/{code}/tv"):
            status, page = fetch(server, path)
            assert status == 200
            assert props(page, "RoomPage")["code"] == code
            assert "<i>" not in page


@pytest.mark.parametrize("path", ["/r/aaaaa", "/r/aaaaa/tv", "/r/%00%22%3E%3Ci%3E", "/r/" + "a" * 3000])
def test_a_wrong_code_gets_a_message_and_the_way_home(server, path):
    status, page = fetch(server, path)
    assert status == 404
    assert "Back to the home page" in page
    assert "<i>" not in page


async def test_wrong_codes_on_pages_and_sockets_share_one_limit_and_then_right_codes_look_the_same(tmp_path):
    with Server(tmp_path) as server:
        async with Player(server.ws) as ana, Player(server.ws) as guesser:
            await ana.do("CreateLobby")
            code = ana.room["code"]
            statuses = []
            # The allowance refills as time passes, so guess until a right code is refused everywhere.
            for _ in range(FAILED_JOIN_RATE.burst * 3):
                statuses += [fetch(server, path)[0] for path in ("/r/aaaaa", "/r/aaaaa/tv")]
                if statuses[-1] == 429:
                    status, page = fetch(server, f"/r/{code}")
                    if status == 429 and await guesser.command({"Watch": code}) == "rate_limited":
                        break
            else:
                pytest.fail("guessing was never stopped")
            assert statuses[: FAILED_JOIN_RATE.burst] == [404] * FAILED_JOIN_RATE.burst
            assert "Ana" not in page
            assert props(page, "RoomPage")["code"], "someone who has a seat can still reload"


@pytest.mark.parametrize("origin", ["own", "https://friend.test", "https://foreign.test", "http://127.0.0.1:1", "null"])
async def test_the_socket_check_judges_an_origin_as_the_socket_does(server, origin):
    origin = server.url if origin == "own" else origin
    try:
        async with RawSocket(server.ws, origin=origin):
            expected = None
    except InvalidStatus:
        expected = "origin"
    assert json.loads(fetch(server, "/socket-check", "POST", Origin=origin)[1])["obstacle"] == expected
