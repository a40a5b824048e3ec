"""Away, grace, stand-ins, the turn clock and idle rooms."""

import pytest

from lobby.core import messages
from tests.support.table import ADD_BOT, NO_CATCH, Table


def test_a_player_is_away_only_when_their_last_socket_drops(table):
    ana, ben = table.room()
    tab = ben.second_tab()
    ben.drop()
    assert ana.seat("Ben")["present"]
    tab.drop()
    assert (ana.seat("Ben")["present"], ana.seat("Ben")["away_until"]) == (False, table.now + 60_000)
    ben.connect()
    assert (ana.seat("Ben")["present"], ana.seat("Ben")["away_until"]) == (True, None)


def test_each_away_seat_has_its_own_grace(table):
    ana, ben, cy = table.game(3)
    ben.drop()
    table.wait(30)
    cy.drop()
    table.wait(30)
    assert [seat["stand_in"] for seat in ana.room["seats"]] == [False, True, False]
    table.wait(30)
    assert ana.seat("Cy")["stand_in"]


def test_coming_back_starts_the_next_grace_afresh(table):
    ana, ben = table.game()
    ben.drop()
    table.wait(50)
    ben.connect()
    ben.drop()
    table.wait(59)
    assert not ana.seat("Ben")["stand_in"]


def test_a_stand_in_plays_until_the_owner_is_back(table):
    ana, ben = table.game(deck=NO_CATCH)
    ana.drop()
    table.wait(59)
    assert (ben.game["turn"], ben.room["leader"]) == (0, "Ana")
    table.wait(4)
    assert (ben.told("asked")[0]["automatic"], ben.room["leader"]) == ("stand_in", "Ben")
    ana.connect()
    ben.ask_anything()
    table.wait(600)
    assert (ana.game["turn"], ana.to_move, ana.room["leader"]) == (2, True, "Ana")


def test_grace_running_out_ends_the_game_if_the_room_says_so(table):
    ana, ben = table.game(on_leave="end")
    ben.drop()
    table.wait(60)
    assert (ana.game["result"]["leavers"], ana.names) == (["Ben"], ["Ana", "Ben"])
    ben.connect()
    assert ben.game["result"]["winners"] == ["Ana"]


@pytest.mark.parametrize("seconds", [30, 1000])
def test_a_game_with_nobody_present_waits_and_so_does_its_clock(table, seconds):
    ana, ben = table.game(deck=NO_CATCH, turn_seconds=10)
    table.wait(4)
    ana.drop()
    ben.drop()
    table.wait(seconds)
    ana.connect()
    assert (ana.game["turn"], ana.game["deadline"]) == (0, table.now + 6000)


def test_the_lead_stays_put_until_someone_is_there_to_take_it(table):
    ana, ben = table.room()
    ana.drop()
    ben.drop()
    table.wait(100)
    assert table.call(messages.FindRoom, ana.code, "home")["room"]["leader"] == "Ana"
    ben.connect()
    assert ben.room["leader"] == "Ben"


def test_an_away_seat_is_kept_until_a_newcomer_needs_it(table):
    ana, ben = table.room(max_players=2)
    cy = table.guest("Cy")
    ben.drop()
    assert cy.do({"JoinLobby": ana.code}) == "room_full"
    table.wait(600)
    assert ana.names == ["Ana", "Ben"]
    cy.must({"JoinLobby": ana.code})
    ben.connect()
    assert (ana.names, ben.bodies("Welcome")[0]["room"]) == (["Ana", "Cy"], None)


def test_a_game_can_start_without_someone_who_is_away(table):
    ana, _, cy = table.room(3)
    cy.must({"SetReady": False})
    cy.drop()
    ana.must("StartGame")
    assert ana.names == ["Ana", "Ben"]


def test_an_away_watcher_is_let_go(table):
    (ana,) = table.room(1)
    screen = table.guest()
    screen.must({"Watch": ana.code})
    screen.drop()
    table.wait(60)
    assert ana.room["watchers"] == []


def test_a_room_with_nobody_present_is_not_listed(table):
    (ana,) = table.room(1, listed=True)
    assert [room["leader"] for room in table.call(messages.ListRooms)] == ["Ana"]
    ana.drop()
    assert table.call(messages.ListRooms) == []


def test_the_turn_clock_asks_for_a_slow_player_even_one_who_is_away(table):
    ana, ben = table.game(deck=NO_CATCH, turn_seconds=10)
    assert ben.game["deadline"] == table.now + 10_000
    ana.drop()
    table.wait(9.999)
    assert ben.game["turn"] == 0
    table.wait(0.001)
    assert [asked["automatic"] for asked in ben.told("asked")] == ["clock"]
    table.wait(10)
    assert ben.game["turn"] == 2


def test_a_timer_that_fires_after_its_turn_does_nothing(table):
    ana, _ = table.game(deck=NO_CATCH, turn_seconds=10)
    table.wait(9)
    ana.ask_anything()
    table.wait(9)
    assert ana.game["turn"] == 1


def test_turning_the_clock_on_gives_a_whole_turn(table):
    ana, _ = table.game()
    table.wait(100)
    ana.must({"Configure": {"turn_seconds": 30}})
    assert (ana.game["turn"], ana.game["deadline"]) == (0, table.now + 30_000)


def test_a_bot_pauses_as_configured():
    table = Table(thinking_min_ms=2000, thinking_max_ms=2500)
    (ana,) = table.room(1, rules="classic")
    ana.must(ADD_BOT)
    table.rng.deck = NO_CATCH
    ana.must("StartGame")
    ana.ask_anything()
    table.wait(1.999)
    assert ana.game["turn"] == 1
    table.wait(0.501)
    assert ana.game["turn"] == 2


def test_a_room_closes_when_no_human_has_had_a_command_accepted_for_long_enough():
    table = Table(idle_ms=100_000)
    ana, ben = table.game(turn_seconds=30)
    ana.ask_anything()
    table.wait(50)
    ana.must({"Say": {"text": "anyone?"}})
    table.wait(99)
    assert ben.do("StartGame") == "in_game"
    table.wait(1)
    assert (ana.room, ben.events[-1]["type"], ben.events[-1]["why"]) == (None, "closed", "idle")
    assert [finished.match.game.ending for finished in table.store.finished] == ["abandoned"]
    ana.must("CreateLobby")


def test_a_leaver_who_came_back_to_watch_can_still_take_the_seat_back(table):
    ana, ben = table.game()
    hand = ben.game["hand"]
    ben.must("LeaveLobby")
    ben.must({"Watch": ana.code})
    assert ben.game["hand"] == []
    ben.must({"JoinLobby": ana.code})
    assert (ben.room["you"], ben.game["hand"], ana.room["watchers"]) == ("Ben", hand, [])
    assert not ana.seat("Ben")["stand_in"]
