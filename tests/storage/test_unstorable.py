"""What can't be stored costs its own room and no other, on the real database."""

import pytest

from lobby.models import FinishedGame, OpenRoom, SetAsideRoom, Tournament
from lobby.storage.sql import archive, tournaments
from tests.support.table import NO_CATCH
from tests.support.tournament import Lesson


def failing_for(code, record):
    def recording(*arguments):
        if any(each.code == code for each in arguments[-1]):
            raise KeyError("planted")
        record(*arguments)

    return recording


def last_ask(table):
    ana, ben = table.game(deck=NO_CATCH)
    ana.must("LastRound"), ana.must(ana.hook("Ben", "2"))
    return ben, ben.request(ben.hook("Ana", "5"), "last")


@pytest.mark.parametrize("killed", [False, True])
def test_a_game_whose_row_cannot_be_built_is_set_aside_once_and_its_batch_is_stored(table, monkeypatch, killed):
    (victim, ask), (bystander, other_ask) = last_ask(table), last_ask(table)
    code = victim.code
    monkeypatch.setattr(archive, "record", failing_for(code, archive.record))
    table.submit(ask, other_ask)
    assert (victim.answers("last"), bystander.answers("last")) == (["server_error"], [None])
    assert (victim.room, victim.events[-1]["why"]) == (None, "error")
    if killed:
        table.restart(), victim.connect()
    assert victim.do("CreateLobby", "last") == "server_error"
    assert '"Played"' in SetAsideRoom.objects.get(code=code).journal
    assert [FinishedGame.objects.get().room, OpenRoom.objects.get().code] == [bystander.code] * 2


def test_a_tournament_whose_results_cannot_be_stored_closes_alone(table, monkeypatch):
    victim, bystander = Lesson(table, 2), Lesson(table, 2)
    victim.order("StartRound"), bystander.order("StartRound")
    monkeypatch.setattr(tournaments, "record", failing_for(victim.code, tournaments.record))
    table.submit(victim.organiser.request("EndRound"), bystander.organiser.request("EndRound"))
    assert victim.entrants[0].bodies("LeftTournament") == [{"code": victim.code, "why": "error"}]
    assert (SetAsideRoom.objects.get().code, Tournament.objects.get(closed=True).code) == (victim.code, victim.code)
    bystander.order("StartRound")
