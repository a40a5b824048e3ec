"""Format 1 scored a game with no book as a win for everyone. Games that it stored so keep that result."""

import json

import msgspec
import pytest

from game.record import Record, replay
from lobby.storage.journal.formats import FORMAT, Stored
from tests.support.memory_store import MemoryStore
from tests.support.server import ROOT
from tests.support.table import Guest, Table

STORED = json.loads((ROOT / "tests/fixtures/format_1_ties.json").read_text())


def reopened(name):
    store, room = MemoryStore(), Stored(*STORED[name])
    store.rooms[room.code] = room._replace(entries=list(room.entries))
    table = Table(store=store)
    assert store.rooms[room.code].format == FORMAT
    table.restart()
    return table, [Guest(table, "", player, "home") for player in table.state.directory.rooms[room.code].people]


def test_its_record_replays():
    assert replay(msgspec.convert(STORED["record"], Record)).winners() == [0, 1]


@pytest.mark.parametrize("name", ["ended in an entry", "ended in the snapshot"])
def test_its_room_keeps_its_scores(name):
    _, (ana, _) = reopened(name)
    assert [seat["wins"] for seat in ana.room["seats"]] == [1, 1]
    assert ana.told("ended")[0]["winners"] == ["Ana", "Ben"]


def test_a_game_that_was_still_running_is_scored_by_the_present_rule():
    table, (ana, ben) = reopened("ended in an entry")
    ana.must("LastRound")
    table.play_out(ana, ben)
    assert (ana.game["result"]["winners"], ana.seat("Ana")["wins"]) == ([], 1)
