"""A journal that the rules could not have written is set aside with its reason, and the other rooms play on."""

import json
from contextlib import contextmanager

import pytest
from django.urls import reverse
from django.utils.html import escape

from lobby.core.room.state import Room
from lobby.models import FinishedGame, JournalEntry, OpenRoom, SetAsideRoom
from lobby.storage.journal.batch import SNAPSHOT_EVERY
from lobby.storage.journal.formats import FORMAT, NewerFormat
from tests.support.table import A_CATCH

DEAL, ASK = 4, 5
"""Their numbers in the journal of the room below."""


@pytest.fixture
def rooms(table):
    """The first has had one catch and a remark."""
    (ana, _), others = table.game(deck=A_CATCH), table.game(rules="little")
    ana.must(ana.hook("Ben", "7"))
    ana.must({"Say": {"text": "ha"}})
    return ana, others


@contextmanager
def editing(rows, column):
    value = json.loads(getattr(rows.get(), column))
    yield value
    rows.update(**{column: json.dumps(value)})


def swap_last_two(deck):
    *rest, last_but_one, last = deck.split()
    return " ".join([*rest, last, last_but_one])


def check_set_aside(table, rooms, reason):
    ana, others = rooms
    code, stored = ana.code, OpenRoom.objects.get(code=ana.code).snapshot
    table.restart()
    aside = SetAsideRoom.objects.get()
    assert (aside.code, aside.journal.splitlines()[0]) == (code, stored)
    assert reason in aside.reason
    for guest in (ana, *others):
        guest.connect()
    assert (ana.room, ana.do({"JoinLobby": code})) == (None, "room_not_found")
    table.play_out(*others)
    table.restart()
    assert (SetAsideRoom.objects.count(), FinishedGame.objects.get().room) == (1, others[0].code)


@pytest.mark.parametrize(
    ("number", "change", "reason"),
    [
        (ASK, {"move": [0, 1, "7", 2]}, "entry 5: it catches"),
        (ASK, {"move": [0, 1, "A", 1]}, "entry 5: rank not held"),
        (ASK, {"move": [1, 0, "7", 1]}, "entry 5: not your turn"),
        (ASK, {"move": [0, -1, "7", 1]}, "entry 5: unknown player"),
        (ASK, {"type": "Cheated"}, "entry 5: Invalid value 'Cheated'"),
        (DEAL, {"deck": swap_last_two(" ".join(A_CATCH))}, "entry 4: the deal doesn't match its seal"),
        (DEAL, {"deck": " ".join(["AS", *A_CATCH[1:]])}, "entry 4: the deck must hold each of the 52 cards once"),
        (3, {"name": "Ana"}, "entry 3: a name is in the room twice"),
    ],
)
def test_a_changed_fact_is_refused(table, rooms, number, change, reason):
    with editing(JournalEntry.objects.filter(code=rooms[0].code, number=number), "text") as entry:
        entry["facts"][0] |= change
    check_set_aside(table, rooms, reason)


@pytest.mark.parametrize(
    ("harm", "reason"),
    [
        (lambda row: row.delete(), "entry 5: it is missing"),
        (lambda row: row.update(text=row.get().text[:20]), "entry 5: Input data was truncated"),
        (lambda row: row.update(text=row.get().text.replace('"seq":', '"seq":1')), "entry 5: it ends at event 5"),
    ],
    ids=["lost", "torn", "renumbered"],
)
def test_a_damaged_entry_is_refused(table, rooms, harm, reason):
    harm(JournalEntry.objects.filter(code=rooms[0].code, number=ASK))
    check_set_aside(table, rooms, reason)


@pytest.mark.parametrize(
    ("path", "change", "reason"),
    [
        (("match", "game", "moves", 0, 3), lambda caught: 3, "the snapshot: move 1: it catches 1, not 3"),
        (("match", "game", "deck"), swap_last_two, "the snapshot: the deck doesn't match its seal"),
        (("code",), lambda code: "zzzzz", "the snapshot: it is another room's"),
        (("records",), lambda members: None, "the snapshot: Expected `array`"),
        (("records", 1, "seat"), lambda seat: 0, "the seats aren't those of the game"),
        (("records",), lambda members: members[:1], "the seats aren't those of the game"),
        (("records", 1, "name"), lambda name: "Ana", "a name is in the room twice"),
        (("history", "seq"), lambda seq: seq + 1, "the events aren't numbered in order"),
    ],
)
def test_a_changed_snapshot_is_refused(table, rooms, path, change, reason):
    ana = rooms[0]
    for _ in range(SNAPSHOT_EVERY[Room] - ASK):
        ana.must({"Configure": {}})
    with editing(OpenRoom.objects.filter(code=ana.code), "snapshot") as part:
        for key in path[:-1]:
            part = part[key]
        part[path[-1]] = change(part[path[-1]])
    check_set_aside(table, rooms, reason)


def test_of_two_rooms_that_claim_one_player_one_is_set_aside(table, rooms):
    ana, (other, _) = rooms
    with editing(OpenRoom.objects.filter(code=other.code), "snapshot") as snapshot:
        snapshot["records"][0]["person"]["player"] = ana.player
    table.restart()
    assert "someone in it is in another room too" in SetAsideRoom.objects.get().reason
    ana.connect()
    assert ana.code == OpenRoom.objects.get().code


def test_admin_shows_a_set_aside_room_with_its_reason(table, rooms, admin_client):
    code = rooms[0].code
    JournalEntry.objects.filter(code=code, number=ASK).delete()
    table.restart()
    page = admin_client.get(reverse("admin:lobby_setasideroom_changelist")).text
    assert code in page
    assert escape("Its journal doesn't replay, at entry 5: it is missing") in page


def test_a_room_stored_by_a_later_release_is_left_as_it_is(table, rooms):
    OpenRoom.objects.filter(code=rooms[0].code).update(format=FORMAT + 1)
    with pytest.raises(NewerFormat):
        table.restart()
    assert (OpenRoom.objects.count(), SetAsideRoom.objects.count()) == (2, 0)
