"""A crash aimed at each stage of starting and ending a round, on the real database."""

import pytest

from lobby.core.tournament import rounds
from lobby.models import FinishedGame, Tournament
from tests.sim.slow_table import DELIVERED_MS, PUBLISHED_MS, STORED_MS
from tests.support.table import Table
from tests.support.tournament import Lesson

each_stage = pytest.mark.parametrize(
    "crash_ms", [STORED_MS - 1, PUBLISHED_MS - 1, DELIVERED_MS - 1, 2 * PUBLISHED_MS - 1]
)


def crash_during(lesson, crash_ms, guest, body):
    """The command is sent again afterwards under its id, as a client would."""
    lesson.table.offer(guest.request(body, "once"))
    lesson.table.wait(crash_ms / 1000)
    lesson.restart(down_seconds=1)
    assert guest.do(body, "once") is None


@each_stage
@pytest.mark.parametrize("tables_at_once", [1, rounds.TABLES_AT_ONCE])
def test_a_round_is_seated_once_with_everyone_at_one_table(table, monkeypatch, crash_ms, tables_at_once):
    monkeypatch.setattr(rounds, "TABLES_AT_ONCE", tables_at_once)
    lesson = Lesson(table, 8, table_size=2)
    lesson.order("StartRound", "EndRound")
    crash_during(lesson, crash_ms, lesson.organiser, "StartRound")
    view = lesson.view
    seats = sorted((name, each["code"]) for each in view["tables"] for name in each["players"])
    assert seats == [(guest.nickname, guest.code) for guest in lesson.entrants if guest.playing]
    assert (view["round"], len(seats), len(table.state.directory.rooms)) == (2, 8, 4)


@each_stage
@pytest.mark.parametrize("tables_at_once", [1, rounds.TABLES_AT_ONCE])
def test_a_round_that_is_ended_counts_each_game_once(table, monkeypatch, crash_ms, tables_at_once):
    monkeypatch.setattr(rounds, "TABLES_AT_ONCE", tables_at_once)
    lesson = Lesson(table, 8, table_size=2, rounds=1)
    lesson.order("StartRound")
    crash_during(lesson, crash_ms, lesson.organiser, "EndRound")
    assert (lesson.view["phase"], sum(lesson.points().values()), FinishedGame.objects.count()) == ("finished", 480, 4)
    stored = Tournament.objects.get().read_results()
    assert (stored.finished, {row.name: row.points for row in stored.standings}) == (True, lesson.points())


@each_stage
def test_a_tables_last_move_and_its_report_are_stored_together(table, crash_ms):
    lesson = Lesson(table, 2, settings={"rules": "classic"})
    lesson.order("StartRound", "LastRound")
    while True:
        mover = next(guest for guest in lesson.entrants if guest.to_move)
        ask = mover.hook(mover.game["legal"]["targets"][0], mover.game["legal"]["ranks"][0])
        table.offer(mover.request(ask))
        table.wait(crash_ms / 1000)
        lesson.restart()
        assert sum(row["games"] for row in lesson.view["standings"]) == 2 * FinishedGame.objects.count()
        if not mover.playing:
            break
        mover = next(guest for guest in lesson.entrants if guest.to_move)
        mover.ask_anything()
        if not mover.playing:
            break
    assert (lesson.view["phase"], sum(lesson.points().values())) == ("waiting", 120)


def test_downtime_is_not_charged_to_the_round_and_time_played_is():
    table = Table()
    lesson = Lesson(table, 2, round_seconds=600)
    lesson.order("StartRound")
    table.wait(100)
    lesson.entrants[0].must({"Say": {"phrase": "hello"}})
    table.restart(86_400)
    lesson.organiser.connect()
    assert lesson.organiser.tournament["deadline"] == table.now + 500_000


def test_after_a_restart_the_next_round_waits_for_people_to_reconnect():
    table = Table()
    lesson = Lesson(table, 4, break_seconds=1)
    lesson.order("StartRound", "EndRound")
    table.restart(1)
    for guest in lesson.entrants:
        guest.connect()
        table.wait(3)
    table.wait(3)
    assert all(guest.playing for guest in lesson.entrants)


def test_the_tables_of_a_tournament_whose_journal_is_damaged_are_closed():
    table = Table()
    lesson = Lesson(table, 4)
    lesson.order("StartRound")
    table.store.rooms[lesson.code].entries.append((999, "{}"))
    lesson.restart()
    assert (table.store.rooms, list(table.store.quarantined)) == ({}, [lesson.code])
    lesson.entrants[0].must("CreateLobby")
