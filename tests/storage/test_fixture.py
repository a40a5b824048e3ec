"""Every later version must open the databases in tests/fixtures, find in them what was stored, and play on."""

import json
from itertools import count

import pytest

from lobby.core.limits import KEPT_REPLIES
from lobby.core.room import facts
from lobby.core.room.transitions import INSIDE
from lobby.core.tournament import facts as tournament_facts
from lobby.models import FinishedGame, SetAsideRoom
from lobby.storage.journal.formats import FORMAT
from lobby.storage.sql import reply_log
from tests.fixtures.make import MADE_AT
from tests.fixtures.spelling import meaning
from tests.sim import invariants
from tests.storage.upgraded import migrated_copy, use_as_the_database
from tests.support.server import ROOT
from tests.support.table import Guest, Table

FIXTURES = [ROOT / "tests" / "fixtures" / f"format_{number}.sql" for number in range(1, FORMAT + 1)]
BEFORE_RECORDS = {"members", "former", "bans", "role", "lapsed", "cut_off", "owner"}
RENAMED = {"Entry": "RoomEntry", "WordDeck": "Deck"}
"""Structs of formats 1 and 2. The present `Entry` is a deck's."""
PLAYED_BEFORE_A_RENAMING = "3891aef5ebe0572c8ec9ea986581f934"
"""A tournament's game in format 2, which a migration gives the names in its results."""


@pytest.fixture(scope="module", params=FIXTURES, ids=lambda path: path.stem)
def migrated(request, tmp_path_factory):
    path = migrated_copy(request.param, tmp_path_factory.mktemp("fixture"))
    return path, json.loads(request.param.with_suffix(".json").read_text())


@pytest.fixture
def stored_meaning(migrated, transactional_db):
    """Puts the migrated copy in place of the test database."""
    path, spelled = migrated
    use_as_the_database(path)
    return spelled


def as_far_as(expected, found):
    """What was found, less any fields that have been added since."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(expected[key], value) for key, value in found.items() if key in expected}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(as_far_as, expected, found))
    return found


def typed(words):
    return {"cells": [{"text": word} for word in words]}


def in_present_terms(expected):
    """Formats 1 and 2 had lists of words, which are now decks or typed entries, and handovers, which are gone."""
    if isinstance(expected, list):
        return list(map(in_present_terms, expected))
    if not isinstance(expected, dict):
        return expected
    expected = {key: in_present_terms(value) for key, value in expected.items() if key != "handover"}
    if "gone" in expected:
        expected["state"] = {None: "entered", "kicked": "banned"}[expected.pop("gone")]
    if "faces" in expected and (words := expected.pop("words", None)):
        expected["faces"] = expected["faces"].replace("words", "deck")
        if expected["is"] == "Settings":
            expected["deck"] = {"kind": "words", "size": len(words)}
        else:
            expected["word_deck"] = {"entries": [typed([word]) for word in words]}
    elif expected.get("is") == "Room" and (expected["settings"].get("deck") or {}).keys() == {"kind", "size"}:
        expected["word_deck"] = {"is": "Deck"}
    elif expected.get("is") == "WordDeck":
        expected |= {"is": "Deck", "entries": list(map(typed, expected["entries"]))}
    elif expected.get("is") == "WordTally" and isinstance(expected.get("entry"), list):
        expected["entry"] = typed(expected["entry"])
    return expected


def check_people(expected, found):
    """Takes the lists that formats 1 and 2 had out of `expected`, and finds everyone on them in the records."""
    inside = [each for each in found["records"] if each["state"] in INSIDE]
    by_player = {each["person"]["player"]: each for each in found["records"] if each["person"]}
    for was, now in zip(expected.pop("members"), inside, strict=True):
        same = {name: value for name, value in was.items() if name not in BEFORE_RECORDS}
        assert as_far_as(same, now) == same
        assert (now["state"], now["presence"] == "lapsed") == (was["role"], was["lapsed"])
        assert was["owner"] is None or by_player[was["owner"]]["held_seat"] == was["seat"]
    for player, was in expected.pop("former", {}).items():
        if (now := by_player[player]) not in inside:
            same = {name: was[name] for name in ("person", "name", "avatar", "wins", "helper", "has_played")}
            assert as_far_as(same, now) == same
            assert (now["state"] == "removed") == (was["why"] == "kicked")
    bans = expected.pop("bans", [])
    assert as_far_as(bans, [each["ban"] for each in found["records"] if each["state"] == "banned"]) == bans


def test_it_still_means_what_it_meant(stored_meaning):
    found = meaning()
    for part, key, expected in stored_meaning:
        if part == "defaults" and key in ("Offered", "Moved"):
            continue
        expected = in_present_terms(expected)
        key = (
            RENAMED.get(key, key) if part == "defaults" and (key, expected) != ("Entry", found[part]["Entry"]) else key
        )
        if part == "defaults" and key in ("Member", "Room"):  # The conversion of a room's people is checked below.
            expected = {name: value for name, value in expected.items() if name not in BEFORE_RECORDS}
        elif part == "rooms" and expected["is"] == "Room" and "members" in expected:
            check_people(expected, found[part][key])
        elif part == "games" and key == PLAYED_BEFORE_A_RENAMING:
            expected["players"] = [[name.replace("Pupil 0", "Zoë"), *rest] for name, *rest in expected["players"]]
        assert as_far_as(expected, found[part][key]) == expected, f"{part}: {key}"


def test_its_rooms_play_on_and_its_commands_keep_their_answers(stored_meaning, store):
    recorded = set(FinishedGame.objects.values_list("replay", flat=True))
    running = {
        room["match"]["replay"]
        for part, _, room in stored_meaning
        if part == "rooms" and room.get("match") and not room["match"]["game"]["ending"]
    }
    answers = reply_log.load()
    table = Table(store=store, now=MADE_AT + 86_400_000)
    table.numbers = count(1_000_000)  # Past the ids that the fixture's players have used.
    rooms = table.state.directory.rooms
    assert (SetAsideRoom.objects.count(), len(rooms | table.state.directory.tournaments)) == (
        0,
        sum(part == "rooms" for part, _, _ in stored_meaning),
    )

    guests = {player: Guest(table, "", player, "home") for player in sorted({each.player for each in answers})}
    for player, guest in guests.items():
        for answer in [each for each in answers if each.player == player][-KEPT_REPLIES:]:  # The log holds more.
            assert guest.do("LeaveLobby", answer.id) == answer.code
    table.play_out(*guests.values())
    assert recorded
    assert running
    assert set(FinishedGame.objects.values_list("replay", flat=True)) == recorded | running
    for room in rooms.values():
        invariants.check_room(room)


def test_the_fixtures_hold_every_kind_of_fact():
    """All but those that prune a journal instead of joining it."""
    entries = [line for path in FIXTURES for line in path.read_text("utf-8").splitlines() if "journalentry" in line]
    missing = [
        kind
        for kind in (*facts.Fact.__subclasses__(), *tournament_facts.Fact.__subclasses__())
        if not any(f'"type":"{kind.__name__}"' in line for line in entries)
    ]
    assert missing == [facts.ChatErased, facts.Closed, tournament_facts.TournamentClosed]
