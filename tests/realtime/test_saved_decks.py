"""A command names a saved deck by its link, and the web process gives the worker a copy."""

import msgspec
import pytest
from asgiref.sync import sync_to_async
from django.db import OperationalError

from lobby.decks import saved
from lobby.models import SavedDeck
from lobby.protocol.decks import WordDeck
from tests.support.word_decks import ANIMALS, deck_of


async def save(deck):
    return await sync_to_async(saved.create)(msgspec.convert(deck, WordDeck))


@pytest.fixture
async def leader(connect):
    socket = await connect()
    await socket.hello()
    await socket.command("create", "CreateLobby")
    return socket


async def test_a_room_keeps_its_copy_of_a_deck_that_is_deleted(leader):
    row = await save(ANIMALS)
    configure = {"Configure": {"deck": f" https://example.org/decks/{row.id}/edit#{row.key} "}}
    frames = await leader.command("1", configure)
    assert frames[0]["Update"]["room"]["settings"]["deck"]["id"] == row.id
    assert row.key not in str(frames)

    await SavedDeck.objects.all().adelete()
    assert await leader.command("1", configure) == [{"Ack": {"id": "1"}}]
    assert await leader.command("2", configure) == [{"Rejected": {"id": "2", "code": "deck_not_found"}}]
    await leader.command("3", "AddBot")
    entries = (await leader.command("4", "StartGame"))[0]["Update"]["room"]["game"]["word_deck"]["entries"]
    assert len(entries) == 13
    assert all(entry in ANIMALS["entries"] for entry in entries)


async def test_a_tournament_takes_a_saved_deck(connect):
    socket, row = await connect(), await save(ANIMALS)
    await socket.hello()
    frames = await socket.command("1", {"CreateTournament": {"settings": {"deck": row.id}}})
    assert frames[0]["Tournament"]["options"]["settings"]["deck"]["size"] == 15


async def test_a_database_that_is_down_is_not_taken_for_a_missing_deck(leader, monkeypatch):
    def down(link):
        raise OperationalError

    monkeypatch.setattr(saved, "find", down)
    assert (await leader.command("1", {"Configure": {"deck": "abc"}}))[-1]["Rejected"]["code"] == "server_error"


async def test_a_link_is_charged_to_the_socket_as_its_whole_deck(leader, monkeypatch):
    monkeypatch.setattr("lobby.realtime.consumers.player.clock.now", lambda: 1_900_000_000_000)
    row = await save(deck_of([f"{number:040}", *(f"{suit:030}" for suit in range(4))] for number in range(200)))
    replies = [(await leader.command(f"c{number}", {"Configure": {"deck": row.id}}))[-1] for number in range(3)]
    assert [reply.get("Rejected", {}).get("code") for reply in replies] == [None, None, "rate_limited"]
