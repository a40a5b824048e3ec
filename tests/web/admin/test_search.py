"""Searching admin by name, on a real server with each database."""

import re
from contextlib import ExitStack
from urllib.parse import urlencode

import psycopg
import pytest

from tests.support.player import Player
from tests.support.server import Server
from tests.support.services import PostgreSQL
from tests.support.web import Visitor, make_admin

FOUND = ["élodie", "ÉLODIE", "e\u0301lodie", "νίκος", "ΝΊΚΟΣ", ' "élo",  νίκ ', "(x"]
NOT_FOUND = ["élodie ben", "él.die", "\\", "[", "é" * 500]


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def server(request, tmp_path):
    with ExitStack() as stack:
        settings = {}
        if request.param == "PostgreSQL":
            url = stack.enter_context(PostgreSQL(tmp_path)).new_database()
            with psycopg.connect(url, autocommit=True) as connection:  # In this locale only ASCII has letter case.
                connection.execute("CREATE DATABASE plain TEMPLATE template0 LOCALE 'C'")
            settings["database_url"] = f"{url.rpartition('/')[0]}/plain"
        yield stack.enter_context(Server(tmp_path, **settings))


async def test_rooms_and_games_are_found_by_their_players_in_any_case(server):
    make_admin(server)
    admin = Visitor(server.url)
    admin.log_in()

    def search(model, words):
        page = admin.get(f"/admin/lobby/{model}/?{urlencode({'q': words})}")
        assert page.status == 200
        return "".join(re.findall(r"<tbody>.*</tbody>", page.text.partition('id="result_list"')[2], re.DOTALL))

    async with Player(server.ws, nickname="Élodie") as host, Player(server.ws, nickname="Νίκος (x)") as guest:
        await host.do("CreateLobby", {"Configure": {"rules": "classic", "on_leave": "end"}})
        code = host.room["code"]
        await guest.do({"JoinLobby": code}, {"SetReady": True})
        await host.do("StartGame")
        await host.play(to_turn=1)
        await host.do("Pause")
        assert [words for words in FOUND + NOT_FOUND if code in search("openroom", words)] == FOUND
        assert "paused at ask 2" in search("openroom", code)

        await guest.do("LeaveLobby")
        assert [words for words in FOUND + NOT_FOUND if code in search("finishedgame", words)] == FOUND

        assert 'field-kept"><img src="/static/admin/img/icon-no' in search("openroom", code)
        await host.do({"Configure": {"kept": True}})
        assert 'field-kept"><img src="/static/admin/img/icon-yes' in search("openroom", code)
