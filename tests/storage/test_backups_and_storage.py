"""Backups, retention, and rows that the database won't take."""

import asyncio
import json
import signal
import sqlite3
import stat
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.support.backups import kill_a_restore_before_it_marks_games
from tests.support.media import picture
from tests.support.player import Player, soon, start_game
from tests.support.server import ROOT, Server, gofish
from tests.support.uploads import form, send
from tests.support.web import Visitor, make_admin


def sql(server, statement):
    with closing(sqlite3.connect(server.settings["data_dir"] / "gofish.sqlite3", timeout=60)) as database, database:
        return database.execute(statement).fetchall()


def refusal(done):
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


async def test_a_backup_of_a_running_server_restores_its_games_seats_accounts_and_decks(tmp_path):
    backup = tmp_path / "backup.zip"
    with Server(tmp_path) as server:
        make_admin(server)
        (link,) = gofish("deck", "-", stdin="a b c d e f", **server.settings).stdout.split()
        photo = json.loads(send(server, "/api/media", *form(picture()))[1])["url"]
        served = send(server, photo)
        deck = link.replace(f"{server.url}/", "/api/")
        async with Player(server.ws) as ana, Player(server.ws, nickname="Ben") as ben, Player(server.ws) as busy:
            await start_game(ana, ben)
            await asyncio.gather(ana.play(to_turn=6), ben.play(to_turn=6))
            await busy.do({"PlayComputer": {}})
            await busy.play()
            saving = asyncio.create_task(asyncio.to_thread(gofish, "backup", backup, **server.settings))
            while not saving.done():
                await busy.do("LeaveLobby", {"PlayComputer": {}})
                await busy.play(pause=0.01)
            assert saving.result().stdout == f"{backup}\n"
            assert "already exists" in refusal(gofish("backup", backup, **server.settings))
            assert "not empty" in refusal(gofish("restore", backup, **server.settings))

            server.stop(signal.SIGKILL)
            assert not ana.game["restored"]
            server.settings["data_dir"] = tmp_path / "new machine"
            kill_a_restore_before_it_marks_games(backup, **server.settings)
            assert sql(server, "SELECT name FROM sqlite_master") == []
            assert gofish("restore", backup, **server.settings).returncode == 0
            server.start()

            assert sql(server, "SELECT 1 FROM lobby_finishedgame")
            assert Visitor(server.url).log_in().status == 302
            assert '"entries":[["a"],["b"]' in Visitor(server.url).get(deck).text
            assert send(server, photo) == served == (200, served[1])
            results = await asyncio.gather(ana.play(), ben.play())

    assert [result["reason"] for result in results] == ["all_books"] * 2
    assert (ana.game["restored"], ben.game["restored"]) == (True, True)
    assert [seat["wins"] for seat in ana.room["seats"]] == [0, 0]
    assert sql(server, f"SELECT restored FROM lobby_finishedgame WHERE replay = '{results[0]['replay']}'") == [(1,)]
    assert {stat.S_IMODE(path.stat().st_mode) for path in (backup, *(tmp_path / "new machine").iterdir())} == {0o600}


def backup_of_the_first_release(folder, change=""):
    with closing(sqlite3.connect(folder / "gofish.sqlite3")) as database:
        database.executescript((ROOT / "tests/fixtures/format_1.sql").read_text() + change)
    with ZipFile(folder / "backup.zip", "w") as archive:
        archive.write(folder / "gofish.sqlite3", "gofish.sqlite3")
    return folder / "backup.zip"


def test_an_earlier_releases_backup_is_migrated_and_marked_before_any_server_starts(tmp_path):
    server = Server(tmp_path)
    assert gofish("restore", backup_of_the_first_release(tmp_path), **server.settings).returncode == 0

    assert sql(server, "SELECT DISTINCT restored FROM lobby_finishedgame") == [(0,)]
    assert sql(server, """SELECT 1 FROM lobby_openroom WHERE snapshot LIKE '%"restored":true%'""")


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE lobby_openroom SET format = 9999;",
        "INSERT INTO django_migrations VALUES (9999, 'lobby', '9999_later', '2100-01-01');",
    ],
    ids=["format", "migration"],
)
def test_a_later_releases_backup_is_refused(tmp_path, change):
    server = Server(tmp_path)
    done = gofish("restore", backup_of_the_first_release(tmp_path, change), **server.settings)

    assert "written by a later release" in refusal(done)
    assert sql(server, "SELECT name FROM sqlite_master") == []


def test_a_damaged_backup_changes_nothing(tmp_path):
    gofish("migrate", data_dir=tmp_path / "original")
    gofish("backup", tmp_path / "a new/folder", data_dir=tmp_path / "original")
    [backup] = tmp_path.glob("a new/folder/gofish-*.zip")
    whole = backup.read_bytes()
    backup.write_bytes(whole[:500] + bytes(50) + whole[550:])

    assert "damaged" in refusal(gofish("restore", backup, data_dir=tmp_path / "data"))
    assert "no Go Fish database here" in refusal(gofish("backup", tmp_path, data_dir=tmp_path / "data"))


async def test_old_games_are_deleted_only_when_asked_for(tmp_path):
    with Server(tmp_path) as server:
        async with Player(server.ws) as ana:
            for _ in range(2):
                await ana.do({"PlayComputer": {"bots": 1}})
                await ana.play()
                await ana.do("LeaveLobby")
            server.stop()
            sql(server, "UPDATE lobby_finishedgame SET ended_at = datetime('now', -(33 - 2 * id) || ' days')")
            server.start()
            await ana.do("CreateLobby")
            assert sql(server, "SELECT count(*) FROM lobby_finishedgame") == [(2,)]

        server.stop()
        server.settings["keep_games_days"] = 30
        server.start()
        await soon(lambda: sql(server, "SELECT id FROM lobby_finishedgame") == [(2,)])
        assert sql(server, "SELECT DISTINCT game_id FROM lobby_contestant") == [(2,)]


@pytest.fixture
async def two_rooms(tmp_path):
    with Server(tmp_path) as server:
        async with Player(server.ws) as ana, Player(server.ws, nickname="Ben") as ben:
            await ana.do("CreateLobby")
            await ben.do("CreateLobby")
            yield server, ana, ben


def refuse_entries(server, when):
    refuse = "BEGIN SELECT RAISE(ABORT, 'no'); END"
    sql(server, f"CREATE TRIGGER refuse BEFORE INSERT ON lobby_journalentry WHEN {when} {refuse}")


async def test_a_room_whose_rows_can_never_be_stored_is_set_aside_and_the_others_play_on(two_rooms):
    server, ana, ben = two_rooms
    code = ana.room["code"]
    refuse_entries(server, f"NEW.code = '{code}'")
    sql(server, "INSERT INTO lobby_replybatch SELECT max(total) + 1, max(at), '{' FROM lobby_replybatch")

    assert await asyncio.gather(ana.command("AddBot"), ben.command("AddBot")) == ["server_error", None]
    assert (ana.connections, ben.connections) == (1, 1)

    assert sql(server, "SELECT code, reason FROM lobby_setasideroom") == [
        (code, "The database refused its rows: IntegrityError: no")
    ]
    await ben.do("StartGame")
    assert len(ben.room["seats"]) == 2
    assert await ben.play()


async def test_a_command_whose_room_can_never_be_stored_is_refused_once(two_rooms):
    server, ana, _ = two_rooms
    refuse = "BEGIN SELECT RAISE(ABORT, 'no'); END"
    sql(server, f"CREATE TRIGGER refuse BEFORE INSERT ON lobby_openroom WHEN NEW.snapshot LIKE '%Łukasz%' {refuse}")
    async with Player(server.ws, nickname="Łukasz") as lukasz:
        assert await lukasz.command("CreateLobby") == "server_error"
    assert (sql(server, "SELECT count(*) FROM lobby_setasideroom"), ana.connections) == ([(1,)], 1)


async def test_the_worker_deletes_expired_answers(two_rooms):
    server, _, _ = two_rooms
    server.stop()
    sql(server, "UPDATE lobby_replybatch SET at = 0 WHERE total = 1")
    server.start()
    await soon(lambda: sql(server, "SELECT total FROM lobby_replybatch") == [(2,)])


async def test_a_database_that_refuses_every_room_costs_none_of_them(two_rooms):
    server, ana, _ = two_rooms
    refuse_entries(server, "true")
    adding = asyncio.create_task(ana.do("AddBot"))
    await soon(lambda: "play waits until the database is back" in server.log)
    assert not adding.done()

    sql(server, "DROP TRIGGER refuse")
    await adding
    assert (len(ana.room["seats"]), ana.connections) == (2, 1)
