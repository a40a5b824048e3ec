"""A crash aimed at each stage of a write, on the real database."""

import pytest

from lobby.models import Contestant, FinishedGame, OpenRoom
from tests.sim.slow_table import DELIVERED_MS, PUBLISHED_MS, STORED_MS
from tests.support.table import A_CATCH, ADD_BOT, NO_CATCH

each_stage = pytest.mark.parametrize(
    ("crash_ms", "stored"),
    [(STORED_MS - 1, False), (PUBLISHED_MS - 1, True), (DELIVERED_MS - 1, True)],
    ids=["not yet stored", "stored but not published", "published but not delivered"],
)


def crash_during(table, crash_ms, request, *guests):
    """The guests have heard nothing of it, and resume from where they were."""
    places = [guest.room and (guest.code, guest.room["seq"]) for guest in guests]
    for guest in guests:
        guest.news()
    table.offer(request)
    table.wait(crash_ms / 1000)
    assert not any(guest.news() for guest in guests)
    table.restart(down_seconds=1)
    for guest, place in zip(guests, places, strict=True):
        guest.connect(after=place)


@each_stage
def test_an_ask_sent_again_after_a_crash_is_played_once(table, crash_ms, stored):
    ana, ben = table.game(deck=A_CATCH)
    ask, seen = ana.hook("Ben", "7"), ben.room["seq"]
    crash_during(table, crash_ms, ana.request(ask, "ask"), ana, ben)
    assert ben.game["turn"] == stored
    assert ana.do(ask, "ask") is None
    assert [(asked["rank"], asked["caught"]) for asked in ben.told("asked")] == [("7", 1)]
    assert [event["seq"] for event in ben.events] == list(range(seen + 1, ben.room["seq"] + 1))


@each_stage
def test_a_room_asked_for_again_after_a_crash_is_made_once(table, crash_ms, stored):
    ana = table.guest("Ana")
    crash_during(table, crash_ms, ana.request("CreateLobby", "new"), ana)
    assert bool(ana.room) == stored
    assert ana.do("CreateLobby", "new") is None
    assert [room.code for room in OpenRoom.objects.all()] == [ana.code]


@each_stage
def test_a_game_whose_last_ask_meets_a_crash_is_recorded_once(table, crash_ms, stored):
    ana, ben = table.game(deck=NO_CATCH)
    ana.must("LastRound")
    ana.must(ana.hook("Ben", "2"))
    ask = ben.hook("Ana", "5")
    crash_during(table, crash_ms, ben.request(ask, "last"), ana, ben)
    assert FinishedGame.objects.count() == stored
    assert ben.do(ask, "last") is None
    table.restart()
    ana.connect()
    game = FinishedGame.objects.get()
    assert (game.replay, len(game.read_record().moves)) == (ana.game["result"]["replay"], 2)
    assert Contestant.objects.count() == 2


@each_stage
def test_a_room_whose_closing_meets_a_crash_goes_with_its_game_recorded(table, crash_ms, stored):
    ana = table.guest("Ana")
    ana.must({"PlayComputer": {"rules": "classic"}})
    ana.ask_anything()
    crash_during(table, crash_ms, ana.request("LeaveLobby", "bye"), ana)
    assert (OpenRoom.objects.count(), FinishedGame.objects.count()) == (not stored, stored)
    assert ana.do("LeaveLobby", "bye") is None
    assert (OpenRoom.objects.count(), FinishedGame.objects.get().ending) == (0, "abandoned")


def test_a_game_killed_after_every_ask_keeps_every_hand_and_event(table):
    guests = table.game(3, rules="little")
    while guests[0].playing:
        next(guest for guest in guests if guest.to_move).ask_anything()
        before = [(guest.game, guest.events) for guest in guests]
        table.restart(down_seconds=5)
        for guest, (game, events) in zip(guests, before, strict=True):
            guest.connect()
            assert guest.game == game
            kept = [event for event in events if event["seq"] >= guest.events[0]["seq"]]
            assert guest.events[: len(kept)] == kept != []
    assert FinishedGame.objects.get().ending == "all_books"


def test_a_refusal_is_still_its_commands_answer_after_a_crash(table):
    ana, ben = table.game(deck=NO_CATCH)
    assert ben.do("LastRound", "early") == "not_leader"
    ana.must("LeaveLobby")
    table.restart()
    ben.connect()
    assert (ben.room["leader"], ben.do("LastRound", "early")) == ("Ben", "not_leader")


def test_classic_players_are_treated_as_having_left(table):
    ana, playing, waiting = table.guest("Ana"), table.terminal(), table.terminal()
    waiting.create()
    waiting.say(ADD_BOT)
    ana.must({"JoinLobby": playing.create()})
    playing.say("StartGame")
    playing.ask_anything()
    table.restart()
    assert [room.code for room in OpenRoom.objects.all()] == [ana.code]
    ana.connect()
    assert (ana.names, ana.room["leader"], ana.game["result"]["leavers"]) == (["Ana"], "Ana", [playing.name])
    assert FinishedGame.objects.get().ending == "disconnection"
