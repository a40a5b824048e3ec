"""What the real database holds, and what happens while it won't take a write."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.db.backends.signals import connection_created

from lobby.core import messages
from lobby.core.room.state import Room
from lobby.models import Contestant, FinishedGame, JournalEntry, OpenRoom, ReplyBatch, SetAsideRoom
from lobby.storage.journal import formats
from lobby.storage.journal.batch import SNAPSHOT_EVERY
from lobby.storage.sql import journal_tables
from tests.fixtures.make import rich_snapshot
from tests.fixtures.spelling import spell
from tests.support.table import AWKWARD, NO_CATCH
from tests.support.word_decks import deck_of


def execute(statement):
    with connection.cursor() as cursor:
        return cursor.execute(statement).fetchone()


def everything_stored():
    return [list(model.objects.values()) for model in (OpenRoom, JournalEntry, ReplyBatch, FinishedGame, Contestant)]


def check_intact(table):
    assert execute("PRAGMA integrity_check") == ("ok",)
    replayed = {stored.code: formats.dump(formats.rebuild(stored)) for stored in journal_tables.load()}
    assert replayed == {code: formats.dump(room) for code, room in table.state.directory.rooms.items()}


@contextmanager
def refusing_rows(table_name):
    """With an operational error, as from a database that is away, not one that blames the rows."""
    execute(f"CREATE TRIGGER refuse BEFORE INSERT ON {table_name} BEGIN SELECT * FROM out_of_reach; END")
    try:
        yield
    finally:
        execute("DROP TRIGGER refuse")


@contextmanager
def no_room_to_grow(store):
    """SQLite's own size limit, which fails a write as a full disk does. Each new connection has to be given it."""

    def cap(**signalled):
        execute("PRAGMA max_page_count = 1")  # It can't go below the present size.

    execute("VACUUM")
    store.run(cap)
    connection_created.connect(cap)
    try:
        yield
    finally:
        connection_created.disconnect(cap)
        store.run(lambda: execute("PRAGMA max_page_count = 1000000"))


def one_ask_from_the_end(table):
    ana, ben = table.game(deck=NO_CATCH)
    ana.must("LastRound")
    ana.must(ana.hook("Ben", "2"))
    ana.news(), ben.news()
    return ana, ben, ben.request(ben.hook("Ana", "5"), "last")


def test_snapshots_bound_what_is_replayed(table):
    ana, _ = table.game()
    lengths = []
    for _ in range(2 * SNAPSHOT_EVERY[Room] + 10):
        ana.must({"Configure": {}})
        lengths.append(JournalEntry.objects.count())
    assert (max(lengths), lengths.count(0)) == (SNAPSHOT_EVERY[Room] - 1, 2)
    check_intact(table)


def test_a_rematch_is_a_snapshot_so_the_game_before_it_is_never_replayed(table):
    ana, ben, last_ask = one_ask_from_the_end(table)
    table.submit(last_ask)
    ben.must("PlayAgain")
    assert JournalEntry.objects.exists()
    ana.must("PlayAgain")
    assert (ana.game["number"], JournalEntry.objects.count()) == (2, 0)
    check_intact(table)


def test_a_snapshot_keeps_all_that_a_room_can_hold(table):
    rich_snapshot(table)
    (room,), (stored,) = table.state.directory.rooms.values(), journal_tables.load()
    assert stored.entries == []
    assert spell(formats.rebuild(stored)) == spell(room)


def test_text_that_means_something_in_sql_or_json_is_stored_as_it_is(table):
    ana, deck = table.guest(AWKWARD), deck_of([f"{number} {AWKWARD}"] for number in range(8))
    ana.must("CreateLobby")
    ana.must({"Configure": {"rules": "little", "deck": deck}})
    ana.must("AddBot")
    ana.must("StartGame")
    table.play_out(ana)
    check_intact(table)
    game, match = FinishedGame.objects.get(), table.state.room_of(ana.player).match
    assert (game.players.first().name, game.automatic) == (AWKWARD, match.automatic)
    assert sorted(map(list, game.read_word_deck().entries)) == deck["entries"]
    assert round(game.started_at.timestamp() * 1000) == match.started_at
    assert FinishedGame.objects.filter(ended_at=game.ended_at).exists(), "a time is written as the ORM writes it"


def test_a_snapshot_taken_in_the_middle_of_a_batch_loses_none_of_it(table):
    ana, _ = table.game()
    table.submit(*(ana.request({"Configure": {}}) for _ in range(SNAPSHOT_EVERY[Room] + 10)))
    ana.ask_anything()
    check_intact(table)


@pytest.mark.parametrize("why", ["everyone left", "idle", "admin"])
def test_a_closed_rooms_journal_is_pruned_and_its_games_are_kept(table, why):
    ana, ben = table.game(rules="little")
    code = ana.code
    table.play_out(ana, ben)
    ben.must("PlayAgain")
    ana.must("StartGame")
    (ana if ana.to_move else ben).ask_anything()
    if why == "everyone left":
        table.submit(ana.request("LeaveLobby"), ben.request("LeaveLobby"))
    elif why == "idle":
        table.wait(table.policy.idle_ms / 1000 + 1)
    else:
        table.call(messages.CloseRoom, code)
    assert (OpenRoom.objects.count(), JournalEntry.objects.count(), SetAsideRoom.objects.count()) == (0, 0, 0)
    games = FinishedGame.objects.order_by("number").values_list("room", "number", "ending")
    assert list(games) == [(code, 1, "all_books"), (code, 2, "abandoned")]


def test_a_commit_that_was_stored_but_reported_failed_is_stored_once(table):
    _, ben, last_ask = one_ask_from_the_end(table)
    table.disk.false_alarms = 3
    table.submit(last_ask)
    assert (ben.answers("last"), table.disk.false_alarms) == ([None], 0)
    assert (FinishedGame.objects.count(), Contestant.objects.count()) == (1, 2)
    check_intact(table)


@pytest.mark.parametrize("failing", [JournalEntry, ReplyBatch, FinishedGame, Contestant])
def test_a_write_that_fails_part_way_acknowledges_nothing_and_leaves_nothing(table, failing):
    ana, ben, last_ask = one_ask_from_the_end(table)
    before = everything_stored()
    with refusing_rows(failing._meta.db_table):
        table.offer(last_ask)
        table.wait(2)
        assert (ana.news(), ben.news(), everything_stored()) == ([], [], before)
    table.settle()
    assert (ben.answers("last"), FinishedGame.objects.get().replay) == ([None], ana.game["result"]["replay"])
    check_intact(table)


@pytest.mark.parametrize("killed", [False, True], ids=["waiting", "killed while full"])
def test_a_full_database_acknowledges_nothing_and_play_resumes_when_there_is_room(table, store, caplog, killed):
    guests = table.game(4)
    with no_room_to_grow(store):
        while True:
            assert guests[0].playing, "the database never filled"
            mover = next(guest for guest in guests if guest.to_move)
            legal, turn, before = mover.game["legal"], mover.game["turn"], everything_stored()
            ask = mover.hook(legal["targets"][0], legal["ranks"][0])
            table.offer(mover.request(ask, f"ask {turn}"))
            table.wait(2)
            if not mover.answers(f"ask {turn}"):
                break
        assert "database or disk is full" in caplog.records[-1].reason
        assert ({guest.game["turn"] for guest in guests}, everything_stored()) == ({turn}, before)
    if killed:
        table.restart()
        for guest in guests:
            guest.connect()
        assert mover.game["turn"] == turn
        table.offer(mover.request(ask, f"ask {turn}"))
    table.settle()
    assert (mover.answers(f"ask {turn}"), mover.game["turn"]) == ([None], turn + 1)
    table.play_out(*guests)
    assert len(FinishedGame.objects.get().read_record().moves) == mover.game["turn"]
    check_intact(table)
