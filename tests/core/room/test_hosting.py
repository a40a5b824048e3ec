"""What a room's host can do for the people in it, and what it keeps for each of them."""

from random import Random

import pytest

from game.engine import Game
from game.rules import PRESETS
from lobby.core import messages
from tests.support.decks import ask_at_random, shuffled, stacked
from tests.support.table import ADD_BOT, NO_CATCH, Table


def test_a_pause_holds_asks_and_the_clock_even_through_a_restart(table):
    ana, ben = table.game(deck=NO_CATCH, turn_seconds=30)
    table.wait(20)
    ask = ana.hook("Ben", "2")
    assert ben.do("Pause") == "not_leader"
    ana.must("Pause"), ana.must("Pause")
    table.wait(600), table.restart(600), ana.connect(), ben.connect()
    assert (ana.do(ask), ana.game["legal"]["ranks"], ben.game["paused"], ben.game["turn"]) == ("paused", [], True, 0)
    ana.must("Resume")
    assert ana.game["deadline"] == table.now + 10_000
    ana.must(ask)


def test_no_bot_asks_during_a_pause(table):
    ana = table.guest("Ana")
    table.rng.deck = NO_CATCH
    ana.must({"PlayComputer": {"bots": 1, "rules": "classic"}})
    ana.ask_anything(), ana.must("Pause")
    table.wait(2 * 3600)
    assert ana.game["turn"] == 1


def test_a_table_with_a_classic_player_cannot_be_paused(table):
    (ana,) = table.room(1)
    table.terminal().say({"JoinLobby": ana.code})
    ana.must("StartGame")
    assert ana.do("Pause") == "pause_unsupported"


def test_the_table_can_wait_for_someone_and_then_change_its_mind(table):
    ana, ben = table.game(deck=NO_CATCH, on_leave="wait")
    ana.ask_anything()
    ben.drop()
    table.wait(2 * 3600)
    assert (ana.game["turn"], ana.seat("Ben")["stand_in"]) == (1, False)
    assert ana.do({"Configure": {"on_leave": "end"}}) == "in_game"
    ana.must({"Configure": {"on_leave": "bot"}})
    assert ana.told("asked")[1]["automatic"] == "stand_in"


@pytest.mark.parametrize("passed_on", [False, True])
def test_a_creator_who_steps_out_gets_the_lead_back_unless_they_passed_it_on(table, passed_on):
    ana, ben, _ = table.room(3)
    if passed_on:
        ana.must({"PassLead": "Ben"})
    ana.drop()
    table.wait(61)
    assert ben.room["leader"] == "Ben"
    ana.connect()
    assert ben.room["leader"] == ("Ben" if passed_on else "Ana")


def test_a_creator_who_leaves_is_no_longer_the_host(table):
    ana, ben = table.room()
    ana.must("LeaveLobby"), ana.must({"JoinLobby": ben.code})
    assert (ben.room["leader"], ben.room["host"], ana.room["host"]) == ("Ben", True, False)


def test_a_leaver_who_takes_their_cards_back_has_their_wins_and_helper(table):
    ana, ben = table.game(deck=stacked("2C 3C 4C 5C 6C 8C 9C", "7C 7D 7H 7S"))
    ana.must("LastRound"), table.play_out(ana, ben)
    ana.must({"SetHelper": {"name": "Ben", "on": True}}), ben.must("PlayAgain"), ana.must("StartGame")
    ben.must("LeaveLobby"), ben.must({"JoinLobby": ana.code})
    assert (ana.seat("Ben")["wins"], ana.seat("Ben")["helper"]) == (1, True)


def test_everyone_gets_to_ask_in_a_game_of_pairs_for_six():
    def someone_is_left_out(seed, **options):
        rng = Random(seed)
        game = Game(PRESETS["little"], 6, shuffled(PRESETS["little"], rng), **options)
        while not game.ending:
            ask_at_random(game, rng)
        assert game.ending == "all_books"
        return len({move.asker for move in game.moves}) < 6

    assert any(someone_is_left_out(seed, reserve=False) for seed in range(100))
    assert not any(map(someone_is_left_out, range(1000)))


def test_a_player_who_is_out_of_cards_can_skip_to_the_end_against_bots():
    table = Table()
    ana = table.guest("Ana")
    ana.must({"PlayComputer": {"bots": 5, "level": "easy", "faces": "pictures"}})
    assert (ana.do("SkipToEnd"), ana.game["faces"]) == ("still_playing", "pictures")
    while not ana.game["skippable"]:
        if not ana.playing:
            ana.must("StartGame")
        ana.ask_anything() if ana.to_move else table.wait(1)
    ana.must("SkipToEnd")
    table.wait(0)
    assert ana.game["result"]["reason"] == "all_books"


def test_a_finished_game_keeps_its_cards_and_its_players(table):
    ana, ben = table.game(rules="little")
    table.play_out(ana, ben)
    ana.must({"Configure": {"faces": "pictures"}}), ben.must("LeaveLobby")
    namesake = table.guest("Ben")
    namesake.must({"JoinLobby": ana.code})
    assert [(guest.game["faces"], guest.game["seat"]) for guest in (ana, namesake)] == [("cards", 0), ("cards", None)]


def test_a_name_can_be_changed_between_games_by_its_owner_or_the_leader(table):
    ana, ben = table.game(rules="little")
    assert ben.do({"Rename": {"name": "Ben", "to": "B"}}) == "in_game"
    table.play_out(ana, ben)
    attempts = [("Ana", "X"), ("Ben", " ANA "), ("Ben", "\u200b"), ("Ben", "  Benji ")]
    refusals = [ben.do({"Rename": {"name": name, "to": to}}) for name, to in attempts]
    assert refusals == ["not_leader", "name_taken", "empty_name", None]
    ana.must({"Rename": {"name": "Ana", "to": "Anita"}}), ana.must({"Rename": {"name": "Benji", "to": "Benjamin"}})
    table.restart(), ben.connect()
    assert (ben.room["leader"], [each["name"] for each in ben.game["players"]]) == ("Anita", ["Anita", "Benjamin"])
    assert table.store.finished[0].match.names == ["Ana", "Ben"]
    assert table.call(messages.SearchRooms, ["JAMIN", "ani"]) == [ben.code]


def test_a_person_can_ask_for_a_bots_seat_and_keeps_their_place_while_asleep(table):
    (ana,) = table.room(1, max_players=2)
    ana.must(ADD_BOT)
    ben = table.guest("Ben")
    assert ben.do({"JoinLobby": ana.code}) == "room_full"
    ben.must({"AskForSeat": ana.code})
    ben.drop()
    table.wait(600)
    ana.must("RemoveBot")
    assert [(each["name"], each["queued"]) for each in ana.room["watchers"]] == [("Ben", True)]
    ben.connect()
    assert ana.names == ["Ana", "Ben"]


def test_a_bot_in_the_last_seat_starts_a_game_that_starts_when_full(table):
    (ana,) = table.room(1, max_players=2, auto_start=True)
    ana.must(ADD_BOT)
    assert ana.playing


def test_a_watcher_who_sits_down_gets_a_colour_and_an_animal_of_their_own(table):
    (ana,) = table.room(1)
    watcher, joiner = table.guest("Watcher"), table.guest("Joiner")
    watcher.must({"Watch": ana.code}), joiner.must({"JoinLobby": ana.code})
    joiner.must({"SetAvatar": ana.room["watchers"][0]["avatar"]}), watcher.must({"JoinLobby": ana.code})
    assert [len({seat[part] for seat in ana.room["seats"]}) for part in ("colour", "avatar")] == [3, 3]


@pytest.mark.parametrize(("since", "clock", "chat"), [({}, None, "free"), ({"turn_seconds": 60}, 60, "free")])
def test_unlisting_undoes_what_listing_set_and_nothing_that_the_leader_chose(table, since, clock, chat):
    (ana,) = table.room(1, listed=True)
    ana.must({"Configure": since}), ana.must({"Configure": {"listed": False}})
    assert (ana.room["settings"]["turn_seconds"], ana.room["settings"]["chat"]) == (clock, chat)
