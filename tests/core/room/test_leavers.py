"""A game has one result, and someone who has left for good has no share in it."""

import pytest

from game.record import record_of, replay
from tests.support.decks import stacked
from tests.support.tournament import Lesson

BEN_LEADS = stacked("2C 3C 4C 5C 6C 7C 8C", "AC AD AH AS 9C TC JC")


def stored_result(table):
    match = table.store.finished[-1].match
    record = record_of(match.game, match.names)
    assert replay(record).winners() == record.result.winners
    return [[match.names[seat] for seat in seats] for seats in (record.result.winners, record.result.leavers)]


def finish(table, ana, *others):
    ana.must("LastRound")
    table.play_out(ana, *others)
    result = ana.game["result"]
    assert stored_result(table) == [result["winners"], result["leavers"]]
    assert ana.told("ended")[-1]["winners"] == result["winners"]
    return result["winners"], result["leavers"], ana.seat("Ana")["wins"]


def test_a_leaver_forfeits_whatever_their_stand_in_makes(table):
    ana, ben = table.game(deck=BEN_LEADS)
    ben.must("LeaveLobby")
    assert finish(table, ana) == (["Ana"], ["Ben"], 1)


@pytest.mark.parametrize("command", ["Kick", "Ban"])
def test_a_leader_cannot_win_by_removing_whoever_is_ahead(table, command):
    ana, _ = table.game(deck=BEN_LEADS)
    ana.must({command: "Ben"})
    table.restart(), ana.connect()
    assert finish(table, ana) == ([], ["Ben"], 0)


def test_someone_who_comes_back_or_is_only_away_can_win(table):
    ana, ben = table.game(deck=BEN_LEADS)
    ben.must("LeaveLobby"), ben.must({"JoinLobby": ana.code}), ben.drop()
    assert finish(table, ana) == (["Ben"], [], 0)


def test_an_entrant_who_is_removed_while_ahead_loses_on_every_screen(table):
    lesson = Lesson(table, 2, {"rules": "classic"})
    table.rng.deck = BEN_LEADS
    lesson.order("StartRound")
    fox, panda = sorted(lesson.entrants, key=lambda guest: guest.game["seat"])
    lesson.order({"Kick": panda.nickname}, "EndRound")
    assert lesson.points() == {fox.nickname: 120, panda.nickname: 0}
    assert stored_result(table) == [[fox.nickname], [panda.nickname]]
    assert (fox.game["result"]["winners"], fox.game["result"]["leavers"]) == ([fox.nickname], [panda.nickname])
