"""Rooms with leavers, as stored format 2 left them."""

import json

import pytest

from lobby.storage.journal.formats import FORMAT, Stored
from tests.support.memory_store import MemoryStore
from tests.support.server import ROOT
from tests.support.table import Guest, Table

STORED = json.loads((ROOT / "tests/fixtures/format_2_leavers.json").read_text())


def reopened(name):
    store, room = MemoryStore(), Stored(*STORED[name][0])
    store.rooms[room.code] = room._replace(entries=list(room.entries))
    table = Table(store=store)
    assert store.rooms[room.code].format == FORMAT
    table.restart()
    return table, Guest(table, "", "player-1", "home")


def test_the_room_that_stopped_that_release_from_starting_is_whole():
    table, ana = reopened("two stand-ins for one leaver")
    assert (ana.names, ana.game["turn"]) == (["Ana", "Ben", "Cy"], 1)
    ben = Guest(table, "", "player-3", "home")
    ben.must({"JoinLobby": ana.code})
    table.play_out(ana, ben)
    assert (ben.room["you"], ben.game["result"]["reason"], table.store.quarantined) == ("Ben", "all_books", {})


@pytest.mark.parametrize("name", ["a leaver won, in an entry", "a leaver won, in the snapshot"])
def test_a_result_that_was_shown_stays(name):
    _, ana = reopened(name)
    assert (ana.game["result"]["winners"], ana.told("ended")[0]["winners"]) == (["Ben"], ["Ben"])
    assert ana.seat("Ana")["wins"] == 0


def test_a_kick_from_before_the_upgrade_still_wins_the_leader_nothing():
    table, ana = reopened("the player who leads was kicked")
    ana.must("LastRound")
    table.play_out(ana)
    assert ana.game["result"]["winners"] == []


def test_a_kept_room_that_was_played_in_counts_as_one():
    table, _ = reopened("a kept room")
    assert [room.promise for room in table.state.directory.rooms.values()] == ["kept"]
